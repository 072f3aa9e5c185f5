"""Make a corpus of any size: real trees, with their content words drawn anew from a Zipfian vocabulary.

Each part of speech has the treebank's words by rank, and then made-up ones. The curve bends at the rank that gives a
text of the treebank's size as many different words as the treebank has, and past it the vocabulary grows with the
0.6th power of the text, as English does. Words are drawn independently, so more pairs are new than in real text. The
trees recur, so there are fewer patterns.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle

import numpy as np
from scipy.optimize import brentq

from kgcomp.corpus.sentence import Sentence
from kgcomp.corpus.words import CONTENT_UPOS

REFILLED = (*CONTENT_UPOS, "PROPN")
GROWTH = 0.6
RANKS = 2_000_000
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


def generated(trees: Sequence[Sentence], tokens: int, seed: int = 0) -> Iterator[Sentence]:
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for tree in trees:
        for tag, lemma in zip(tree.upos, tree.spellings, strict=True):
            uses[tag][lemma] += 1
    lemmas = {tag: _lemmas(uses[tag], np.random.default_rng([seed, at])) for at, tag in enumerate(REFILLED)}
    for tree in cycle(trees):
        if tokens <= 0:
            return
        tokens -= len(tree)
        drawn = [next(lemmas[tag]) if tag in lemmas else old for tag, old in zip(tree.upos, tree.lemmas, strict=True)]
        forms = [
            form if new == old else new + form[len(old) :]  # keeps an ending such as -s or -ed
            for form, old, new in zip(tree.forms, tree.lemmas, drawn, strict=True)
        ]
        yield replace(tree, forms=forms, lemmas=drawn, comments=[], extra_lines=[])


def _lemmas(uses: Counter[str], random: np.random.Generator) -> Iterator[str]:
    real = [lemma for lemma, _ in uses.most_common()]
    bend = brentq(lambda bend: -np.expm1(-uses.total() * _chances(bend)).sum() - len(real), 0.1, RANKS, rtol=0.01)
    ends = _chances(bend).cumsum()
    while True:
        for rank in np.searchsorted(ends, random.random(100_000)).tolist():
            yield real[rank] if rank < len(real) else _made_up(rank)


def _chances(bend: float) -> np.ndarray:
    ranks = np.arange(RANKS)
    weights: np.ndarray = 1 / (ranks + 5) / (1 + ranks / bend) ** (1 / GROWTH - 1)
    weights /= weights.sum()
    return weights


def _made_up(rank: int) -> str:
    rest, last = divmod(rank, len(SYLLABLES))
    return (_made_up(rest) if rest else "") + SYLLABLES[last]
