"""Paratopes and idiotopes: a word's weighted features as a head and as a dependent."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from kgcomp.graph.bulk import Edges
from kgcomp.graph.connection import Row
from kgcomp.lexicon.matrices import Matrix, row_of, strongest, unit_rows
from kgcomp.progress import Progress

MAX_FEATURES = 100
CONTEXT_SMOOTHING = 0.75  # keeps PMI from favouring contexts that occur once
MAX_TRAINING_WORDS = 50  # in a sentence: the cost of a parse grows with the cube
ARCS_PER_PASS = 500_000

Tree = tuple[list[str], list[int]]  # keys, and the HEAD column


@dataclass(frozen=True)
class Profiles:
    """One side's profile of every word."""

    side: str
    features: list[str]
    weights: Matrix  # words × features, each row's entries strongest first

    def properties(self, word: int) -> Row:
        features, weights = row_of(self.weights, word)
        names = [self.features[feature] for feature in features]
        return {self.side: names, f"{self.side}Weights": weights, f"{self.side}Norm": math.hypot(*weights)}

    def unit_rows(self) -> Matrix:
        """Rows whose dot products are cosines. Empty profiles share one extra feature, so they match each other."""
        is_empty = sparse.csr_array((np.diff(self.weights.indptr) == 0)[:, None])
        return sparse.hstack([unit_rows(self.weights), is_empty], format="csr", dtype=np.float32)


def counted_profiles(edges: Edges) -> list[Profiles]:
    """Weighted by positive PMI. A feature reads `obj tea/NOUN`: a relation and the word at its other end."""
    return [_counted(edges, "paratope", edges.head, edges.tail), _counted(edges, "idiotope", edges.tail, edges.head)]


def clonal_profiles(
    keys: list[str], trees: Iterable[Tree], sentences: int, seed: int, progress: Progress
) -> list[Profiles]:
    """Weighted by clonal selection on an even sample of the trees. Every word gets the features of all its uses."""
    from kgcomp.lymphocyte.clonal import learn_weights
    from kgcomp.lymphocyte.features import Features, Table, arcs

    features = Features(keys)
    tokens = features.tokens(trees)
    sizes = np.diff(tokens.starts) - 1
    usable = np.flatnonzero((sizes > 1) & (sizes <= MAX_TRAINING_WORDS))
    count = min(sentences, len(usable))
    sample = tokens.of_sentences(usable[np.arange(count) * len(usable) // max(count, 1)])
    table = Table(features, sample)
    weights = learn_weights(table, sample, seed, progress)

    shape = len(keys) + 1, len(table) + 1  # with the root, and the feature that stands for all others
    held = [sparse.csr_array(shape, dtype=bool)] * 2
    for ends in np.array_split(np.stack(arcs(tokens)), len(tokens.words) // ARCS_PER_PASS + 1, axis=1):
        numbers = table.numbers(tokens, *ends)
        for side, places in enumerate(ends):
            owners = np.repeat(tokens.words[places], numbers.shape[1])
            held[side] = held[side] + sparse.csr_array((np.ones(len(owners), bool), (owners, numbers.ravel())), shape)
    names = [features.name(code) for code in table.codes.tolist()]
    return [
        Profiles(side, names, strongest(matrix[:-1] @ sparse.diags_array(weights), MAX_FEATURES))
        for side, matrix in zip(("paratope", "idiotope"), held, strict=True)
    ]


def _counted(edges: Edges, side: str, owners: NDArray[np.int64], partners: NDArray[np.int64]) -> Profiles:
    kept = np.array([name != "punct" for name in edges.relations], bool)[edges.relation]
    owners, counts = owners[kept], edges.count[kept]
    contexts, features = np.unique(edges.relation[kept] * len(edges.words) + partners[kept], return_inverse=True)

    context_mass = np.bincount(features, counts) ** CONTEXT_SMOOTHING
    pmi = np.log(counts / np.bincount(owners, counts)[owners] * context_mass.sum() / context_mass[features])
    # A pair seen once is weak evidence, however high its PMI.
    weights = pmi.clip(min=0) * counts / (counts + 1)

    matrix = sparse.coo_array((weights, (owners, features)), (len(edges.words), len(contexts)))
    relations, words = np.divmod(contexts, len(edges.words))
    names = [f"{edges.relations[r]} {edges.words[w]}" for r, w in zip(relations, words, strict=True)]
    return Profiles(side, names, strongest(matrix, MAX_FEATURES))
