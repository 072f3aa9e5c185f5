"""Pairs that WordNet links and does not call antonyms, but that must never replace each other."""

import re

import numpy as np

from kgcomp.corpus.words import lemma_of, make_key
from kgcomp.lexicon.vectors import ENGLISH_ENCODER, Vectors, word_vectors
from kgcomp.progress import Progress

MIN_POLARITY = 0.1  # about one word in seven is this far towards praise or blame

_PRAISE = "good excellent wonderful pleasant beautiful happy nice great love success praise"
_BLAME = "bad terrible horrible unpleasant ugly sad nasty awful hate failure blame"
_NEGATIONS = ("un", "in", "im", "il", "ir", "dis", "non", "anti", "mis")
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
    def __init__(self, keys: list[str], polarities: Vectors) -> None:
        self._lemmas = [lemma_of(key) for key in keys]
        self._skeletons = [_skeleton(lemma) for lemma in self._lemmas]
        self._tones = (np.sign(polarities) * (np.abs(polarities) > MIN_POLARITY)).tolist()

    def forbid(self, first: int, second: int) -> bool:
        """Whether two of the words are opposed (`awesome`, `awful`) or are one word (`colour`, `color`)."""
        shorter, longer = sorted((self._lemmas[first], self._lemmas[second]), key=len)
        stem, spelled_out = sorted((self._skeletons[first], self._skeletons[second]), key=len)
        return bool(
            self._tones[first] * self._tones[second] < 0
            or (longer.endswith(shorter) and longer.removesuffix(shorter) in _NEGATIONS)
            or {shorter, longer} in _FALSE_FRIENDS
            or spelled_out.startswith(stem)
        )


def polarity_axis(progress: Progress) -> Vectors:
    """The unit direction in which word vectors go from blame to praise."""
    praise, blame = (
        word_vectors([make_key(word, "X") for word in words.split()], ENGLISH_ENCODER, progress).mean(axis=0)
        for words in (_PRAISE, _BLAME)
    )
    axis: Vectors = (praise - blame) / np.linalg.norm(praise - blame)
    return axis


def _skeleton(lemma: str) -> str:
    for pattern, replacement in _RESPELLINGS:
        lemma = re.sub(pattern, replacement, lemma)
    return lemma
