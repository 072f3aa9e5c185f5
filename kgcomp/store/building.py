"""The methods that change a store."""

from collections.abc import Callable
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from kgcomp.composition.settings import Settings
from kgcomp.corpus.documents import Document
from kgcomp.corpus.spreading import spreading
from kgcomp.display import Records
from kgcomp.errors import NotBuiltError
from kgcomp.graph.state import STEPS, read_state
from kgcomp.lymphocyte.settings import Weighting
from kgcomp.memory import give_back
from kgcomp.results import (
    Imported,
    Linked,
    RelationStats,
    Status,
    Trained,
)
from kgcomp.store.base import BaseStore


class BuildingMethods(BaseStore):
    def load(
        self,
        *sources: str | Path | Document,
        corpus: str | None = None,
        lang: str | None = None,
        replace: bool = False,
        skip_invalid: bool = False,
        scheduler: str | None = None,
    ) -> Records[Imported]:
        """Import files, folders, `ud:NAME` or parsed Stanza documents. All are checked before anything is written."""
        from kgcomp.importing import checked_corpora, import_corpora

        with (
            checked_corpora(sources, corpus, skip_invalid, self._progress) as corpora,
            spreading(scheduler) as spread,
            self._writing(create=True),
        ):
            return Records(import_corpora(self._graph, corpora, lang, replace, None, spread, self._progress))

    def remove(self, name: str) -> None:
        """Take a corpus out, leaving the counts that the others give."""
        from kgcomp.graph.corpora import remove_corpus

        with self._writing():
            remove_corpus(self._graph, name, self._progress)

    def stats(self, report: str | Path | None = None, *, overwrite: bool = False) -> Records[RelationStats]:
        """Each relation's analysis, brought up to date first if need be, and written up as HTML in `report`."""
        if "stats" in self._state().stale:
            from kgcomp.graph.analysis import write_analysis

            with self._deriving():
                write_analysis(self._graph, self._progress)
        relations = Records(RelationStats(**row) for row in self._graph.read("meta_types", minCount=1))
        if report is not None:
            if not relations:
                raise NotBuiltError("No stored sentence has two words, so there is nothing to plot.\nImport more text.")
            with self._progress.task("Drawing the report"):
                from kgcomp.report.stats import write_report

                write_report(self._graph, self.status(), relations, Path(report).expanduser(), overwrite)
        return relations

    def train(
        self, *, device: str = "auto", plot: str | Path | None = None, overwrite: bool = False, **options: Any
    ) -> Trained:
        """Learn which words compose, and write the model, its vectors and the edges' scores.

        The `options` are the fields of `kgcomp.composition.settings.Settings`, such as `preset` and `teacher`.
        """
        chosen = Settings.of(**options)
        if plot is None:
            return self._train(chosen, device)
        from kgcomp.report.curve import check_path, write_curve

        check_path(path := Path(plot).expanduser(), overwrite)
        write_curve(trained := self._train(chosen, device), path, overwrite)
        return trained

    def lymphocytes(self, *, weights: str = "ppmi", sentences: int = Weighting.sentences, seed: int = 0) -> Linked:
        """Write each word's paratope, idiotope and nearest words. `sentences` and `seed` are for clonal weights."""
        from kgcomp.lymphocyte.step import write_lymphocytes

        weighting = Weighting(weights, sentences, seed)
        with self._deriving() as state:
            return write_lymphocytes(self._graph, state, weighting, self._progress)

    def candidates(self) -> Linked:
        """Link each word to its possible substitutes, and for English add the dictionary's common words."""
        with self._deriving("train", "lymphocytes") as state:
            from kgcomp.candidates.step import write_candidates

            return write_candidates(self._graph, state, self._progress)

    def build(
        self,
        *sources: str | Path | Document,
        corpus: str | None = None,
        lang: str | None = None,
        replace: bool = False,
        skip_invalid: bool = False,
        scheduler: str | None = None,
        teacher: str | None = None,
    ) -> Status:
        """Import any sources, then run each derived step that is out of date. Each keeps its last settings."""
        from kgcomp.importing import checked_corpora, import_corpora

        with checked_corpora(sources, corpus, skip_invalid, self._progress) as corpora, spreading(scheduler) as spread:
            if corpora and self._is_managed:
                self._server.launch()
                self._load_training()  # takes as long as the server does to start
            with self._writing(create=bool(corpora)):
                chosen = (last := self._last_settings()).taught_by(teacher)
                if corpora:
                    import_corpora(self._graph, corpora, lang, replace, chosen, spread, self._progress)
                self._catch_up(last, chosen)
        return self.status()

    def _catch_up(self, last: Settings, chosen: Settings) -> None:
        with self._deriving() as state:
            retrain = chosen.teacher_for(state.language) != last.teacher_for(state.language)
            for step in STEPS:
                if step == "train" and (retrain or step in state.stale):
                    self._train(chosen, "auto")
                elif step == "lymphocytes" and step in read_state(self._graph).stale:
                    self.lymphocytes(**asdict(Weighting.last_of(state.store)))
                elif step in state.stale:
                    getattr(self, step)()
                give_back()

    def _train(self, chosen: Settings, device: str) -> Trained:
        with self._deriving() as state:
            return self._load_training()(self._graph, state, chosen, device, self.home, self._progress)

    def _load_training(self) -> Callable[..., Trained]:
        with self._progress.task("Loading PyTorch Geometric"):
            from kgcomp.composition.step import train
        return train

    def _last_settings(self) -> Settings:
        rows = self._graph.read("build/model_settings", names=[field.name for field in fields(Settings)])
        return Settings(**{row["name"]: row["value"] for row in rows})
