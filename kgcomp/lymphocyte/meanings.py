"""What is known of words apart from the corpus, as their `Meaning` nodes hold it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from kgcomp.graph.connection import Row
from kgcomp.lexicon.matrices import Matrix, coded, row_of, unit
from kgcomp.lexicon.opposites import evident_opposites, tones
from kgcomp.lexicon.senses import load_senses
from kgcomp.lexicon.vectors import Vectors, encoder_for, word_vectors
from kgcomp.progress import Progress

WORDS_TO_TRUST_MEAN = 50


@dataclass(frozen=True)
class Meanings:
    """A row for each key. Only English has senses, concepts and tones."""

    keys: Sequence[str]
    vectors: NDArray[np.int8]
    senses: NDArray[np.int8]
    concepts: Matrix
    opposites: Matrix
    tones: NDArray[np.int8]

    @classmethod
    def of(cls, keys: Sequence[str], language: str | None, progress: Progress) -> "Meanings":
        vectors, evident = meaning_vectors(keys, keys, language, progress), evident_opposites(keys, language)
        if language != "en":
            nothing = np.zeros((len(keys), 1), np.int8)
            return cls(keys, coded(vectors), nothing, sparse.csr_array((len(keys), 1)), evident, nothing[:, 0])
        senses = load_senses(progress)
        rows = senses.rows(keys)
        opposites = (senses.opposed(keys) + evident).sorted_indices()
        return cls(
            keys, coded(vectors), senses.vectors[rows], senses.concepts[rows], opposites, tones(vectors, progress)
        )

    def properties(self, word: int) -> Row:
        concepts, weights = row_of(self.concepts, word)
        return {
            "vector": as_bytes(self.vectors[word]),
            "senses": as_bytes(self.senses[word]),
            "concepts": concepts,
            "conceptWeights": weights,
            "opposites": [self.keys[other] for other in row_of(self.opposites, word)[0]],
            "tone": int(self.tones[word]),
        }


def meaning_vectors(
    keys: Sequence[str], vocabulary: Sequence[str], language: str | None, progress: Progress
) -> Vectors:
    """The multilingual encoder puts the words that it hardly knows near all others, so its mean is taken off."""
    vectors = word_vectors(keys, encoder_for(language), progress)
    if language == "en":
        return vectors
    total = word_vectors(vocabulary, encoder_for(language), progress).sum(axis=0)
    return unit(vectors - total / (len(vocabulary) + WORDS_TO_TRUST_MEAN))


def as_bytes(vector: NDArray[np.int8]) -> bytes | None:
    """Cypher reads bytes as a list of integers, and has no cosine for zeros."""
    return vector.tobytes() if vector.any() else None
