"""Read the files that `--file` names, as people save them."""

import csv
import json
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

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
    return [(item["context"], item["offset"]) for _, item in marked_items(path)]


def marked_items(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, item in json_objects(path):
        context, offset = item.get("context"), item.get("offset")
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
        yield number, item


def _cells(line: str, separator: str, quoted: bool) -> list[str]:
    fits = len(line) <= csv.field_size_limit()
    cells = (
        next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        if quoted and fits
        else line.split(separator)
    )
    return [cell.strip() for cell in cells]


def read_pairs(path: Path) -> list[tuple[str, str]]:
    """The `source` and `text` of each line of a JSON Lines file."""
    pairs = []
    for number, item in json_objects(path):
        if not isinstance(item.get("source"), str) or not isinstance(item.get("text"), str):
            raise InputError(
                f"{path}:{number}: expected a JSON object with the texts `source` and `text`.\nWrite one to a line."
            )
        pairs.append((item["source"], item["text"]))
    return pairs


def json_objects(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each line that is not empty, with an empty object for one that holds something else."""
    for number, line in numbered_lines(path):
        if line.strip():
            try:
                item = json.loads(line)
            except (ValueError, RecursionError):
                item = None
            yield number, item if isinstance(item, dict) else {}
