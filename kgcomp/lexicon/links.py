"""How WordNet relates the words of a vocabulary, as sparse word × word matrices."""

from collections import defaultdict
from collections.abc import Container, Sequence

import numpy as np
from scipy import sparse

from kgcomp.lexicon.matrices import Matrix, matrix_of
from kgcomp.lexicon.wordnet import WordNet

_NAMES = {"!": "antonym", "@": "broader", "@i": "instance", "$": "group", "+": "derived", "\\": "derived"}


class Links:
    def __init__(self, wordnet: WordNet, keys: Sequence[str], ignored: Container[int] = ()) -> None:
        """The synsets numbered in `ignored` link nothing."""
        size = len(wordnet.synsets)
        entries = [
            (row, synset.number, share)
            for row, key in enumerate(keys)
            for synset, share in wordnet.sense_shares(key)
            if synset.number not in ignored
        ]
        # How much of each word's use falls to each synset, and the same as 0 or 1.
        self.shares = matrix_of(entries, (len(keys), size))
        self.members = self.shares.sign()

        pointers = defaultdict(list)
        for (upos, _), synset in wordnet.synsets.items():
            for symbol, target in synset.pointers:
                name = _pointer_name(symbol, upos, synset.is_satellite)
                pointers[name].append((synset.number, wordnet.synsets[target].number, 1.0))
        # Synsets × synsets.
        self.pointers = {name: matrix_of(found, (size, size)).sign() for name, found in pointers.items() if name}
        antonym, broader, head, near, group = (
            self.pointers[name] for name in ("antonym", "broader", "head", "near", "group")
        )
        same = sparse.eye_array(size, dtype=np.float32, format="csr")
        siblings = head @ head.T
        # The ways from one synset to another that may lead to a substitute, closest first.
        self.steps = {
            "synonym": same,
            "similar": (head + head.T + near).sign(),
            "related": (siblings - same.multiply(siblings) + group).sign(),
            "broader": broader,
            "narrower": broader.T.tocsr(),
        }
        self._antonym = antonym + antonym.T
        self._lift = same + head + broader

    def strength(self, step: str) -> Matrix:
        """For each pair, the chance that both words are used in senses which that step joins."""
        return self.shares @ self.steps[step] @ self.shares.T

    def opposites(self) -> Matrix:
        """Pairs with antonymous senses, or kinds of them (`huge` and `tiny`), unless they are mainly synonyms."""
        direct = self.members @ self._antonym @ self.members.T
        lifted = self.shares @ self._lift
        indirect = lifted @ self._antonym @ lifted.T > 0.1 * self.strength("synonym")
        return (direct + indirect).sign().tocsr()


def _pointer_name(symbol: str, upos: str, from_satellite: bool) -> str | None:
    if symbol == "&":
        return "head" if from_satellite else None
    if symbol == "^":
        return "near" if upos == "ADJ" else None  # a verb's "see also" leads to its phrasal verbs
    return _NAMES.get(symbol)
