"""Give any word, in the store or not, the vector and priors that Cypher scores it by."""

from collections.abc import Iterator, Sequence

import torch
from safetensors import SafetensorError

from kgcomp.background import in_background
from kgcomp.composition.default import DefaultModel
from kgcomp.composition.features import Sources
from kgcomp.composition.model import CompositionModel
from kgcomp.composition.paper import PaperModel
from kgcomp.composition.triplets import HEAD_SHIFT
from kgcomp.errors import NotBuiltError, one_line
from kgcomp.graph.connection import Graph, Row
from kgcomp.progress import SILENT, Progress

WORDS_PER_WRITE = 5_000
MODELS: dict[str, type[CompositionModel]] = {"default": DefaultModel, "paper": PaperModel}


class Embedder:
    def __init__(self, run: str, model: CompositionModel, sources: Sources, progress: Progress) -> None:
        self.run, self.model, self.sources, self._progress = run, model, sources, progress

    @classmethod
    def served(cls, graph: Graph, progress: Progress) -> "Embedder":
        [row] = graph.read("build/model")
        try:
            model = MODELS[row["preset"]].from_bytes(row["weights"])
        except (SafetensorError, LookupError, RuntimeError, TypeError, ValueError) as error:
            raise NotBuiltError(f"The stored model cannot be read: {one_line(error)}\nRun `kgcomp train`.") from error
        return cls(row["id"], model, Sources(row["language"], row["vectors"], row["teacher"]), progress)

    def rows(self, keys: Sequence[str]) -> list[Row]:
        """The properties of each word's `WordVector` node."""
        return [row for _, rows in self._batches(keys, SILENT) for row in rows]

    def write(self, graph: Graph, keys: Sequence[str]) -> None:
        with in_background() as start:
            for part, rows in self._batches(keys, self._progress):
                start(graph.write, "write/word_vectors", model=self.run, key=list(part), properties=rows)

    def likeliest_upos(self, role: str, tags: tuple[str, ...]) -> str:
        """Which of these tags an unseen word in a role such as `obj:tail` most probably has."""
        relation, _, side = role.partition(":")
        return self.model.likeliest_upos(2 * self.model.relations.index(relation) + (side == "tail"), tags)

    def _batches(self, keys: Sequence[str], shown: Progress) -> Iterator[tuple[Sequence[str], list[Row]]]:
        features = self.sources.features(keys, self._progress, self.model.options["width"])
        for places in shown.batches("Writing word vectors", range(len(keys)), WORDS_PER_WRITE):
            part = features.part(slice(places[0], places[-1] + 1))
            words = self.model.embed(part)
            columns = {"node": words.nodes, "vector": words.vectors, "norm": words.vectors.norm(dim=1)}
            listed = {name: column.tolist() for name, column in (columns | {"priors": words.priors}).items()}
            if words.biases is not words.priors:
                listed["biases"] = words.biases.tolist()
            if self.model.adjustment.attested_bonus:
                listed["partners"] = self._partners(words.nodes)
            yield part.keys, [dict(zip(listed, values, strict=True)) for values in zip(*listed.values(), strict=True)]

    def _partners(self, nodes: torch.Tensor) -> list[list[int]]:
        """For each head, its attested relations and tails, each as relation × 2²⁶ + the tail's node."""
        attested = self.model.attested
        first, last = (torch.searchsorted(attested, at << HEAD_SHIFT).tolist() for at in (nodes, nodes + 1))
        return [(attested[start:end] % 2**HEAD_SHIFT).tolist() for start, end in zip(first, last, strict=True)]
