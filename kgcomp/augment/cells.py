"""Lists and objects that a table holds as text: as JSON, or as pandas writes Python's and NumPy's."""

import ast
import json
import re
from collections.abc import Callable
from typing import Any

_NUMPY_ITEM = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|-?[0-9]+"""
_NUMPY_LIST = re.compile(rf"\[\s*(?:{_NUMPY_ITEM})(?:\s+(?:{_NUMPY_ITEM}))+\s*\]")

Encode = Callable[[Any], str]


def decoded(cell: Any) -> tuple[Any, Encode | None]:
    """A cell's value, and if it was written out, the function that writes another in the same way."""
    if not isinstance(cell, str) or cell[:1] + cell[-1:] not in ("[]", "{}"):
        return cell, None
    forms: list[tuple[Callable[[str], Any], Encode]] = [
        (json.loads, lambda value: json.dumps(value, ensure_ascii=False)),
        (_read_numpy, _write_numpy) if _NUMPY_LIST.fullmatch(cell) else (ast.literal_eval, repr),
    ]
    for read, write in forms:
        try:
            return read(cell), write
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
    return cell, None


def _read_numpy(cell: str) -> list[Any]:
    return list(map(ast.literal_eval, re.findall(_NUMPY_ITEM, cell)))


def _write_numpy(items: list[Any]) -> str:
    return f"[{' '.join(map(repr, items))}]"
