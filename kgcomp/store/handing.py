"""The methods that hand a store's contents over."""

from pathlib import Path
from typing import TYPE_CHECKING

from kgcomp.graph.state import Step
from kgcomp.results import (
    Exported,
)
from kgcomp.store.base import BaseStore, require_whole

if TYPE_CHECKING:
    from kgcomp.composition.model import CompositionModel, Data


class HandingMethods(BaseStore):
    def export(
        self,
        what: str,
        output: str | Path,
        *,
        format: str | None = None,
        corpus: str | None = None,
        overwrite: bool = False,
    ) -> Exported:
        """Write the sentences as CoNLL-U, or the triplets, scores or vectors as TSV, JSON Lines or Parquet."""
        from kgcomp.export import choose_format, export

        path = Path(output).expanduser()
        chosen = choose_format(what, path, format, corpus)
        needed: list[Step] = ["train"] if what in ("scores", "vectors") else []
        with self._writing():  # so that what is written belongs to one moment
            state = self._state(*needed)
            require_whole(state, [state.corpus(corpus)["name"]] if corpus is not None else state.corpora)
            return export(self._graph, what, path, chosen, corpus, overwrite, self._progress)

    def graph_data(self) -> "Data":
        """The corpora's words and triplets as PyG data. Its `words` and `relations` name the nodes and edge types."""
        from kgcomp.composition.handover import graph_data

        with self._deriving():
            return graph_data(self._graph)

    def model(self) -> "CompositionModel":
        """The served model as a PyG `KGEModel`, numbered like `graph_data` unless the corpora have changed since."""
        self._state("train")
        from kgcomp.composition.handover import served_model

        return served_model(self._graph, self._progress)
