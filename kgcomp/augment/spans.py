"""Find the character spans in a row's other fields, in the shapes that annotation tools write, and move them."""

import ast
import json
import re
from collections.abc import Callable
from numbers import Real
from typing import Any

from kgcomp.corpus.sentence import Span

MAX_DEPTH = 8
_START = re.compile("start|begin", re.IGNORECASE)
_OFFSET = re.compile(r"start|begin|(?<![a-z])end|(?-i:End)", re.IGNORECASE)

Move = Callable[[int, int], Span]


def map_spans(value: Any, text: str, move: Move, new_text: str, depth: int = 0) -> Any:
    """A copy in which each span of `text` has been through `move`; the value itself if none changed.

    A span is `{"start": 4, "end": 7}` under any such pair of names, `[4, 7, "LABEL"]`, or SQuAD's `answer_start`
    with its `text`. They may be nested, in parallel lists, or written out in a string.
    """
    if isinstance(value, str):
        return _in_string(value, text, move, new_text, depth) if depth == 0 and value[:1] in ("[", "{") else value
    items = value.tolist() if hasattr(value, "tolist") and getattr(value, "ndim", 0) else value
    moved: Any = items
    if isinstance(items, dict) and depth < MAX_DEPTH:
        inner = (key for key in items if not is_offset_name(key))
        moved = items | {key: map_spans(items[key], text, move, new_text, depth + 1) for key in inner}
        for names in span_names(items):
            moved |= moved_fields(items, names, text, move, new_text)
        moved |= _answers(items, text, move)
        same = all(moved[key] is items[key] for key in items)
    elif isinstance(items, list | tuple) and depth < MAX_DEPTH:
        is_span = 2 <= len(items) <= 5 and all(isinstance(label, str) for label in items[2:3])
        if is_span and (ends := _moved(items[0], items[1], text, move)):
            return type(items)([*ends, *items[2:]])
        moved = type(items)(map_spans(item, text, move, new_text, depth + 1) for item in items)
        same = all(new is old for new, old in zip(moved, items, strict=True))
    else:
        return value
    return value if same else moved


def is_offset_name(name: Any) -> bool:
    """Two numbers under such a name are two starts or two ends, not one span."""
    return bool(_OFFSET.search(str(name)))


def span_names(fields: dict[Any, Any]) -> list[tuple[str, str]]:
    """Such as `start` and `end`, or `startOffset` and `endOffset`."""
    lowered = {key.lower(): key for key in fields if isinstance(key, str)}
    ends = ((key, _START.sub("end", name)) for name, key in lowered.items() if _START.search(name))
    return [(start, lowered[end]) for start, end in ends if end in lowered]


def moved_fields(
    fields: dict[Any, Any], names: tuple[str, str], text: str, move: Move, new_text: str
) -> dict[str, Any]:
    """The new values of a pair of fields that hold one span, or parallel lists of them; nothing if they stay."""
    starts, ends = (_as_list(fields[name]) for name in names)
    old = list(zip(starts, ends, strict=False))
    new = [_moved(start, end, text, move) or (start, end) for start, end in old]
    if len(starts) != len(ends) or all(a[0] is b[0] and a[1] is b[1] for a, b in zip(old, new, strict=True)):
        return {}
    if starts[0] is not fields[names[0]]:
        return dict(zip(names, map(list, zip(*new, strict=True)), strict=True))
    quoted = text[slice(*map(_offset, old[0]))]
    own_text = isinstance(fields.get("text"), str) and fields["text"] == quoted
    return dict(zip(names, new[0], strict=True)) | (
        {"text": new_text[slice(*map(_offset, new[0]))]} if own_text else {}
    )


def _answers(fields: dict[Any, Any], text: str, move: Move) -> dict[str, Any]:
    starts, answers = _as_list(fields.get("answer_start")), _as_list(fields.get("text"))
    found = [
        move(start, start + len(answer))[0]
        for start, answer in zip(starts, answers, strict=False)
        if isinstance(start, int) and isinstance(answer, str) and start >= 0 and text.startswith(answer, start)
    ]
    if len(found) != len(starts) or found == starts:
        return {}
    return {"answer_start": found[0] if starts[0] is fields["answer_start"] else found}


def _moved(start: Any, end: Any, text: str, move: Move) -> tuple[Any, Any] | None:
    """The two ends in their own types, if they are a span that moves."""
    first, last = _offset(start), _offset(end)
    if not 0 <= first < last <= len(text) or (new := move(first, last)) == (first, last):
        return None
    return type(start)(new[0]), type(end)(new[1])


def _offset(value: Any) -> int:
    """-1 for anything but a whole number, which a table may hold as text or as a float."""
    if isinstance(value, str):
        return int(float(value)) if re.fullmatch(r" ?[0-9]{1,9}(\.0)?", value) else -1
    return int(float(value)) if isinstance(value, Real) and not isinstance(value, bool) and value % 1 == 0 else -1


def _as_list(value: Any) -> list[Any]:
    if getattr(value, "ndim", 0):
        return list(value.tolist())
    return list(value) if isinstance(value, list | tuple) else [value]


def _in_string(written: str, text: str, move: Move, new_text: str, depth: int) -> str:
    """JSON, or the Python literal that pandas writes to a CSV file."""
    forms: list[tuple[Callable[[str], Any], Callable[[Any], str]]] = [
        (json.loads, lambda value: json.dumps(value, ensure_ascii=False)),
        (ast.literal_eval, repr),
    ]
    for read, write in forms:
        try:
            value = read(written)
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
        moved = map_spans(value, text, move, new_text, depth + 1)
        return written if moved is value else write(moved)
    return written
