"""What every kind of data set offers: its entries, and a way to write them out with their paraphrases."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple

from kgcomp.corpus.lines import open_bytes
from kgcomp.corpus.sentence import Sentence, Span
from kgcomp.results import Edit

BYTE_ORDER_MARK = "\ufeff".encode()

Variants = list[list[Edit]]  # an entry's paraphrases, each as its edits


class Entry(NamedTuple):
    """A row, line or sentence."""

    where: str
    text: str | Sentence
    protected: tuple[Span, ...] = ()
    kept: Any = None  # whatever else its data set needs to write it out


Done = Iterable[tuple[Entry, Variants]]


class Dataset(ABC):
    column: Any = None  # of the texts, in a table

    def __init__(self, path: Path) -> None:
        self.path = path

    @abstractmethod
    def entries(self) -> Iterator[Entry]:
        """Reads the file anew each time."""

    @abstractmethod
    def write(self, file: IO[bytes], done: Done) -> None:
        """Each entry, followed by its paraphrases."""

    def start_like_input(self, file: IO[bytes]) -> str:
        """Write a byte-order mark if the input has one, and return the input's line end."""
        with open_bytes(self.path) as own:
            first = own.readline(1_000_000)
        file.write(BYTE_ORDER_MARK * first.startswith(BYTE_ORDER_MARK))
        return "\r\n" if first.endswith(b"\r\n") else "\n"
