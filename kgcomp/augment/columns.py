"""Data sets held in memory by column: a pandas frame, or a batch of the `datasets` library."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from kgcomp.augment.dataset import Entry, Variants
from kgcomp.augment.layout import ROWS_TO_LOOK_AT, Layout
from kgcomp.augment.tables import changed_columns
from kgcomp.augment.text_column import Record
from kgcomp.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

Augment = Callable[[list[Entry]], Iterable[Variants]]


def augment_frame(frame: "pd.DataFrame", column: str | None, augment: Augment) -> "pd.DataFrame":
    import pandas as pd

    if not frame.columns.is_unique:
        raise InputError("The frame has two columns of one name.\nRename one of them.")
    layout, sources, changed = _augmented(frame.to_dict("records"), frame.columns, range(len(frame)), column, augment)
    result = frame.take(sources)
    if isinstance(frame.index, pd.RangeIndex):
        result = result.reset_index(drop=True)
    for name, values in changed.items():
        kind = "int64" if name in layout.added else frame[name].dtype
        result[name] = pd.Series(values, dtype="category" if kind == "category" else kind).array
    return result


def augment_batch(
    batch: Mapping[str, Sequence[Any]], indices: Sequence[int] | None, column: str | None, augment: Augment
) -> dict[str, list[Any]]:
    """Without `indices` a row's place in the whole data set is unknown, so there is no `source_row`."""
    columns = {name: list(batch[name]) for name in batch}
    records = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    numbers = range(len(records)) if indices is None else indices
    layout, sources, changed = _augmented(records, columns, numbers, column, augment)
    if indices is None:
        del changed[layout.added[0]]
    return {name: [values[at] for at in sources] for name, values in columns.items()} | changed


def _augmented(
    records: list[Record], names: Iterable[Any], numbers: Sequence[int], column: str | None, augment: Augment
) -> tuple[Layout, list[int], dict[Any, list[Any]]]:
    layout = Layout(records[:ROWS_TO_LOOK_AT] or [dict.fromkeys(names, "")], column, "The data")
    entries = [layout.entry(f"Row {number}", record) for number, record in zip(numbers, records, strict=True)]
    sources, changed = changed_columns(layout, zip(entries, augment(entries), strict=True), numbers)
    return layout, sources, {name: [] for name in layout.added} | changed
