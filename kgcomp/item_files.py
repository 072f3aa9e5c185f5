"""Read the files that `--file` names, as people save them."""

import csv
import json
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from kgcomp.corpus.lines import check_text, numbered_lines
from kgcomp.errors import InputError

SEPARATORS = "\t,;|"
HEADER_WITHIN_LINES = 20


def read_columns(path: Path, names: Sequence[str], optional: Sequence[str] = ()) -> list[list[str]]:
    """The named columns of each row. The header may follow a title; empty rows and other columns are ignored.

    Tab-separated files have no quoting, since `"` is a word. Other separators follow CSV's rules.
    """
    lines = numbered_lines(path)
    headers = (
        (separator, header, quoted)
        for _, line in islice(lines, HEADER_WITHIN_LINES)
        for separator in SEPARATORS
        for quoted in (separator != "\t", True)
        if set(names) <= set(header := [cell.lower() for cell in _cells(line, separator, quoted)])
    )
    if not (found := next(headers, None)):
        raise InputError(
            f"{path}: found no header line with the columns {', '.join(names)}.\n"
            "Start the file with those names, separated by tabs."
        )
    separator, header, quoted = found
    places = [header.index(name) if name in header else len(header) for name in (*names, *optional)]
    rows = []
    for number, line in lines:
        cells = _cells(line, separator, quoted)
        if not any(cells):
            continue
        if any(cells[len(header) :]):
            raise InputError(
                f"{path}:{number}: this row has more cells than the header.\nRemove the stray separator, or use tabs."
            )
        row = [cells[place] if place < len(cells) else "" for place in places]
        if "" in row[: len(names)]:
            raise InputError(
                f"{path}:{number}: this row has no {names[row.index('')]}.\nFill it in, or remove the row."
            )
        rows.append(row)
    return rows


def read_marked_words(path: Path) -> list[tuple[str, int]]:
    """The `context` and `offset` of each line of a JSON Lines file."""
    items = []
    for number, line in numbered_lines(path):
        if not line.strip():
            continue
        try:
            item = json.loads(line)
            context, offset = item["context"], item["offset"]
        except (ValueError, LookupError, TypeError, RecursionError):
            context = offset = None
        if not isinstance(context, str) or type(offset) is not int:
            raise InputError(
                f"{path}:{number}: expected a JSON object with a text `context` and a whole-number `offset`.\n"
                'Write one to a line, such as {"context": "A big house.", "offset": 2}.'
            )
        check_text(context, f"{path}:{number}")
        if not 0 <= offset < len(context):
            raise InputError(
                f"{path}:{number}: offset {offset} lies outside the context's {len(context)} characters.\n"
                "Count characters from 0 to the start of the word."
            )
        items.append((context, offset))
    return items


def _cells(line: str, separator: str, quoted: bool) -> list[str]:
    fits = len(line) <= csv.field_size_limit()
    cells = (
        next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        if quoted and fits
        else line.split(separator)
    )
    return [cell.strip() for cell in cells]
