"""The methods that work on the user's texts. Their `options` are the fields of `Rewriting`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from kgcomp.corpus.inputs import Text, Texts, passages
from kgcomp.corpus.sentence import Passage, Span
from kgcomp.corpus.spreading import Spread, here, spreading
from kgcomp.display import Records
from kgcomp.errors import InputError
from kgcomp.graph.state import RANKING_STEPS, State
from kgcomp.paraphrase.settings import Rewriting
from kgcomp.progress import SILENT
from kgcomp.results import Augmented, Combination, Group, Paraphrase, Substitutes
from kgcomp.store.base import BaseStore, positive

if TYPE_CHECKING:
    import pandas as pd

    from kgcomp.augment.dataset import Entry, Variants
    from kgcomp.paraphrase.bulk_ranker import BulkRanker
    from kgcomp.paraphrase.ranking import Ranker


class RewritingMethods(BaseStore):
    def substitutes(self, text: Text, word: str, *, limit: int = 10, graph_only: bool = False) -> Substitutes:
        """Ranked substitutes for the first occurrence of `word` in `text`."""
        from kgcomp.paraphrase.suggest import offset_of, suggest

        def find(state: State) -> Substitutes:
            ranker, [passage] = self._ready(state, [text], graph_only)
            return suggest(ranker, [(passage, offset_of(passage, word))], positive("limit", limit))[0]

        return self._answer(find, RANKING_STEPS, (), brief=graph_only and not isinstance(text, str))

    def substitutes_many(
        self, items: Sequence[tuple[Text, int]], *, limit: int = 10, graph_only: bool = False
    ) -> Records[Substitutes]:
        """A record for each text and character offset, in order."""
        from kgcomp.paraphrase.suggest import suggest

        ranker, parsed = self._parsed([text for text, _ in items], graph_only)
        marked = [(passage, offset) for passage, (_, offset) in zip(parsed, items, strict=True)]
        return Records(self._steadily(lambda _: suggest(ranker, marked, positive("limit", limit))))

    def paraphrase(
        self, texts: Texts, *, spans: Sequence[Iterable[Span]] | None = None, **options: Any
    ) -> Records[Paraphrase]:
        """Up to `n` paraphrases of a text, of each of several, or of each line or CoNLL-U sentence of a `Path`.

        A text is a string, or a Stanza document that is parsed already.
        `spans` has, for each text, the character spans that no edit may touch.
        """
        asked = Rewriting(**options)
        ranker, parsed = self._parsed(texts, not asked.needs_teacher)
        if spans is not None:
            parsed = _with_spans(parsed, spans)
        return self._paraphrase(ranker, parsed, asked)

    @overload
    def augment(
        self,
        data: str | Path,
        output: str | Path,
        *,
        column: str | None = None,
        format: str | None = None,
        report: str | Path | None = None,
        overwrite: bool = False,
        scheduler: str | None = None,
        **options: Any,
    ) -> Augmented: ...

    @overload
    def augment(self, data: "pd.DataFrame", *, column: str | None = None, **options: Any) -> "pd.DataFrame": ...

    def augment(self, data: Any, output: Any = None, *, column: str | None = None, **options: Any) -> Any:
        """A data set with up to `n` paraphrases after each row: from a file to another, or a frame to a new one."""
        if isinstance(data, str | Path) and output is not None:
            return self._augment_file(Path(data).expanduser(), Path(output).expanduser(), column, **options)
        if isinstance(data, Mapping):
            return self.augment_batch(data, output, column=column, **options)
        if not hasattr(data, "iloc") or not hasattr(data, "columns") or output is not None:
            raise InputError("augment takes a file and an output file, or a DataFrame.\nFor texts, use paraphrase.")
        from kgcomp.augment.columns import augment_frame

        with spreading(options.pop("scheduler", None)) as spread:
            return augment_frame(data, column, partial(self._variants, Rewriting(**options), spread=spread))

    def augment_batch(
        self,
        batch: Mapping[str, Sequence[Any]],
        indices: Sequence[int] | None = None,
        *,
        column: str | None = None,
        **options: Any,
    ) -> dict[str, list[Any]]:
        """The same for a mapping of columns, as `datasets.Dataset.map(batched=True, with_indices=True)` passes it."""
        from kgcomp.augment.columns import augment_batch

        return augment_batch(batch, indices, column, partial(self._variants, Rewriting(**options)))

    def check(self, texts: Texts, *, limit: int = 5) -> Records[Combination]:
        """Each text's most unusual combinations of words, with likelier alternatives."""
        from kgcomp.usage import most_unusual

        ranker, parsed = self._parsed(texts, True)
        return Records(self._steadily(lambda _: most_unusual(ranker, parsed, positive("limit", limit))))

    def check_groups(self, groups: Mapping[str, Texts]) -> Records[Group]:
        """How usual the combinations in each group of texts are."""
        from kgcomp.usage import combinations, summarise

        def judge(name: str) -> Group:
            _, parsed = self._parsed(groups[name], True)
            found = self._steadily(lambda _: combinations(self._graph, parsed))
            return summarise(name, len(parsed), [item.combination for item in found])

        return Records(map(judge, groups))

    def _parsed(self, texts: Texts, graph_only: bool) -> "tuple[Ranker, list[Passage]]":
        return self._ready(self._state(*RANKING_STEPS), texts, graph_only)

    def _ready(self, state: State, texts: Texts, graph_only: bool) -> "tuple[Ranker, list[Passage]]":
        from kgcomp.paraphrase.ranking import Ranker

        language = state.language or "en"
        return Ranker(self._graph, language, graph_only, self._progress), passages(texts, language, self._progress)

    def _paraphrase(self, ranker: "Ranker", parsed: list[Passage], asked: Rewriting) -> Records[Paraphrase]:
        from kgcomp.paraphrase.rewrite import paraphrase

        return Records(self._steadily(lambda _: paraphrase(ranker, parsed, asked)))

    def _bulk_ranker(self, asked: Rewriting) -> "BulkRanker":
        """Kept between calls, for what it has read of the store."""
        from kgcomp.paraphrase.bulk_ranker import BulkRanker

        state, graph_only = self._state(*RANKING_STEPS), not asked.needs_teacher
        kept: BulkRanker | None = self._kept.get(graph_only)
        if not kept or kept.runs != state.ranking_runs:
            kept = self._kept[graph_only] = BulkRanker(self._graph, state, graph_only, SILENT)
        return kept

    def _variants(self, asked: Rewriting, entries: "list[Entry]", spread: Spread = here) -> "Iterator[Variants]":
        from kgcomp.augment.augmenter import augmented

        with self._progress.task("Paraphrasing rows", len(entries)) as advance:
            for batch in augmented(self._bulk_ranker(asked), entries, asked, spread=spread):
                advance(len(batch))
                yield from batch

    def _augment_file(
        self,
        source: Path,
        output: Path,
        column: str | None,
        format: str | None = None,
        report: str | Path | None = None,
        overwrite: bool = False,
        scheduler: str | None = None,
        **options: Any,
    ) -> Augmented:
        from kgcomp.augment.formats import open_dataset
        from kgcomp.augment.job import augment_file, check_paths

        asked, page = Rewriting(**options), None if report is None else Path(report).expanduser()
        check_paths(source, output, page, overwrite)
        dataset = open_dataset(source, format, column)
        if column is None and dataset.column is not None:
            self._progress.note(f"Paraphrasing the column {dataset.column!r}.")
        with spreading(scheduler) as spread:
            ranker = self._bulk_ranker(asked)
            return augment_file(ranker, dataset, output, page, overwrite, asked, spread, self._progress)


def _with_spans(parsed: list[Passage], spans: Sequence[Iterable[Span]]) -> list[Passage]:
    try:
        protected = [tuple((int(start), int(end)) for start, end in of_text) for of_text in spans]
        given = [replace(passage, protected=own) for passage, own in zip(parsed, protected, strict=True)]
    except (TypeError, ValueError):
        given = None
    if given is None or not all(0 <= start <= end <= len(p.text) for p in given for start, end in p.protected):
        raise InputError(
            "`spans` does not fit the texts.\nGive a list of (start, end) for each text, within its length."
        )
    return given
