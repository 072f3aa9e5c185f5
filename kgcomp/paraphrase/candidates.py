"""Pair each English word with the words that might stand in for it, and describe each pair for the ranker.

Candidates come only from WordNet's links, because only there can opposites be told apart: a word's nearest
vectors are as often its opposites as its synonyms.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kgcomp.corpus.words import lemma_of, upos_of
from kgcomp.lexicon.dictionary import is_offensive, upos_share
from kgcomp.lexicon.frequency import frequency
from kgcomp.lexicon.links import Links
from kgcomp.lexicon.opposites import evident_opposites, tones
from kgcomp.lexicon.vectors import ENGLISH_ENCODER, Vectors, word_vectors
from kgcomp.lexicon.wordnet import WordNet
from kgcomp.paraphrase.vetoes import Vetoes
from kgcomp.progress import Progress


@dataclass(frozen=True)
class Pairs:
    """Parallel columns, one entry for each word and candidate. Both index the vocabulary."""

    word: NDArray[np.int64]
    candidate: NDArray[np.int64]
    source: NDArray[np.str_]  # the kind of WordNet link that does most to join them
    overlap: Vectors  # the chance that the word is used in a sense that this link starts from
    reverse_overlap: Vectors  # the same for the candidate
    features: dict[str, Vectors]


def candidate_pairs(keys: list[str], offered: set[str], wordnet: WordNet, progress: Progress) -> Pairs:
    """Pairs from any of `keys` to those that may be `offered`, less opposites and respellings."""
    vectors = word_vectors(keys, ENGLISH_ENCODER, progress)
    links = Links(wordnet, keys, {s.number for s in wordnet.synsets.values() if is_offensive(wordnet, s)})
    strengths = {step: links.strength(step) for step in links.steps}
    linked: Any = sum(strengths.values())
    word, candidate = (linked.sign() > links.opposites() + evident_opposites(keys, "en")).nonzero()
    vetoes = Vetoes(keys, tones(vectors, progress))
    kept = [
        keys[c] in offered and not vetoes.forbid(w, c) for w, c in zip(word.tolist(), candidate.tolist(), strict=True)
    ]
    word, candidate = word[kept], candidate[kept]

    both = np.stack([strength[word, candidate] for strength in strengths.values()])
    forward = np.stack([(links.shares @ s @ links.members.T)[word, candidate] for s in links.steps.values()])
    backward = np.stack([(links.members @ s @ links.shares.T)[word, candidate] for s in links.steps.values()])
    features = {
        f"{step} {name}": np.log(values[row] + 0.003)
        for row, step in enumerate(links.steps)
        for name, values in (("both", both), ("forward", forward), ("backward", backward))
    }
    features |= _word_features(keys, word, candidate, links, wordnet)
    parts = np.array_split(np.arange(len(word)), len(word) // 20_000 + 1)
    cosine = np.concatenate([(vectors[word[part]] * vectors[candidate[part]]).sum(axis=1) for part in parts])
    features |= {"cosine": cosine, "cosine squared": cosine**2}

    best = both.argmax(axis=0), np.arange(len(word))
    sources = np.array(list(links.steps))[best[0]]
    return Pairs(word, candidate, sources, forward[best].clip(max=1), backward[best].clip(max=1), features)


def _word_features(
    keys: list[str], word: NDArray[np.int64], candidate: NDArray[np.int64], links: Links, wordnet: WordNet
) -> dict[str, Vectors]:
    zipf = np.log10([frequency(lemma_of(key)) * 1e9 + 1 for key in keys])
    tagged = np.log1p([sum(sense.weight for sense in wordnet.senses.get(key, [])) for key in keys])
    of_both = {
        "zipf": zipf,
        "main sense": links.shares.max(axis=1).toarray().ravel(),
        "senses": np.log(np.maximum(links.members.sum(axis=1), 1)),
    }
    tags = np.array([upos_of(key) for key in keys])
    return {
        **{f"word {name}": values[word] for name, values in of_both.items()},
        **{f"candidate {name}": values[candidate] for name, values in of_both.items()},
        **{upos: (tags[word] == upos).astype(np.float32) for upos in ("NOUN", "VERB", "ADJ")},
        "candidate zipf squared": zipf[candidate] ** 2,
        "zipf gap": np.abs(zipf[candidate] - zipf[word]),
        "candidate tagged": tagged[candidate],
        "candidate upos share": np.array([upos_share(wordnet, key) for key in keys])[candidate],
    }
