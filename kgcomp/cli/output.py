"""Results on standard output: JSON lines, or tables in which users' text is only ever text."""

import dataclasses
import json
import math
import re
from collections.abc import Iterable, Sequence
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

UNWRAPPED_WIDTH = 10_000


def printable(text: str) -> str:
    """Control characters shown as escapes, so that they cannot drive the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", lambda match: ascii(match[0])[1:-1], text)


def console() -> Console:
    screen = Console(markup=False, highlight=False, emoji=False)
    if not screen.is_terminal:
        screen.width = UNWRAPPED_WIDTH
    return screen


def say(text: str | Text = "", style: str | None = None) -> None:
    console().print(printable(text) if isinstance(text, str) else text, style=style, soft_wrap=True)


def print_json(records: Iterable[Any]) -> None:
    for record in records:
        print(json.dumps(_plain(record), ensure_ascii=False, default=str))


def print_table(columns: Sequence[str], rows: Iterable[Sequence[Any]], decimals: int = 2) -> None:
    rows = list(rows)
    table = Table(box=None, pad_edge=False, header_style="bold")
    for at, column in enumerate(columns):
        numeric = any(type(row[at]) in (int, float) for row in rows)
        table.add_column(Text(printable(column)), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(_cell(value, decimals))) for value in row))
    for line in console().render_lines(table, pad=False):
        text = Text.assemble(*((segment.text, segment.style or "") for segment in line))
        text.rstrip()
        say(text)


def print_records(records: Sequence[Any], as_json: bool, columns: Sequence[str] = ()) -> None:
    """Dataclass records, in a table of the given fields or of all."""
    if as_json:
        print_json(records)
    elif records:
        columns = columns or [field.name for field in dataclasses.fields(records[0])]
        print_table(columns, ([getattr(record, column) for column in columns] for record in records))


def _plain(value: Any) -> Any:
    if dataclasses.is_dataclass(value):
        value = vars(value)
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _cell(value: Any, decimals: int) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.{decimals}f}"
    if isinstance(value, list):
        return ", ".join(_cell(item, decimals) for item in value)
    if isinstance(value, dict) and {"key", "upos", "forms"} <= value.keys():  # a Word node
        return str(value["key"])
    return "-" if value is None else str(value)
