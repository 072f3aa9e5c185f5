"""The methods that hand a store's contents over."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from kgcomp.errors import NotBuiltError
from kgcomp.files import new_file
from kgcomp.graph.state import Step
from kgcomp.results import Exported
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
        with new_file(path, overwrite) as file, self._one_moment(needed, corpus):
            return Exported(what, str(path), export(self._graph, what, file, chosen, corpus, self._progress))

    def graph_data(self) -> "Data":
        """The corpora's words and triplets as PyG data. Its `words` and `relations` name the nodes and edge types."""
        from kgcomp.composition.handover import graph_data

        with self._one_moment():
            return graph_data(self._graph)

    def model(self) -> "CompositionModel":
        """The served model as a PyG `KGEModel`, numbered like `graph_data` unless the corpora have changed since."""
        self._state("train")
        from kgcomp.composition.handover import served_model

        return served_model(self._graph, self._progress)

    @contextmanager
    def _one_moment(self, needed: Sequence[Step] = (), corpus: str | None = None) -> Iterator[None]:
        """For long reads. They take no lease, which a login that may only read could not."""
        with self._alone_here():
            before = self._state(*needed)
            require_whole(before, before.corpora if corpus is None else [before.corpus(corpus)["name"]])
            yield
            after = self._state_now()
        if (before.corpora, before.edition) != (after.corpora, after.edition):
            raise NotBuiltError("Another computer changed the store meanwhile.\nRun the command again once it is done.")
