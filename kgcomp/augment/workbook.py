"""Excel workbooks. The first sheet is augmented and the others copied. Cells keep their values and number formats."""

import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from itertools import count, islice
from pathlib import Path
from typing import IO, Any, NamedTuple

import openpyxl
import xlsxwriter
from openpyxl.formula.translate import Translator

from kgcomp.augment.dataset import Done
from kgcomp.augment.tables import HEADER_WITHIN_ROWS, Table, as_record, field_names, header_place
from kgcomp.augment.text_column import Record
from kgcomp.corpus.lines import check_unpacked, open_bytes
from kgcomp.errors import InputError, one_line

CREATED = datetime(2000, 1, 1)  # fixed, so that the same seed gives the same bytes


class _Row(NamedTuple):
    number: int  # from 1
    values: list[Any]
    formats: list[str | None]


@dataclass(frozen=True)
class _Formula:
    """One that has never been computed, and so has no value to copy."""

    text: str
    row: int


class Workbook(Table):
    def __init__(self, path: Path, column: str | None) -> None:
        self.path = path
        first = list(islice(self._rows(0), 3 * HEADER_WITHIN_ROWS)) or [_Row(1, [], [])]
        self._header = first[header_place([row.values for row in first], column)[0]]
        super().__init__(path, column)

    def records(self) -> Iterator[tuple[str, Record]]:
        names = field_names(self._header.values)
        for row in self._body():
            yield (where := f"{self.path}, row {row.number}"), as_record(names, row.values, None, where)

    def write(self, file: IO[bytes], done: Done) -> None:
        with xlsxwriter.Workbook(file, {"constant_memory": True, "use_zip64": True}) as book, ExitStack() as stack:
            book.set_properties({"created": CREATED})
            styled = cache(lambda code: book.add_format({"num_format": code}) if code else None)
            sheets = self._open(stack, True).worksheets
            first, *others = (book.add_worksheet(sheet.title) for sheet in sheets)
            width, places = len(field_names(self._header.values)), count(1)
            self._put(first, 0, [*self._header.values[:width], *self.layout.added], [])
            for number, ((entry, variants), row) in enumerate(zip(done, self._body(), strict=True)):
                for changes in self.layout.rows(number, entry, variants):
                    self._put(
                        first, next(places), [*(entry.kept | changes).values()], [*map(styled, row.formats[:width])]
                    )
            for at, sheet in enumerate(others, 1):
                if sheets[at].sheet_state != "visible":
                    sheet.hide()
                for row in self._rows(at):
                    self._put(sheet, row.number - 1, row.values, list(map(styled, row.formats)))

    def _put(self, sheet: Any, row: int, values: list[Any], styles: list[Any]) -> None:
        """Text is stored as text, whatever it starts with."""
        for column, (value, style) in enumerate(zip(values, styles + [None] * len(values), strict=False)):
            if isinstance(value, _Formula):
                moved = Translator(value.text, f"A{value.row}").translate_formula(f"A{row + 1}")
                failed = sheet.write_formula(row, column, moved, style)
            else:
                failed = (sheet.write_string if isinstance(value, str) else sheet.write)(row, column, value, style)
            if failed:
                raise InputError(
                    f"Row {row + 1:,} of the output is past Excel's limit on rows or on a cell's length.\n"
                    f"Save {self.path.name} as CSV, and augment that."
                )

    def _body(self) -> Iterator[_Row]:
        return (row for row in self._rows(0) if row.number > self._header.number)

    def _rows(self, sheet: int) -> Iterator[_Row]:
        with ExitStack() as stack:
            try:
                sheets = [self._open(stack, values).worksheets[sheet] for values in (True, False)]
                for found in sheets:
                    found.reset_dimensions()  # some programs state them wrongly
                for number, (cells, written) in enumerate(zip(*(found.rows for found in sheets), strict=True), 1):
                    values = [
                        _Formula(str(own.value), number) if own.data_type == "f" and cell.value is None else cell.value
                        for cell, own in zip(cells, written, strict=True)
                    ]
                    if any(value not in (None, "") for value in values):
                        yield _Row(number, values, [cell.number_format for cell in cells])
            except (zipfile.BadZipFile, LookupError, RuntimeError, SyntaxError, TypeError, ValueError) as error:
                raise InputError(
                    f"{self.path}: not a whole Excel workbook ({one_line(error)}).\nSave it again as .xlsx, or as CSV."
                ) from error

    def _open(self, stack: ExitStack, values: bool) -> Any:
        file = stack.enter_context(open_bytes(self.path))
        check_unpacked(self.path, sum(part.file_size for part in zipfile.ZipFile(file).infolist()))
        return stack.enter_context(closing(openpyxl.load_workbook(file, read_only=True, data_only=values)))
