"""Bring the token lines of CoNLL-U, CoNLL-U Plus and CoNLL-X to CoNLL-U's ten columns.

Columns that CoNLL-U lacks move into MISC, as `NAME=value`, so nothing is lost.
"""

import re

from conllu.parser import DEFAULT_FIELDS

CONLLU = tuple(name.upper() for name in DEFAULT_FIELDS)
SHORT_CONLLX = CONLLU[:8]
CONLLX = (*SHORT_CONLLX, "PHEAD", "PDEPREL")
DECLARATION = re.compile(r"#\s*global\.columns\s*=(.*)", re.IGNORECASE)

_OLD_NAMES = {"UPOSTAG": "UPOS", "CPOSTAG": "UPOS", "XPOSTAG": "XPOS", "POSTAG": "XPOS"}


class Fault(Exception):
    """Something wrong with a line of a treebank."""

    def __init__(self, line: int, cause: str, remedy: str) -> None:
        self.line, self.cause, self.remedy = line, cause, remedy


def declared_columns(number: int, declaration: str) -> tuple[str, ...]:
    """The columns that a CoNLL-U Plus file's `# global.columns` line names."""
    names = tuple(_OLD_NAMES.get(name, name) for name in declaration.upper().split())
    if missing := [name for name in ("FORM", "HEAD", "DEPREL") if name not in names]:
        raise Fault(number, f"the file declares no {missing[0]} column", "Add FORM, HEAD and DEPREL to it")
    return names


def cells_of(number: int, line: str, columns: tuple[str, ...], next_word: int) -> list[str]:
    """A token line's ten values, with `_` for any that it leaves out."""
    cells = line.rstrip(" \t").split("\t")
    if len(cells) != len(columns):
        raise Fault(
            number,
            f"expected {len(columns)} tab-separated columns, but this line has {len(cells)}: {line[:40]!r}",
            "Check that the file is CoNLL-U, with tabs, and is not cut short",
        )
    if " " in line or "\t\t" in line:
        cells = [cell.strip(" ") or "_" * (name != "FORM") for name, cell in zip(columns, cells, strict=True)]
    if columns is CONLLU:
        if not cells[8].isdigit():  # a bare number is no enhanced dependency, but CoNLL-X's projective head
            return cells
        columns = CONLLX
    named = {"ID": str(next_word)} | dict(zip(columns, cells, strict=True))
    row = [named.pop(name, "_") for name in CONLLU]
    if others := [f"{name}={value}" for name, value in named.items() if value not in ("_", "*")]:
        row[-1] = "|".join(others if row[-1] == "_" else [row[-1], *others])
    return row
