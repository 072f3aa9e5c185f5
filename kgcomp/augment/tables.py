"""Data sets of rows with named fields, and the two that carry their own types: JSON Lines and Parquet."""

import json
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import IO, Any

from kgcomp.augment.dataset import Dataset, Done, Entry
from kgcomp.augment.layout import ROWS_TO_LOOK_AT, Layout
from kgcomp.augment.text_column import TEXT_NAMES, Record
from kgcomp.corpus.lines import check_unpacked, open_bytes
from kgcomp.errors import InputError, one_line
from kgcomp.item_files import json_objects

HEADER_WITHIN_ROWS = 20
ROWS_PER_GROUP = 5_000


class Table(Dataset):
    def __init__(self, path: Path, column: str | None) -> None:
        super().__init__(path)
        if not (sample := [record for _, record in islice(self.records(), ROWS_TO_LOOK_AT)]):
            raise InputError(f"{path} has no rows.\nGive a file with at least one text.")
        self.layout = Layout(sample, column, str(path))
        self.column = self.layout.column

    @abstractmethod
    def records(self) -> Iterator[tuple[str, Record]]:
        """Each row, after its place in the file."""

    def entries(self) -> Iterator[Entry]:
        return (self.layout.entry(where, record) for where, record in self.records())

    def new_rows(self, done: Done) -> Iterator[tuple[Entry, Record]]:
        for number, (entry, variants) in enumerate(done):
            yield from ((entry, entry.kept | changes) for changes in self.layout.rows(number, entry, variants))


class JsonLines(Table):
    def records(self) -> Iterator[tuple[str, Record]]:
        for number, record in json_objects(self.path):
            if not record:
                raise InputError(
                    f"{self.path}:{number}: this line is not a JSON object of its own.\n"
                    'Write one whole object to a line, with no array around them: {"text": "A big house."}'
                )
            yield f"{self.path}:{number}", record

    def write(self, file: IO[bytes], done: Done) -> None:
        for _, record in self.new_rows(done):
            file.write(json.dumps(record, ensure_ascii=False).encode(errors="backslashreplace") + b"\n")


class Parquet(Table):
    def records(self) -> Iterator[tuple[str, Record]]:
        from pyarrow import types

        def may_hold_text_or_spans(kind: Any) -> bool:
            return not (types.is_temporal(kind) or types.is_decimal(kind) or types.is_map(kind))

        groups = (g.select([f.name for f in g.schema if may_hold_text_or_spans(f.type)]) for g in self._groups())
        for number, record in enumerate(record for group in groups for record in group.to_pylist()):
            yield f"{self.path}, row {number}", record

    def write(self, file: IO[bytes], done: Done) -> None:
        import pyarrow as pa
        from pyarrow import parquet

        schema, results, first = next(self._groups()).schema, iter(done), 0
        for name in self.layout.added:
            schema = schema.append(pa.field(name, pa.int64()))
        with parquet.ParquetWriter(file, schema) as writer:
            for group in self._groups():
                sources, changed = changed_columns(self.layout, islice(results, len(group)), range(first, 2**63))
                copied = group.take(sources)
                columns = [pa.array(changed[f.name], f.type) if f.name in changed else copied[f.name] for f in schema]
                writer.write_batch(pa.record_batch(columns, schema=schema))
                first += len(group)

    def _groups(self) -> Iterator[Any]:
        from pyarrow import ArrowException, parquet

        with open_bytes(self.path) as file:
            try:
                table = parquet.ParquetFile(file)
                groups = map(table.metadata.row_group, range(table.num_row_groups))
                check_unpacked(self.path, sum(group.total_byte_size for group in groups))
                yield from table.iter_batches(ROWS_PER_GROUP)
            except ArrowException as error:
                raise InputError(
                    f"{self.path}: not a whole Parquet file ({one_line(error)}).\nSave it again."
                ) from error


def changed_columns(layout: Layout, done: Done, numbers: Iterable[int]) -> tuple[list[int], dict[Any, list[Any]]]:
    """For a table held by column: each output row's source, and in full the columns that are new or changed."""
    rows = [
        (at, entry.kept, changes)
        for at, ((entry, variants), number) in enumerate(zip(done, numbers, strict=False))
        for changes in layout.rows(number, entry, variants)
    ]
    names = dict.fromkeys(name for _, _, changes in rows for name in changes)
    columns = {name: [changes.get(name, record.get(name)) for _, record, changes in rows] for name in names}
    return [at for at, _, _ in rows], columns


def header_place(rows: Sequence[Sequence[Any]], column: str | None) -> tuple[int, bool]:
    """Which of a sheet's first rows is its header, below any title, and whether it names the text's column."""
    wanted = TEXT_NAMES if column is None else (column.strip().lower(),)
    cells = [[str(cell).strip().lower() for cell in row if cell not in (None, "")] for row in rows]
    widest = max(map(len, cells), default=0)
    for at, row in enumerate(cells[:HEADER_WITHIN_ROWS]):
        is_widest_yet = len(row) > max([1, *map(len, cells[:at])])
        if any(name in row for name in wanted) and (is_widest_yet or widest == 1):
            return at, True
    return next((at for at, row in enumerate(cells) if len(row) >= max(widest - 1, min(widest, 2))), 0), False


def field_names(header: Sequence[Any]) -> list[Any]:
    """The header's cells, less empty ones at its end. A name that is empty or repeated gets its column's number."""
    names: list[Any] = []
    for at, cell in enumerate(header[: max((at + 1 for at, c in enumerate(header) if c not in (None, "")), default=0)]):
        names.append(f"column {at + 1}" if cell in (None, "") or cell in names else cell)
    return names


def as_record(names: list[Any], cells: Sequence[Any], missing: Any, where: str) -> Record:
    if any(cell not in (None, "") for cell in cells[len(names) :]):
        raise InputError(
            f"{where}: this row has more cells than the header has names.\n"
            "Name every column, and put quotes around a text that holds the separator."
        )
    return dict(zip(names, [*cells, *[missing] * len(names)], strict=False))
