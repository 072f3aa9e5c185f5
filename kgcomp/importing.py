"""The `import` command's course: read and check every source, parse any raw text, and only then write."""

import gc
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from kgcomp.composition.settings import Settings
from kgcomp.corpus.checked import CheckedCorpus
from kgcomp.corpus.documents import Document, passage_of
from kgcomp.corpus.sources import find_sources
from kgcomp.corpus.spreading import Spread
from kgcomp.errors import InputError
from kgcomp.graph.connection import Graph
from kgcomp.graph.corpora import check_import, import_corpus, is_stored
from kgcomp.graph.state import read_state
from kgcomp.progress import Progress
from kgcomp.results import Imported


@contextmanager
def checked_corpora(
    sources: Sequence[str | Path | Document], name: str | None, skip_invalid: bool, progress: Progress
) -> Iterator[list[CheckedCorpus]]:
    with ExitStack() as spools:
        files = [source for source in sources if isinstance(source, str | Path)]
        if documents := [source for source in sources if not isinstance(source, str | Path)]:
            files.append(_saved(documents, Path(spools.enter_context(tempfile.TemporaryDirectory()))))
        yield [CheckedCorpus(source, skip_invalid, spools, progress) for source in find_sources(files, name, progress)]


def import_corpora(
    graph: Graph,
    corpora: list[CheckedCorpus],
    lang: str | None,
    replace: bool,
    for_build: Settings | None,
    spread: Spread,
    progress: Progress,
) -> list[Imported]:
    state = read_state(graph)
    language = check_import(state, corpora, lang, replace)
    for corpus in corpora:
        if not is_stored(state, corpus):
            corpus.parse(language, spread)
        if corpus.skipped:
            progress.note(f"Invalid sentences left out of {corpus.name}: {corpus.skipped:,}.")
    if for_build:
        from kgcomp.lexicon.prefetch import prefetch

        keys = {key for corpus in corpora for key in corpus.keys}
        prefetch(keys, language, for_build.teacher_for(language), progress)
    with _rare_garbage_collection():
        return [import_corpus(graph, corpus, language, progress) for corpus in corpora]


def _saved(documents: Sequence[object], folder: Path) -> Path:
    with (path := folder / "documents.conllu").open("w", encoding="utf-8") as file:
        for number, document in enumerate(documents, 1):
            if not isinstance(document, Document):
                raise InputError(
                    f"Cannot import a {type(document).__name__}.\nGive paths or Stanza documents, each as an argument."
                )
            file.writelines(s.tree.to_conllu() for s in passage_of(document, "", f"Document {number}").sentences)
    return path


@contextmanager
def _rare_garbage_collection() -> Iterator[None]:
    """A batch is millions of live objects, and by default rescanning them takes an eighth of the import."""
    thresholds = gc.get_threshold()
    gc.set_threshold(1_000_000)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
