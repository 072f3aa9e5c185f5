"""CSV and TSV files, written back with the separator, quoting, line ends and byte-order mark that they came with."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import IO, Any

from kgcomp.augment.dataset import Done
from kgcomp.augment.tables import HEADER_WITHIN_ROWS, Table, as_record, field_names, header_place
from kgcomp.augment.text_column import Record
from kgcomp.corpus.lines import MAX_LINE_CHARACTERS, numbered_lines, open_bytes
from kgcomp.errors import InputError

_HINT = re.compile(r"sep=.\s*")  # Excel's


class Delimited(Table):
    def __init__(self, path: Path, column: str | None, separators: str) -> None:
        self.path = path
        csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))
        for _ in numbered_lines(path):  # which refuses what is not text
            pass
        self._separator = max(separators, key=lambda separator: self._fitness(separator, column))
        self._is_quoted = self._uses_quotes()
        first = [cells for _, cells in islice(self._rows(self._separator, self._is_quoted), 3 * HEADER_WITHIN_ROWS)]
        self._header_place = header_place(first, column)[0]
        self._header = first[self._header_place] if first else []
        self._written = self._separator, self._is_quoted
        if len(field_names(self._header)) == 1 and self._separator != separators[0]:  # the texts hold the usual one
            self._written = separators[0], True
        super().__init__(path, column)

    def records(self) -> Iterator[tuple[str, Record]]:
        names = field_names(self._header)
        for number, cells in islice(self._rows(self._separator, self._is_quoted), self._header_place + 1, None):
            yield (where := f"{self.path}:{number}"), as_record(names, cells, "", where)

    def write(self, file: IO[bytes], done: Done) -> None:
        line_end, (separator, is_quoted) = self.start_like_input(file), self._written

        def write_row(cells: list[str]) -> None:
            line = io.StringIO()
            if is_quoted:
                csv.writer(line, delimiter=separator, lineterminator="\r\n").writerow(cells)
            file.write(((line.getvalue()[:-2] or separator.join(cells)) + line_end).encode())

        write_row([*self._header[: len(field_names(self._header))], *self.layout.added])
        for _, record in self.new_rows(done):
            write_row(list(map(str, record.values())))

    def _fitness(self, separator: str, column: str | None) -> tuple[bool, int, bool]:
        rows = [cells for _, cells in islice(self._rows(separator, True, strict=False), 3 * HEADER_WITHIN_ROWS)]
        place, is_named = header_place(rows, column)
        width = len(field_names(rows[place])) if rows else 0
        return is_named, width, all(len(row) <= width for row in rows[place:])

    def _uses_quotes(self) -> bool:
        """In many TSV files `"` is only a character. Reading them so is right unless the quotes hide something."""
        try:
            rows = self._rows(self._separator, True)
            spelled = self._rows(self._separator, False)
            hides, header_differs = False, next(rows, None) != next(spelled, None)
            for _, cells in rows:
                hides = hides or any(mark in cell for cell in cells for mark in (self._separator, "\n", "\r"))
            doubles = any(len(c) > 3 and c[0] == '"' == c[-1] and '""' in c for _, cells in spelled for c in cells)
        except InputError:
            if self._separator == "\t":
                return False
            raise
        return self._separator != "\t" or header_differs or doubles or (hides and not self._is_even())

    def _is_even(self) -> bool:
        """Whether every line has as many separators as the first, and so needs no quotes."""
        widths = {len(cells) for _, cells in self._rows(self._separator, False)}
        return len(widths) == 1 and widths != {1}

    def _rows(self, separator: str, is_quoted: bool, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
        """The rows that are not empty, each with the number of its first line."""
        quoting: Any = csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE
        with open_bytes(self.path) as raw, io.TextIOWrapper(raw, encoding="utf-8-sig", newline="") as file:
            reader, number = csv.reader(file, delimiter=separator, quoting=quoting, strict=strict), 1
            try:
                for cells in reader:
                    if any(map(str.strip, cells)) and not (number == 1 and _HINT.fullmatch(separator.join(cells))):
                        yield number, cells
                    number = reader.line_num + 1
            except csv.Error as error:
                if strict:
                    raise InputError(
                        f"{self.path}:{number}: the quotes in this row do not pair up ({error}).\n"
                        'Put quotes around the whole cell, and write a quote inside it as "".'
                    ) from error
