"""Tell raw text from a treebank, and cut it into the texts that the parser takes."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, pairwise
from pathlib import Path

from kgcomp.corpus.lines import Line, numbered_lines
from kgcomp.corpus.treebank import is_treebank

LINES_TO_LOOK_AT = 50
MARGINS = range(55, 101)  # the widths at which editors wrap text

_FILE_NAME = re.compile(r"[^.]+|.*\.(txt|text)", re.IGNORECASE | re.DOTALL)
_TREEBANK_LINE = re.compile(
    r"#\s*(global\.columns|sent_id)\s*=|[0-9]+(\t[^\t]*){5}|1 +(\S+ +){5}[0-9]+ +\S+ +_ +\S+$", re.IGNORECASE
)
_SENTENCE_END = re.compile(r"[.!?…。！？؟।][\"'”’»)\]]*$")


def is_named_as_text(path: Path) -> bool:
    return bool(_FILE_NAME.fullmatch(re.sub(r"(?i)\.gz$", "", path.name)))


def open_lines(path: Path) -> tuple[Iterator[Line], bool]:
    """A file's lines, and whether it is a treebank, by its name or by how it starts."""
    lines = numbered_lines(path)
    start = [line for _, line in zip(range(LINES_TO_LOOK_AT), lines, strict=False)]
    return chain(start, lines), is_treebank(path) or any(_TREEBANK_LINE.match(text) for _, text in start)


def texts(lines: Iterable[Line]) -> Iterator[Line]:
    """Each line is a text of its own, unless it was wrapped and runs on into the next. Spaces become single."""
    tidied = ((number, " ".join(text.split())) for number, text in lines)
    for has_text, group in groupby(tidied, key=lambda line: bool(line[1])):
        if has_text:
            yield from _unwrapped(list(group))


def _unwrapped(paragraph: list[Line]) -> Iterator[Line]:
    margin = max(len(text) for _, text in paragraph)
    filled = margin in MARGINS and all(len(text) > 0.7 * margin for _, text in paragraph[:-1])
    capitalised = not paragraph[0][1][0].islower()
    start, parts = paragraph[0][0], [paragraph[0][1]]
    for (_, previous), (number, text) in pairwise(paragraph):
        if _SENTENCE_END.search(previous[-10:]) or not (filled or (capitalised and text[0].islower())):
            yield start, " ".join(parts)
            start, parts = number, []
        parts.append(text)
    yield start, " ".join(parts)
