"""The `import` command's course: read and check every source, parse any raw text, and only then write."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from kgcomp.composition.settings import Settings
from kgcomp.corpus.checked import CheckedCorpus
from kgcomp.corpus.sources import find_sources
from kgcomp.graph.connection import Graph
from kgcomp.graph.corpora import check_import, import_corpus, is_stored
from kgcomp.graph.state import read_state
from kgcomp.progress import Progress
from kgcomp.results import Imported


@contextmanager
def checked_corpora(
    sources: Sequence[str | Path], name: str | None, skip_invalid: bool, progress: Progress
) -> Iterator[list[CheckedCorpus]]:
    with ExitStack() as spools:
        yield [
            CheckedCorpus(source, skip_invalid, spools, progress) for source in find_sources(sources, name, progress)
        ]


def import_corpora(
    graph: Graph,
    corpora: list[CheckedCorpus],
    lang: str | None,
    replace: bool,
    for_build: Settings | None,
    progress: Progress,
) -> list[Imported]:
    state = read_state(graph)
    language = check_import(state, corpora, lang, replace)
    for corpus in corpora:
        if not is_stored(state, corpus):
            corpus.parse(language)
        if corpus.skipped:
            progress.note(f"Invalid sentences left out of {corpus.name}: {corpus.skipped:,}.")
    if for_build:
        from kgcomp.lexicon.prefetch import prefetch

        keys = {key for corpus in corpora for _, tree in corpus.sentences() for key in tree.keys}
        prefetch(keys, language, for_build.teacher_for(language), progress)
    with _rare_garbage_collection():
        return [import_corpus(graph, corpus, language, progress) for corpus in corpora]


@contextmanager
def _rare_garbage_collection() -> Iterator[None]:
    """A batch is millions of live objects, and by default rescanning them takes an eighth of the import."""
    thresholds = gc.get_threshold()
    gc.set_threshold(1_000_000)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
