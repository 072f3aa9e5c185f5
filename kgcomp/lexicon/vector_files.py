"""Read chosen words from a GloVe, word2vec or fastText file, without holding the whole of it."""

import re
from collections.abc import Iterator, Sequence
from io import BufferedIOBase
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kgcomp.corpus.lines import numbered_lines, open_bytes
from kgcomp.corpus.words import fold
from kgcomp.errors import InputError

MAX_DIMENSIONS = 4_096
REMEDY = "Give a GloVe .txt, a fastText .vec, or a word2vec .txt or .bin file, gzipped or not."

_FILE_NAME = re.compile(r".*\.(txt|vec|bin)(\.gz)?", re.IGNORECASE | re.DOTALL)
_HEADER = re.compile(r"([0-9]{1,10}) ([0-9]{1,6})\s*")

Vector = NDArray[np.float32]


def is_vector_file(source: str) -> bool:
    return bool(_FILE_NAME.fullmatch(source)) or Path(source).is_file()


def read_vectors(path: Path, lemmas: Sequence[str]) -> Vector:
    """A row for each lemma, of zeros where the file has none. Its own spelling beats one in another letter case."""
    wanted = set(lemmas)
    found: dict[str, Vector] = {}
    width = 0
    for word, vector in (_binary if ".bin" in map(str.lower, path.suffixes[-2:]) else _text)(path, wanted):
        width = len(vector)
        if not np.isfinite(vector).all():
            raise InputError(f"{path}: the vector of {word!r} is not all finite numbers.\nCorrect or remove it.")
        if word in wanted or fold(word) not in found:
            found[fold(word)] = vector
    if not 0 < width <= MAX_DIMENSIONS:
        raise InputError(f"{path}: this is not a file of vectors of up to {MAX_DIMENSIONS:,} numbers.\n{REMEDY}")
    missing = np.zeros(width, np.float32)
    return np.array([found.get(lemma, missing) for lemma in lemmas], np.float32).reshape(-1, width)


def _text(path: Path, wanted: set[str]) -> Iterator[tuple[str, Vector]]:
    """The first vector, and those that are wanted. A word may hold spaces, so values are counted from the right."""
    lines = ((number, line.replace("\t", " ").rstrip(" ")) for number, line in numbered_lines(path) if line.strip())
    first = next(lines, (1, ""))
    if _HEADER.fullmatch(first[1]):
        first = next(lines, (2, ""))
    width = first[1].count(" ")
    starts = {lemma.partition(" ")[0] for lemma in wanted}
    for number, line in chain([first], lines):
        if number == first[0] or line.count(" ") < width or fold(line.partition(" ")[0]) in starts:
            word, *values = line.rsplit(" ", width)
            try:
                yield word, np.array(values, np.float32).reshape(width)
            except ValueError:
                raise InputError(f"{path}:{number}: expected a word and {width} numbers.\n{REMEDY}") from None


def _binary(path: Path, wanted: set[str]) -> Iterator[tuple[str, Vector]]:
    with open_bytes(path) as file:
        if not (header := _HEADER.fullmatch(file.readline(30).decode("latin-1"))):
            raise InputError(f"{path}: this is not a word2vec binary file.\n{REMEDY}")
        size = 4 * int(header[2])
        for row in range(int(header[1])):
            word, values = _word(file), file.read(size)
            if len(values) < size:
                raise InputError(f"{path}: the file ends at word {row + 1:,} of {header[1]}.\nFetch it again.")
            if row == 0 or fold(word) in wanted:
                yield word, np.frombuffer(values, "<f4")


def _word(file: BufferedIOBase) -> str:
    letters = bytearray()
    while (letter := file.read(1)) not in (b" ", b""):
        letters += letter
    return letters.decode(errors="replace").lstrip("\n")
