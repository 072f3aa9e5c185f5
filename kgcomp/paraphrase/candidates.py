"""Pair each English word with the words that might stand in for it, and describe each pair for the ranker.

Candidates come only from WordNet's links, because only there can opposites be told apart: a word's nearest
vectors are as often its opposites as its synonyms.
"""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kgcomp.corpus.words import lemma_of, upos_of
from kgcomp.lexicon.dictionary import upos_share
from kgcomp.lexicon.frequency import frequency
from kgcomp.lexicon.links import Links
from kgcomp.lexicon.vectors import Vectors
from kgcomp.lexicon.wordnet import WordNet

_NEGATIONS = ("un", "in", "im", "il", "ir", "dis", "non", "anti", "mis")
# Rewrites that bring British and American spellings, and other variants of one word, together.
_RESPELLINGS = [
    ("our", "or"), ("ae|oe", "e"), ("(?<=[^aeiou])re(?=s?$)", "er"), ("gue$", "g"), ("que$", "ck"), ("ph|ugh", "f"),
    ("[sz]|c(?=[ei])", "s"), ("[kq]", "c"), ("y", "i"), ("(.)\\1", "\\1"), ("^in", "en"), ("e(?=ment|able|ing|$)", ""),
]  # fmt: skip


@dataclass(frozen=True)
class Pairs:
    """Parallel columns, one entry for each word and candidate. Both index the vocabulary."""

    word: NDArray[np.int64]
    candidate: NDArray[np.int64]
    source: NDArray[np.str_]  # the kind of WordNet link that does most to join them
    overlap: Vectors  # the chance that the word is used in a sense that this link starts from
    reverse_overlap: Vectors  # the same for the candidate
    features: dict[str, Vectors]


def candidate_pairs(keys: list[str], offered: set[str], vectors: Vectors, wordnet: WordNet) -> Pairs:
    """Pairs from any of `keys` to those that may be `offered`, less opposites and respellings."""
    links = Links(wordnet, keys)
    strengths = {step: links.strength(step) for step in links.steps}
    linked: Any = sum(strengths.values())
    word, candidate = (linked.sign() > links.opposites()).nonzero()
    skeletons = [_skeleton(lemma_of(key)) for key in keys]
    kept = [
        keys[c] in offered and not _are_variants(skeletons[w], skeletons[c]) and not _negates(keys[w], keys[c])
        for w, c in zip(word.tolist(), candidate.tolist(), strict=True)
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
    return Pairs(word, candidate, np.array(list(links.steps))[best[0]], forward[best], backward[best], features)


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


def _skeleton(lemma: str) -> str:
    for pattern, replacement in _RESPELLINGS:
        lemma = re.sub(pattern, replacement, lemma)
    return lemma


def _are_variants(first: str, second: str) -> bool:
    """One word in two spellings, or cut short: `colour` and `color`, `quickly` and `quick`."""
    return first.startswith(second) or second.startswith(first)


def _negates(first: str, second: str) -> bool:
    """`ravel` and `unravel`: opposites to the eye, whatever WordNet says."""
    shorter, longer = sorted((lemma_of(first), lemma_of(second)), key=len)
    return longer.endswith(shorter) and longer.removesuffix(shorter) in _NEGATIONS
