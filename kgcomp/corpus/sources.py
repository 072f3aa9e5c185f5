"""Turn the paths that a user names into corpora, read and checked whole before the store is touched."""

import hashlib
import os
import pickle
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from kgcomp.corpus.lines import STANDARD_INPUT
from kgcomp.corpus.sentence import Sentence
from kgcomp.corpus.treebank import is_treebank, read_treebank
from kgcomp.errors import InputError
from kgcomp.progress import Progress

_UD_FILE_NAME = re.compile(r"([a-z]{2,3})_[a-z0-9]+-ud-")


class CheckedCorpus:
    """A corpus that has been read without fault. Its sentences wait in a private temporary file."""

    def __init__(self, name: str, sources: list[Path], spool: IO[bytes], progress: Progress) -> None:
        self.name = name
        self.source = ", ".join(source.name for source in sources)
        self.size = 0
        self.keys: set[str] = set()
        self._spool = spool
        files = _labelled_files(sources)
        self.named_languages = {m[1] for path in files.values() if (m := _UD_FILE_NAME.match(path.name))}
        digest = hashlib.sha256()
        with progress.task(f"Reading {name}") as advance:
            for label, path in files.items():
                for position, sentence in enumerate(read_treebank(path), 1):
                    columns = sentence.columns()
                    digest.update(repr(columns).encode())
                    pickle.dump((f"{name}/{label}/{position}", columns), spool)
                    self.keys.update(sentence.keys)
                    self.size += 1
                    advance(1)
        self.digest = digest.hexdigest()

    def sentences(self) -> Iterator[tuple[str, Sentence]]:
        """Each sentence with its id: corpus, file and position."""
        self._spool.seek(0)
        for _ in range(self.size):
            identifier, columns = pickle.load(self._spool)
            yield identifier, Sentence(**columns)


@contextmanager
def checked_corpora(
    sources: Sequence[str | Path], name: str | None, progress: Progress
) -> Iterator[list[CheckedCorpus]]:
    """One corpus for each source, or one for them all if it is given a name."""
    if name is not None and not re.fullmatch(r"[^/\x00-\x1f\ud800-\udfff]{1,200}", name):
        raise InputError(f"{name[:40]!r} cannot name a corpus.\nUse 1 to 200 characters, and no slash.")
    groups: dict[str, list[Path]] = {}
    for source in dict.fromkeys(Path(source).expanduser() for source in sources):
        corpus = name or _default_name(source)
        if corpus in groups and not name:
            raise InputError(
                f"{groups[corpus][0]} and {source} would both be named {corpus!r}.\n"
                "Load them as one corpus with --corpus NAME, or one at a time under two names."
            )
        groups.setdefault(corpus, []).append(source)
    with ExitStack() as spools:
        yield [
            CheckedCorpus(corpus, paths, spools.enter_context(tempfile.TemporaryFile()), progress)
            for corpus, paths in groups.items()
        ]


def _default_name(source: Path) -> str:
    if source == STANDARD_INPUT:
        return "stdin"
    name = Path(os.path.normpath(source.absolute())).name
    return re.sub(r"(?<=.)(\.conllu?)?(\.gz)?$", "", name, count=1, flags=re.IGNORECASE)


def _labelled_files(sources: list[Path]) -> dict[str, Path]:
    """Each file once, in a fixed order, under its path from the folder that they all share."""
    files = {os.path.normpath(file.absolute()): file for source in sources for file in _files(source)}
    shared = os.path.commonpath([Path(file).parent for file in files])
    return {Path(file).relative_to(shared).as_posix(): files[file] for file in sorted(files)}


def _files(source: Path) -> list[Path]:
    if not source.is_dir():
        return [source]
    files = [
        path
        for path in source.rglob("*")
        if is_treebank(path) and not any(part.startswith(".") for part in path.relative_to(source).parts)
    ]
    if not files:
        raise InputError(f"{source}: this folder has no .conllu or .conllu.gz file.\nName the files themselves.")
    return files
