"""Find the spans in a row's other fields, in the shapes that annotation tools write, and move them."""

import re
from collections.abc import Callable
from numbers import Real
from typing import Any, NamedTuple

from kgcomp.corpus.sentence import Span

MAX_DEPTH = 8
_START = re.compile("start|begin|from|offset", re.IGNORECASE)
_OFFSET = re.compile(r"start|begin|(?<![a-z])end|(?-i:End)", re.IGNORECASE)


class Move(NamedTuple):
    """How a text changes, and what that does to a span of it."""

    text: str
    new_text: str
    span: Callable[[int, int], Span]


class SpanNames(NamedTuple):
    """The fields that hold a span: its start, with its end or its length or neither."""

    start: str
    end: str | None
    length: str | None


def map_spans(value: Any, move: Move, depth: int = 0) -> Any:
    """A copy in which each span has moved; the value itself if none did.

    A span is a list such as `[4, 7, "LABEL"]` or `["LABEL", 4, 7]`, or fields as `span_names` finds them.
    """
    items = value.tolist() if getattr(value, "ndim", None) else value
    if isinstance(items, dict) and depth < MAX_DEPTH:
        fields = items | {key: map_spans(items[key], move, depth + 1) for key in items if not is_offset_name(key)}
        for names in span_names(items):
            fields |= moved_fields(items, names, move) | _quotation(items, names, move)
        return value if all(fields[key] is items[key] for key in items) else fields
    if not isinstance(items, list | tuple) or depth >= MAX_DEPTH:
        return value
    at = int(len(items) == 3 and isinstance(items[0], str))
    is_span = 2 <= len(items) <= 5 and all(isinstance(label, str) for label in items[at + 2 : at + 3])
    if is_span and not isinstance(items[at], str) and (ends := _moved(items[at], items[at + 1], move)):
        return type(items)([*items[:at], *ends, *items[at + 2 :]])
    listed = type(items)(map_spans(item, move, depth + 1) for item in items)
    return value if all(new is old for new, old in zip(listed, items, strict=True)) else listed


def is_offset_name(name: Any) -> bool:
    """Two numbers under such a name are two starts or two ends, not one span."""
    return bool(_OFFSET.search(str(name)))


def span_names(fields: dict[Any, Any]) -> list[SpanNames]:
    """Such as `start` and `end`, `from` and `to`, `offset` and `length`, or SQuAD's `answer_start` alone."""
    lowered, found = {key.lower(): key for key in fields if isinstance(key, str)}, []
    for name, key in lowered.items():
        if _START.search(name) and not re.search("(?<![a-z])end", name):
            ends, lengths = (
                [_START.sub(w, name, count=1) for w in words] for words in (("end", "to"), ("length", "len"))
            )
            end, length = (next((lowered[n] for n in names if n in lowered), None) for names in (ends, lengths))
            if end or length or name in ("offset", "answer_start"):
                found.append(SpanNames(key, end, None if end else length))
    return found


def moved_fields(fields: dict[Any, Any], names: SpanNames, move: Move) -> dict[str, Any]:
    """The new values of fields that hold one span, or parallel lists of them; nothing if they stay."""
    old = _spans_of(fields, names, move.text)
    new = [_moved(start, end, move) or (start, end) for start, end in old]
    if all(a[0] is b[0] and a[1] is b[1] for a, b in zip(old, new, strict=True)):
        return {}
    columns = zip((names.start, names.end), zip(*new, strict=True), strict=True)
    return {name: values[0] if old[0][0] is fields[names.start] else list(values) for name, values in columns if name}


def _spans_of(fields: dict[Any, Any], names: SpanNames, text: str) -> list[tuple[Any, Any]]:
    starts = _as_list(fields[names.start])
    if names.end:
        ends = _as_list(fields[names.end])
    elif names.length:
        ends = [_offset(a) + _offset(b) for a, b in zip(starts, _as_list(fields[names.length]), strict=False)]
    elif names.start.lower() == "offset":
        ends = [_offset(start) + 1 for start in starts]
    else:  # an answer, unless it is in another text than this one
        answers = zip(map(_offset, starts), _as_list(fields.get("text")), strict=False)
        ends = [at + len(answer) for at, answer in answers if isinstance(answer, str) and text.startswith(answer, at)]
    return list(zip(starts, ends, strict=True)) if len(starts) == len(ends) else []


def _quotation(fields: dict[Any, Any], names: SpanNames, move: Move) -> dict[str, str]:
    """A token's own copy of its text, if an edit changed that."""
    start, end = _offset(fields[names.start]), _offset(fields.get(names.end))
    if not isinstance(fields.get("text"), str) or not 0 <= start < end or fields["text"] != move.text[start:end]:
        return {}
    new = move.new_text[slice(*move.span(start, end))]
    return {} if new == fields["text"] else {"text": new}


def _moved(start: Any, end: Any, move: Move) -> tuple[Any, Any] | None:
    """The two ends in their own types, if they are a span that moves."""
    first, last = _offset(start), _offset(end)
    if not 0 <= first <= last <= len(move.text) or (new := move.span(first, last)) == (first, last):
        return None
    return type(start)(new[0]), type(end)(new[1])


def _offset(value: Any) -> int:
    """-1 for anything but a whole number, which a table may hold as text or as a float."""
    if isinstance(value, str):
        return int(float(value)) if re.fullmatch(r" ?[0-9]{1,9}(\.0)?", value) else -1
    return int(float(value)) if isinstance(value, Real) and not isinstance(value, bool) and value % 1 == 0 else -1


def _as_list(value: Any) -> list[Any]:
    if getattr(value, "ndim", None):
        return list(value.tolist())
    return list(value) if isinstance(value, list | tuple) else [value]
