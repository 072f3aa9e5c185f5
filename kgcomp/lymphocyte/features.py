"""The paper's features of a head and a dependent, coded as integers.

W is a lemma and P a UPOS; h is the head, d the dependent, and ±1 the adjacent token. No feature names the relation.
Place 0 of every sentence is its root.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kgcomp.corpus.words import UPOS, lemma_of, upos_of

TEMPLATES = [
    template.split()
    for template in """Wh, Wd, Wh Wd, Ph, Pd, Ph Pd, Ph Ph+1 Pd-1 Pd, Ph-1 Ph Pd-1 Pd, Ph Ph+1 Pd Pd+1,
    Ph-1 Ph Pd Pd+1, Wh Wd Pd, Wh Ph Wd, Wh Ph Pd, Ph Wd Pd, Wh Ph Wd Pd""".split(",")
]
TAGS = (*UPOS, "ROOT", "NONE")

Ints = NDArray[np.int64]


class Tokens(NamedTuple):
    """Sentences end to end. `starts` has one entry more than there are sentences."""

    starts: Ints
    words: Ints  # into the vocabulary; the root and unknown words come after it
    heads: Ints  # places in these arrays; a root is its own head

    def of_sentences(self, chosen: Ints) -> "Tokens":
        sizes = np.diff(self.starts)[chosen]
        starts = np.r_[0, np.cumsum(sizes)]
        shifts = np.repeat(self.starts[chosen] - starts[:-1], sizes)
        places = np.arange(starts[-1]) + shifts
        return Tokens(starts, self.words[places], self.heads[places] - shifts)


class Features:
    def __init__(self, keys: Sequence[str]) -> None:
        self._words = {key: word for word, key in enumerate(keys)}
        lemmas, numbers = np.unique(np.array([lemma_of(key) for key in keys], object), return_inverse=True)
        self._names = {"W": [*lemmas, "(root)", "(unknown)"], "P": list(TAGS)}
        # An unknown word keeps its tag, so there is one stand-in for each.
        self._lemmas = np.r_[numbers, len(lemmas), np.full(len(UPOS), len(lemmas) + 1)]
        self._tags = np.array([*(_tag(key) for key in keys), TAGS.index("ROOT"), *range(len(UPOS))])

    def tokens(self, trees: Iterable[tuple[Sequence[str], Sequence[int]]]) -> Tokens:
        """From each sentence's keys and its HEAD column."""
        starts, words, heads, root = [0], [], [], len(self._words)
        for keys, column in trees:
            words += [root, *(self._words.get(key, root + 1 + _tag(key)) for key in keys)]
            heads += [starts[-1] + head for head in (0, *column)]
            starts.append(len(words))
        return Tokens(*(np.array(column, np.int64) for column in (starts, words, heads)))

    def codes(self, tokens: Tokens, heads: Ints, dependents: Ints) -> Ints:
        """A row for each pair of places, and a column for each template."""
        tags, none = self._tags[tokens.words], TAGS.index("NONE")
        around = {"": tags, "-1": np.roll(tags, 1), "+1": np.roll(tags, -1)}
        around["-1"][tokens.starts[:-1]] = around["+1"][tokens.starts[1:] - 1] = none
        codes = np.zeros((len(heads), len(TEMPLATES)), np.int64)
        for column, template in enumerate(TEMPLATES):
            code = np.zeros(len(heads), np.int64)
            for part in template:
                places = heads if part[1] == "h" else dependents
                values = self._lemmas[tokens.words[places]] if part[0] == "W" else around[part[2:]][places]
                code = code * len(self._names[part[0]]) + values
            codes[:, column] = code * len(TEMPLATES) + column
        return codes

    def name(self, code: int) -> str:
        """Such as `Wh=drink Wd=tea`."""
        code, column = divmod(code, len(TEMPLATES))
        parts = []
        for part in reversed(TEMPLATES[column]):
            code, value = divmod(code, len(self._names[part[0]]))
            parts.append(f"{part}={self._names[part[0]][value]}")
        return " ".join(reversed(parts))


class Table:
    """The features of some trees' dependencies. Any other feature has the number `len(table)`, and no weight."""

    def __init__(self, features: Features, tokens: Tokens) -> None:
        self.features = features
        self.codes = np.unique(features.codes(tokens, *arcs(tokens)))

    def __len__(self) -> int:
        return len(self.codes)

    def numbers(self, tokens: Tokens, heads: Ints, dependents: Ints) -> NDArray[np.int32]:
        codes = self.features.codes(tokens, heads, dependents)
        places = np.searchsorted(self.codes, codes)
        return np.where(np.r_[self.codes, -1][places] == codes, places, len(self)).astype(np.int32)

    def of_all_pairs(self, tokens: Tokens) -> list[NDArray[np.int32]]:
        """For each sentence, the features of every head and dependent in it, as [head, dependent, template]."""
        sizes = np.diff(tokens.starts)
        grids = [start + np.indices((n, n)).reshape(2, -1) for start, n in zip(tokens.starts, sizes, strict=False)]
        parts = np.split(self.numbers(tokens, *np.concatenate(grids, axis=1)), np.cumsum(sizes**2)[:-1])
        return [part.reshape(n, n, -1) for part, n in zip(parts, sizes, strict=True)]


def arcs(tokens: Tokens) -> tuple[Ints, Ints]:
    """The places of each true head and dependent."""
    dependents = np.flatnonzero(tokens.heads != np.arange(len(tokens.heads)))
    return tokens.heads[dependents], dependents


def _tag(key: str) -> int:
    return UPOS.index(upos_of(key) if upos_of(key) in UPOS else "X")
