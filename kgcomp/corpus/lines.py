"""Read a user's text file line by line, with errors that name the file and the line."""

import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kgcomp.errors import InputError

MAX_LINE_CHARACTERS = 1_000_000
STANDARD_INPUT = Path("-")
NOT_TEXT = re.compile(r"[\0\ud800-\udfff]")

Line = tuple[int, str]


def numbered_lines(path: Path) -> Iterator[Line]:
    """Lines of a UTF-8 file, gzipped or not, without line ends or byte-order marks. `-` is standard input."""
    with open_bytes(path) as raw, io.TextIOWrapper(raw, encoding="utf-8", errors="surrogateescape") as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_CHARACTERS + 2), ""), 1):
            line = line.removesuffix("\n").lstrip("\ufeff")
            if len(line) > MAX_LINE_CHARACTERS or "\0" in line or not line.isascii():
                _check(line, path, number)
            yield number, line


@contextmanager
def open_bytes(path: Path) -> Iterator[Any]:
    try:
        if path == STANDARD_INPUT:
            opened: Any = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
        else:
            opened = gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb")  # noqa: SIM115
        with opened:
            yield opened
    except FileNotFoundError as error:
        raise InputError(f"{path}: there is no such file.\nCheck the path.") from error
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path}: not a complete gzip file ({error}).\nFetch or compress it again.") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.\nGive the path of a file that you can read.") from error


def check_text(text: str, where: str) -> None:
    """Refuse bytes that are not text, which Python hands over as NULs and lone surrogates."""
    if NOT_TEXT.search(text):
        raise InputError(f"{where}: this is not UTF-8 text, or it holds a NUL.\nConvert it to plain UTF-8 text.")


def _check(line: str, path: Path, number: int) -> None:
    if len(line) > MAX_LINE_CHARACTERS:
        raise InputError(
            f"{path}:{number}: the line has over {MAX_LINE_CHARACTERS:,} characters.\nSplit it into shorter lines."
        )
    check_text(line, f"{path}:{number}")
