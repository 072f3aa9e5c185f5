"""Pairs that WordNet links and does not call antonyms, but that must never replace each other."""

import re

import numpy as np
from numpy.typing import NDArray

from kgcomp.corpus.words import lemma_of

# Converses and other false friends that share a dialect or loose sense in WordNet.
_FALSE_FRIENDS = {
    frozenset(pair.split("/"))
    for pair in """learn/teach save/spend imply/infer lack/need lack/want need/want use/misuse utilize/misuse
    utilise/misuse use/waste utilize/waste utilise/waste smile/grimace buy/sell lend/borrow loan/borrow""".split()
}
# Rewrites that bring British and American spellings, and other variants of one word, together.
_RESPELLINGS = [
    ("our", "or"),
    ("ae|oe", "e"),
    ("ey", "ay"),
    ("(?<=[^aeiou])re$", "er"),
    ("gue$", "g"),
    ("que$", "ck"),
    ("ph|ugh", "f"),
    ("[sz]|c(?=[ei])", "s"),
    ("[kq]", "c"),
    ("y", "i"),
    (r"(.)\1", r"\1"),
    ("^in", "en"),
    ("e(?=ment|able|ing|$)", ""),
]


class Vetoes:
    def __init__(self, keys: list[str], tones: NDArray[np.int8]) -> None:
        self._lemmas = [lemma_of(key) for key in keys]
        self._skeletons = [_skeleton(lemma) for lemma in self._lemmas]
        self._tones = tones.tolist()

    def forbid(self, first: int, second: int) -> bool:
        """Whether two of the words are opposed (`awesome`, `awful`) or are one word (`colour`, `color`)."""
        shorter, longer = sorted((self._lemmas[first], self._lemmas[second]), key=len)
        stem, spelled_out = sorted((self._skeletons[first], self._skeletons[second]), key=len)
        return bool(
            self._tones[first] * self._tones[second] < 0
            or {shorter, longer} in _FALSE_FRIENDS
            or spelled_out.startswith(stem)
        )


def _skeleton(lemma: str) -> str:
    for pattern, replacement in _RESPELLINGS:
        lemma = re.sub(pattern, replacement, lemma)
    return lemma
