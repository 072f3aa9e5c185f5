"""Find the files behind the sources that a user names, and group them into corpora."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from kgcomp.corpus.lines import STANDARD_INPUT
from kgcomp.corpus.treebank import is_treebank
from kgcomp.downloads import ud
from kgcomp.errors import InputError
from kgcomp.progress import Progress

_UD_FILE_NAME = re.compile(r"([a-z]{2,3})_[a-z0-9]+-ud-")
_ENDINGS = re.compile(r"(?<=.)(\.(conll[ux]?|conllup|cupt|txt|text))?(\.gz)?$", re.IGNORECASE)
_CORPUS_TEXT = re.compile(r"(?!readme\b|licen[sc]e\b).*\.(txt|text)(\.gz)?", re.IGNORECASE | re.DOTALL)


@dataclass
class Source:
    """What will become one corpus."""

    name: str
    given: list[str] = field(default_factory=list)  # as `status` shows it: names, never whole paths
    paths: list[Path] = field(default_factory=list)
    licences: list[str] = field(default_factory=list)

    @property
    def files(self) -> dict[str, Path]:
        """Each file once, under its path from the folder that they all share, in the order of those labels."""
        files = {os.path.normpath(path.absolute()): path for path in self.paths}
        shared = os.path.commonpath([Path(file).parent for file in files])
        return dict(sorted((_label(Path(file).relative_to(shared)), path) for file, path in files.items()))

    @property
    def named_languages(self) -> set[str]:
        return {match[1] for path in self.paths if (match := _UD_FILE_NAME.match(path.name))}


def find_sources(asked: Sequence[str | Path], name: str | None, progress: Progress) -> list[Source]:
    """One corpus for each file, folder or `ud:NAME`, or one for them all if it is given a name."""
    if name is not None and not re.fullmatch(r"[^/\x00-\x1f\ud800-\udfff]{1,200}", name):
        raise InputError(f"{name[:40]!r} cannot name a corpus.\nUse 1 to 200 characters, and no slash.")
    sources: dict[str, Source] = {}
    for typed in dict.fromkeys(str(Path(item).expanduser()) for item in asked):
        path, licence = ud.fetch(typed, progress) if typed.lower().startswith(ud.PREFIX) else (Path(typed), None)
        own_name = "stdin" if path == STANDARD_INPUT else _label(Path(Path(os.path.normpath(path.absolute())).name))
        corpus = name or _ENDINGS.sub("", own_name, count=1)
        if corpus in sources and not name:
            raise InputError(
                f"{sources[corpus].paths[0]} and {typed} would both be named {corpus!r}.\n"
                "Load them as one corpus with --corpus NAME, or one at a time under two names."
            )
        source = sources.setdefault(corpus, Source(corpus))
        source.given.append(typed if licence else own_name)
        source.paths += _folder_files(path, progress) if path.is_dir() else [path]
        source.licences += [licence] if licence and licence not in source.licences else []
    return list(sources.values())


def _label(path: Path) -> str:
    return os.fsencode(path.as_posix()).decode(errors="backslashreplace")


def _folder_files(folder: Path, progress: Progress) -> list[Path]:
    """A folder's treebanks, or else its texts: UD ships each treebank's text beside it, which must not count twice."""
    files = [
        path
        for path in folder.rglob("*")
        if not path.is_dir() and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]
    treebanks = list(filter(is_treebank, files))
    texts = [path for path in files if _CORPUS_TEXT.fullmatch(path.name)]
    if treebanks and texts:
        progress.note(f"{folder} has treebanks, so its text files ({len(texts):,}) were left out.")
    if not (treebanks or texts):
        raise InputError(f"{folder}: this folder has no .conllu, .conll or .txt file.\nName the files themselves.")
    return treebanks or texts
