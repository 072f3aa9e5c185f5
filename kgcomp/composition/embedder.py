"""Give any word, in the store or not, the vector and priors that Cypher scores it by."""

from collections.abc import Sequence

import torch

from kgcomp.composition.model import CompositionModel
from kgcomp.corpus.words import UPOS
from kgcomp.graph import models
from kgcomp.graph.connection import Graph
from kgcomp.graph.models import Floats
from kgcomp.lexicon.vectors import word_vectors
from kgcomp.progress import Progress

WORDS_PER_WRITE = 5_000


class Embedder:
    def __init__(self, run: str, model: CompositionModel, encoder: str, progress: Progress) -> None:
        self.run, self._model, self._encoder, self._progress = run, model, encoder, progress

    @classmethod
    def served(cls, graph: Graph, progress: Progress) -> "Embedder":
        [row] = graph.read("build/model")
        return cls(row["id"], CompositionModel.from_bytes(row["weights"]), row["encoder"], progress)

    def embed(self, keys: Sequence[str]) -> tuple[Floats, Floats]:
        lemma_vectors = torch.from_numpy(word_vectors(keys, self._encoder, self._progress))
        vectors, priors = self._model.embed(keys, lemma_vectors)
        return vectors.numpy(), priors.numpy()

    def write(self, graph: Graph, keys: Sequence[str]) -> None:
        vectors, priors = self.embed(keys)
        for rows in self._progress.batches("Writing word vectors", range(len(keys)), WORDS_PER_WRITE):
            part = slice(rows[0], rows[-1] + 1)
            models.write_word_vectors(graph, self.run, keys[part], vectors[part], priors[part])

    def likeliest_upos(self, role: str, tags: Sequence[str]) -> str:
        """Which of these tags an unseen word in a role such as `obj:tail` most probably has."""
        relation, _, side = role.partition(":")
        column = 2 * self._model.relations.index(relation) + (side == "tail")
        stand_ins = self._model.priors[len(self._model.words) :, column]
        return max(tags, key=lambda upos: float(stand_ins[UPOS.index(upos)]))
