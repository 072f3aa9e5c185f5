"""Each word's nearest words of the same UPOS, found a block at a time: no words × words matrix is ever held."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kgcomp.corpus.words import upos_of
from kgcomp.lexicon.matrices import Matrix, unit
from kgcomp.lexicon.vectors import Vectors
from kgcomp.lymphocyte.blend import Signals, blend, blend_weights
from kgcomp.lymphocyte.meanings import Meanings

NEIGHBOURS = 10
BLOCK_CELLS = 500_000

Ints = NDArray[np.int64]


class Uses(NamedTuple):
    """What the corpus says of each word. The matrices' rows have length 1, or are empty."""

    paratopes: Matrix
    idiotopes: Matrix
    spaces: NDArray[np.int8]
    evidence: Vectors


@dataclass(frozen=True)
class Neighbours:
    """One block's neighbours, as parallel columns with an entry for each word and neighbour, best first."""

    word: Ints
    neighbour: Ints
    figures: dict[str, Vectors]


def nearest(meanings: Meanings, uses: Uses) -> Iterator[tuple[Ints, Neighbours, Neighbours]]:
    """Blocks of words, with their neighbours by `similarity` and by `lymphocyte`. Opposites are left out of both."""
    tags, weights = np.array([upos_of(key) for key in meanings.keys]), blend_weights()
    for tag in np.unique(tags):
        group = _Group(np.flatnonzero(tags == tag), meanings, uses)
        size = len(group.words)
        for start in range(0, size, step := BLOCK_CELLS // size + 1):
            rows = slice(start, start + step)
            signals = group.signals(rows)
            figures = {name: signals[name] for name in ("lymphocyte", "paratope", "idiotope")}
            figures["similarity"] = blend(signals, weights)
            allowed = ~signals["opposite"] & (group.words[rows, None] != group.words)
            # Rare words tie on `lymphocyte` by the dozen.
            by_use = (signals["lymphocyte"] > 0) * (signals["lymphocyte"] + 1e-5 * figures["similarity"])
            similar, alike = (group.best(rows, score * allowed, figures) for score in (figures["similarity"], by_use))
            yield group.words[rows], similar, alike


class _Group:
    def __init__(self, words: Ints, meanings: Meanings, uses: Uses) -> None:
        self.words = words
        dense = {"vectors": meanings.vectors, "senses": meanings.senses, "spaces": uses.spaces}
        self._dense = {name: unit(table[words]) for name, table in dense.items()}
        listed = {"concepts": meanings.concepts, "paratope": uses.paratopes, "idiotope": uses.idiotopes}
        self._sparse = {name: (table[words], table[words].T.tocsr()) for name, table in listed.items()}
        self._opposites = meanings.opposites[words][:, words].astype(bool)
        self._tones, self._evidence = meanings.tones[words], np.sqrt(uses.evidence[words])
        self._described = np.array(meanings.senses[words].any(axis=1))

    def signals(self, rows: slice) -> Signals:
        found: dict[str, Any] = {name: (table[rows] @ table.T).clip(0, 1) for name, table in self._dense.items()}
        found |= {name: (table[rows] @ other).toarray().clip(0, 1) for name, (table, other) in self._sparse.items()}
        first, second = self._described[rows, None], self._described
        return found | {
            "senses": np.where(first & second, found["senses"], found["vectors"]),
            "concepts": np.where(first | second, found["concepts"], found["vectors"] ** 2),
            "lymphocyte": found["paratope"] * found["idiotope"],
            "evidence": self._evidence[rows, None] * self._evidence,
            "opposite": self._opposites[rows].toarray() | (self._tones[rows, None] * self._tones < 0),
        }

    def best(self, rows: slice, scores: Vectors, figures: dict[str, Vectors]) -> Neighbours:
        count = min(NEIGHBOURS, len(self.words))
        columns = np.argpartition(-scores, count - 1, axis=1)[:, :count]
        order = np.lexsort((columns, -np.take_along_axis(scores, columns, axis=1)))
        at = np.repeat(np.arange(len(scores)), count), np.take_along_axis(columns, order, axis=1).ravel()
        at = at[0][scores[at] > 0], at[1][scores[at] > 0]
        return Neighbours(self.words[rows][at[0]], self.words[at[1]], {name: v[at] for name, v in figures.items()})
