"""Paratopes and idiotopes: a word's contexts as a head and as a dependent, weighted by positive PMI."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import sparse

from kgcomp.graph.bulk import Edges
from kgcomp.lexicon.links import Matrix
from kgcomp.selection import best_of_each

MAX_FEATURES = 100
CONTEXT_SMOOTHING = 0.75  # keeps PMI from favouring contexts that occur once


@dataclass(frozen=True)
class Profiles:
    """One side's profile of every word. A feature reads `obj tea/NOUN`: a relation and the word at its other end."""

    features: list[str]
    weights: Matrix  # words × features, each row's entries strongest first

    def of(self, word: int) -> tuple[list[str], list[float]]:
        entries = slice(self.weights.indptr[word], self.weights.indptr[word + 1])
        return [self.features[f] for f in self.weights.indices[entries]], self.weights.data[entries].tolist()

    def unit_rows(self) -> Matrix:
        """Rows whose dot products are cosines. Empty profiles share one extra feature, so they match each other."""
        weights = self.weights.copy()
        norms = np.sqrt(weights.power(2).sum(axis=1))
        scaled = sparse.diags_array(1 / np.where(norms > 0, norms, 1)) @ weights
        return sparse.hstack([scaled, sparse.csr_array((norms == 0)[:, None])], format="csr", dtype=np.float32)


def learn_profiles(edges: Edges, side: Literal["paratope", "idiotope"]) -> Profiles:
    owners, partners = (edges.head, edges.tail) if side == "paratope" else (edges.tail, edges.head)
    kept = np.array([name != "punct" for name in edges.relations], bool)[edges.relation]
    owners, counts = owners[kept], edges.count[kept]
    contexts, features = np.unique(edges.relation[kept] * len(edges.words) + partners[kept], return_inverse=True)

    context_mass = np.bincount(features, counts) ** CONTEXT_SMOOTHING
    pmi = np.log(counts / np.bincount(owners, counts)[owners] * context_mass.sum() / context_mass[features])
    # A pair seen once is weak evidence, however high its PMI.
    weights = pmi * counts / (counts + 1)

    order = best_of_each(owners, weights, features, MAX_FEATURES)
    order = order[weights[order] > 0]
    row_starts = np.searchsorted(owners[order], np.arange(len(edges.words) + 1))
    matrix = sparse.csr_array((weights[order], features[order], row_starts), (len(edges.words), len(contexts)))
    relations, words = np.divmod(contexts, len(edges.words))
    return Profiles([f"{edges.relations[r]} {edges.words[w]}" for r, w in zip(relations, words, strict=True)], matrix)
