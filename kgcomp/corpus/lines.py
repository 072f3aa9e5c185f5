"""Read a user's text file line by line, with errors that name the file and the line."""

import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from kgcomp.errors import InputError

MAX_LINE_CHARACTERS = 1_000_000
MAX_COMPRESSION, ALWAYS_UNPACKED = 100, 2**26  # text packs by up to 15 times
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
        elif path.suffix.lower() == ".gz":
            _check_gzip(path.resolve(), path.stat().st_mtime_ns)
            opened = gzip.open(path)  # noqa: SIM115
        else:
            opened = path.open("rb")
        with opened:
            yield opened
    except FileNotFoundError as error:
        raise InputError(f"{path}: there is no such file.\nCheck the path.") from error
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path}: not a complete gzip file ({error}).\nFetch or compress it again.") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.\nGive the path of a file that you can read.") from error


def check_unpacked(path: Path, size: int) -> None:
    if size > max(MAX_COMPRESSION * path.stat().st_size, ALWAYS_UNPACKED):
        raise InputError(
            f"{path}: it unpacks to over {MAX_COMPRESSION} times its size, which no real data does.\n"
            "If you trust it, save it as an uncompressed text file."
        )


@lru_cache(maxsize=16)
def _check_gzip(path: Path, modified: int) -> None:
    """Unpacking is far quicker than reading lines, so a bomb is found by a pass of its own."""
    if path.is_file():
        with gzip.open(path) as file:
            while file.read(2**22):
                check_unpacked(path, file.tell())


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
