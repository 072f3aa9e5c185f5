"""Each word's nearest words of the same UPOS, found a block at a time: no words × words matrix is ever held."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kgcomp.corpus.words import upos_of
from kgcomp.lexicon.matrices import Matrix, unit
from kgcomp.lexicon.vectors import Vectors
from kgcomp.lymphocyte.blend import Signals, blend, blend_weights
from kgcomp.lymphocyte.meanings import Meanings
from kgcomp.selection import best_of_each, best_of_rows

NEIGHBOURS = 10
POOL = 10_000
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


def in_pool(keys: Sequence[str], evidence: Vectors) -> NDArray[np.bool_]:
    """Which words can be a neighbour: the commonest of each UPOS, so that the search grows in step with the words."""
    _, tags = np.unique([upos_of(key) for key in keys], return_inverse=True)
    return np.isin(words := np.arange(len(keys)), best_of_each(tags, evidence, words, POOL))


def nearest(meanings: Meanings, uses: Uses, pool: NDArray[np.bool_]) -> Iterator[tuple[Ints, Neighbours, Neighbours]]:
    """Blocks of words, with their neighbours by `similarity` and by `lymphocyte`. Opposites are left out of both."""
    tags, weights = np.array([upos_of(key) for key in meanings.keys]), blend_weights()
    for tag in np.unique(tags):
        others = _Pool(np.flatnonzero((tags == tag) & pool), meanings, uses)
        tagged = np.flatnonzero(tags == tag)
        for words in np.array_split(tagged, len(tagged) * len(others.words) // BLOCK_CELLS + 1):
            signals = others.signals(words)
            figures = {name: signals[name] for name in ("lymphocyte", "paratope", "idiotope")}
            figures["similarity"] = blend(signals, weights)
            allowed = ~signals["opposite"] & (words[:, None] != others.words)
            # Rare words tie on `lymphocyte` by the dozen.
            by_use = (signals["lymphocyte"] > 0) * (signals["lymphocyte"] + 1e-5 * figures["similarity"])
            similar, alike = (others.best(words, score * allowed, figures) for score in (figures["similarity"], by_use))
            yield words, similar, alike


class _Pool:
    def __init__(self, words: Ints, meanings: Meanings, uses: Uses) -> None:
        self.words = words
        dense = {"vectors": meanings.vectors, "senses": meanings.senses, "spaces": uses.spaces}
        self._dense = {name: (table, unit(table[words]).T) for name, table in dense.items()}
        listed = {"concepts": meanings.concepts, "paratope": uses.paratopes, "idiotope": uses.idiotopes}
        self._sparse = {name: (table, table[words].T.tocsr()) for name, table in listed.items()}
        self._opposites = meanings.opposites[:, words].astype(bool)
        self._tones, self._evidence = meanings.tones, np.sqrt(uses.evidence)
        self._described = np.array(meanings.senses.any(axis=1))

    def signals(self, rows: Ints) -> Signals:
        found: dict[str, Any] = {name: unit(table[rows]) @ other for name, (table, other) in self._dense.items()}
        found |= {name: (table[rows] @ other).toarray() for name, (table, other) in self._sparse.items()}
        for cosines in found.values():
            cosines.clip(0, 1, out=cosines)
        first, second = self._described[rows, None], self._described[self.words]
        return found | {
            "senses": np.where(first & second, found["senses"], found["vectors"]),
            "concepts": np.where(first | second, found["concepts"], found["vectors"] ** 2),
            "lymphocyte": found["paratope"] * found["idiotope"],
            "evidence": self._evidence[rows, None] * self._evidence[self.words],
            "opposite": self._opposites[rows].toarray() | (self._tones[rows, None] * self._tones[self.words] < 0),
        }

    def best(self, rows: Ints, scores: Vectors, figures: dict[str, Vectors]) -> Neighbours:
        at = best_of_rows(scores, NEIGHBOURS, above=0)
        return Neighbours(rows[at[0]], self.words[at[1]], {name: values[at] for name, values in figures.items()})
