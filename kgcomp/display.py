"""How results show in a notebook. Whatever they hold is escaped, so text stays text."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, fields
from html import escape
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

if TYPE_CHECKING:
    import pandas as pd

MAX_ROWS = 100

R = TypeVar("R", bound="Record")


class Record:
    """The base of every result's dataclass."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    def _repr_html_(self) -> str:
        return _table(_row([field.name, getattr(self, field.name)]) for field in fields(self))


class Records(list[R]):
    """A list of records, which a notebook shows as a table."""

    def to_frame(self) -> "pd.DataFrame":
        """A row for each record. Records inside them become dictionaries."""
        import pandas as pd

        return pd.DataFrame([asdict(record) for record in self])

    def _repr_html_(self) -> str:
        return _listing(self) if self else "<p>No results.</p>"


def _listing(records: Sequence[Record]) -> str:
    names = [field.name for field in fields(records[0])]
    rows = [_row(getattr(record, name) for name in names) for record in records[:MAX_ROWS]]
    more = [_row([f"… {len(records) - MAX_ROWS:,} more"])] if len(records) > MAX_ROWS else []
    return _table([_row(names, "th"), *rows, *more])


def _table(rows: Iterable[str]) -> str:
    # The classes keep a notebook from setting the text between two dollar signs as mathematics.
    return f'<table class="tex2jax_ignore mathjax_ignore">{"".join(rows)}</table>'


def _row(values: Iterable[object], tag: str = "td") -> str:
    return "<tr>" + "".join(f'<{tag} style="text-align: left">{_cell(value)}</{tag}>' for value in values) + "</tr>"


def _cell(value: object) -> str:
    if isinstance(value, Record):
        return value._repr_html_()
    if isinstance(value, list):
        return _listing(value) if value and isinstance(value[0], Record) else ", ".join(map(_cell, value))
    if isinstance(value, dict):
        return _table(map(_row, value.items()))
    return "" if value is None else f"{value:.3f}" if isinstance(value, float) else escape(str(value))
