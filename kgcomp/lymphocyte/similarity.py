"""Each word's nearest words. `cypher/similar_pairs.cypher` computes the same figure for any one pair.

The paper's measure, paratope cosine × idiotope cosine, is too sparse on a small corpus to stand alone, and
ranks opposites first. So `similarity` blends it with word vectors and, for English, WordNet.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from kgcomp.corpus.words import upos_of
from kgcomp.lexicon.links import Links, Matrix
from kgcomp.lexicon.vectors import Vectors
from kgcomp.lexicon.wordnet import WordNet
from kgcomp.lymphocyte.profiles import Profiles

WEIGHTS = {"vectorWeight": 0.65, "lymphocyteWeight": 0.2, "synonymWeight": 0.15}
NEIGHBOURS = 10
BLOCK_CELLS = 4_000_000  # bounds memory: no words × words matrix is ever held


@dataclass(frozen=True)
class Meanings:
    """What is known of the words apart from the corpus."""

    vectors: Vectors
    synonyms: Matrix
    opposites: Matrix

    @classmethod
    def of(cls, keys: list[str], vectors: Vectors, wordnet: WordNet | None) -> "Meanings":
        if wordnet is None:
            nothing = sparse.csr_array((len(keys), len(keys)), dtype=np.float32)
            return cls(vectors, nothing, nothing)
        links = Links(wordnet, keys)
        return cls(vectors, (links.strength("synonym") + links.strength("similar")).sign(), links.opposites())


@dataclass(frozen=True)
class Neighbours:
    """Parallel columns, one entry for each word and neighbour."""

    word: NDArray[np.int64]
    neighbour: NDArray[np.int64]
    similarity: Vectors
    paratope: Vectors
    idiotope: Vectors


def nearest(
    keys: list[str], paratopes: Profiles, idiotopes: Profiles, meanings: Meanings
) -> Iterator[tuple[int, Neighbours]]:
    """Neighbours of the same UPOS, opposites left out, for one block of words at a time, with its size."""
    tags = np.array([upos_of(key) for key in keys])
    sides = paratopes.unit_rows(), idiotopes.unit_rows()
    for tag in np.unique(tags):
        group = np.flatnonzero(tags == tag)
        vectors, columns = meanings.vectors[group].T, [side[group].T.tocsr() for side in sides]
        for block in np.array_split(group, min(len(group), len(group) ** 2 // BLOCK_CELLS + 1)):
            paratope, idiotope = ((side[block] @ other).toarray() for side, other in zip(sides, columns, strict=True))
            similarity = (
                WEIGHTS["vectorWeight"] * np.maximum(meanings.vectors[block] @ vectors, 0)
                + WEIGHTS["lymphocyteWeight"] * np.sqrt(paratope * idiotope)
                + WEIGHTS["synonymWeight"] * meanings.synonyms[block][:, group].toarray()
            )
            similarity[meanings.opposites[block][:, group].nonzero()] = 0
            similarity[block[:, None] == group] = 0
            count = min(NEIGHBOURS, len(group))
            rows = np.repeat(np.arange(len(block)), count)
            best = np.argpartition(-similarity, count - 1, axis=1)[:, :count].ravel()
            kept = similarity[rows, best] > 0
            at = rows[kept], best[kept]
            yield (
                len(block),
                Neighbours(block[at[0]], group[at[1]], similarity[at], paratope[at], idiotope[at]),
            )
