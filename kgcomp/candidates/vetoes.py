"""Pairs that WordNet links and does not call antonyms, but that must never replace each other."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from kgcomp.corpus.words import lemma_of

# Converses, and pairs that share only a loose sense or do not take the same frames.
_FALSE_FRIENDS = {
    tuple(pair.split("/")[::order])
    for order in (1, -1)
    for pair in """learn/teach save/spend imply/infer lack/need lack/want need/want use/misuse utilize/misuse
    utilise/misuse use/waste utilize/waste utilise/waste smile/grimace buy/sell lend/borrow loan/borrow
    wish/hope want/wish want/desire say/tell sell/trade great/big great/large wedding/marriage need/demand
    want/like interested/concerned interested/involved refer/mention participate/enter
    simply/merely recently/lately""".split()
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
    def __init__(self, keys: Sequence[str], tones: NDArray[np.int8]) -> None:
        self._lemmas = [lemma_of(key) for key in keys]
        self._skeletons = [_skeleton(lemma) for lemma in self._lemmas]
        self._tones = tones

    def forbid(self, words: NDArray[np.int64], others: NDArray[np.int64]) -> NDArray[np.bool_]:
        """Which pairs are opposed (`awesome`, `awful`) or are one word (`colour`, `color`)."""
        lemmas, skeletons = self._lemmas, self._skeletons
        listed = [
            skeletons[a].startswith(skeletons[b])
            or skeletons[b].startswith(skeletons[a])
            or (lemmas[a], lemmas[b]) in _FALSE_FRIENDS
            for a, b in zip(words.tolist(), others.tolist(), strict=True)
        ]
        return np.logical_or(listed, self._tones[words] * self._tones[others] < 0)


def _skeleton(lemma: str) -> str:
    for pattern, replacement in _RESPELLINGS:
        lemma = re.sub(pattern, replacement, lemma)
    return lemma
