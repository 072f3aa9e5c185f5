"""Which field of a table's rows holds the text, and what in the other fields must follow it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from kgcomp.augment.dataset import Entry, Variants
from kgcomp.augment.spans import Move, is_offset_name, map_spans, moved_fields, span_names
from kgcomp.corpus.sentence import Span
from kgcomp.errors import InputError
from kgcomp.paraphrase.splice import apply_edits
from kgcomp.results import Edit

ROWS_TO_LOOK_AT = 500
TEXT_NAMES = ("text", "sentence", "review", "utterance", "tweet", "content", "comment", "message", "body", "tokens")
MIN_WHOLE_WORDS = 0.7  # of a field's spans; with fewer, its numbers are something else, such as seconds

_TAG_FIELD = re.compile("ner|tag|label|slot|entit|bio|iob", re.IGNORECASE)
_OTHER_TAG_FIELD = re.compile("pos|chunk|dep", re.IGNORECASE)
_BIO_TAGS = re.compile(r"((O|[BIELSU]-\S+)(\s+|$))+")
_INSIDE_WORD = re.compile(r"(?<=[A-Za-z0-9])[A-Za-z0-9]")

Record = dict[Any, Any]


class Layout:
    def __init__(self, sample: Sequence[Record], column: str | None, source: str) -> None:
        names = list(dict.fromkeys(name for record in sample for name in record))
        self.column = find_column(names, column, source) if column is not None else _text_column(names, sample, source)
        if not any(map(_text_of, (record.get(self.column) for record in sample))) and column is not None:
            raise InputError(f"{source}: the column {column!r} starts with no text.\nName the column of texts.")
        taken = {str(name).lower() for name in names}
        # Rows are numbered from 0, and a source row is its own paraphrase 0.
        self.added = [
            next(free for n in range(1, len(taken) + 2) if (free := name + f"_{n}" * (n > 1)) not in taken)
            for name in ("source_row", "paraphrase")
        ]
        self._ignored: set[Any] = set()
        whole = defaultdict(list)
        for record in sample:
            text = _text_of(record.get(self.column))
            for name, (start, end) in self._spans(record, text):
                is_cut = _INSIDE_WORD.match(text, start) or _INSIDE_WORD.match(text, end)
                whole[name].append(not is_cut and text[start:end] == text[start:end].strip())
        self._ignored = {name for name, found in whole.items() if sum(found) < MIN_WHOLE_WORDS * len(found)}

    def entry(self, where: str, record: Record) -> Entry:
        text = _text_of(record.get(self.column))
        spans = [span for name, span in self._spans(record, text) if name != "tokens"]
        return Entry(where, text, (*spans, *self._tagged(record, text)), record)

    def rows(self, number: int, entry: Entry, variants: Variants) -> Iterable[Record]:
        """For the entry and then each paraphrase, the fields that are new or changed."""
        for at, edits in enumerate([[], *variants]):
            yield (self._changes(entry, edits) if edits else {}) | dict(zip(self.added, (number, at), strict=True))

    def _changes(self, entry: Entry, edits: list[Edit]) -> Record:
        record, text = entry.kept, str(entry.text)
        new_text, move = apply_edits(text, edits), partial(_shifted, edits)
        changes = {self.column: new_text}
        for name in self._span_fields(record):
            changes |= self._moved(record, name, text, move, new_text)
        for name, spans in _token_fields(record, text).items():
            if name == self.column or len("".join(text.split())) == sum(end - start for start, end in spans):
                changes[name] = [new_text[slice(*move(*span))] for span in spans]
        return changes

    def _span_fields(self, record: Record) -> list[Any]:
        """Beside a list of tokens, numbers count tokens, and no edit changes how many there are."""
        if not isinstance(record.get(self.column), str):
            return []
        names = [*(name for name in record if not is_offset_name(name)), *span_names(record)]
        return [name for name in names if name != self.column and name not in self._ignored]

    def _moved(self, record: Record, name: Any, text: str, move: Move, new_text: str) -> Record:
        if name not in record:
            return moved_fields({key: record[key] for key in name}, name, text, move, new_text)
        moved = map_spans(record[name], text, move, new_text)
        return {} if moved is record[name] else {name: moved}

    def _spans(self, record: Record, text: str) -> list[tuple[Any, Span]]:
        found = []

        def note(name: Any, start: int, end: int) -> Span:
            found.append((name, (start, end)))
            return start, end

        for name in self._span_fields(record):
            self._moved(record, name, text, partial(note, name), text)
        return found

    def _tagged(self, record: Record, text: str) -> list[Span]:
        """The tokens that a list of tags, or a string of them, puts in an entity."""
        tagged = []
        for name, tags in record.items():
            if _TAG_FIELD.search(str(name)) and not _OTHER_TAG_FIELD.search(str(name)):
                tags = tags.split() if isinstance(tags, str) and _BIO_TAGS.fullmatch(tags) else tags
                if _is_list(tags):
                    splits = [
                        *_token_fields(record, text).values(),
                        [word.span() for word in re.finditer(r"\S+", text)],
                    ]
                    spans = next((spans for spans in splits if len(spans) == len(tags)), [])
                    tagged += [span for span, tag in zip(spans, tags, strict=False) if str(tag) not in ("O", "0")]
        return tagged


def find_column(names: Sequence[Any], wanted: str, source: str) -> Any:
    alike = [name for name in names if str(name).strip().lower() == str(wanted).strip().lower()]
    if not alike:
        raise InputError(f"{source} has no column {wanted!r}.\nUse one of: {_listed(names)}.")
    return wanted if wanted in alike else alike[0]


def _text_column(names: Sequence[Any], sample: Sequence[Record], source: str) -> Any:
    texts = {name: [text for record in sample if (text := _text_of(record.get(name)))] for name in names}
    prose = [name for name, found in texts.items() if sum(map(_is_prose, found)) > len(found) / 2]
    plainly_named = [name for name in names if str(name).strip().lower() == "text" and texts[name]]
    for among in (plainly_named, prose, [] if prose else names):
        for known in TEXT_NAMES:
            if named := [name for name in among if str(name).strip().lower() == known]:
                return named[0]
    if len(prose) != 1:
        raise InputError(
            f"{source}: cannot tell which column holds the texts.\n"
            f"Pass --column with one of: {_listed(prose or names)}."
        )
    if _is_prose(str(prose[0])) and len(str(prose[0]).split()) > 3:
        raise InputError(
            f"{source} seems to have no header: its first row holds {str(prose[0])[:50]!r}.\n"
            "Add a row that names the columns, or pass that name as --column."
        )
    return prose[0]


def _is_prose(text: str) -> bool:
    return text[:1] not in "[{" and not _BIO_TAGS.fullmatch(text) and (len(text.split()) > 2 or not text[:9].isascii())


def _text_of(value: Any) -> str:
    """A list of tokens is read with spaces between them. A missing value or a number is no text."""
    if _is_list(value) and all(isinstance(token, str) for token in value):
        return " ".join(value)
    return value if isinstance(value, str) else ""


def _token_fields(record: Record, text: str) -> dict[Any, list[Span]]:
    """The lists of strings that spell the text out, each with its tokens' places."""
    fields = {}
    for name, tokens in record.items():
        if _is_list(tokens) and _text_of(tokens):
            spans, end = [], 0
            for token in tokens:
                if (start := text.find(token, end)) < 0 or text[end:start].strip():
                    break
                spans.append((start, end := start + len(token)))
            else:
                fields[name] = spans
    return fields


def _shifted(edits: list[Edit], start: int, end: int) -> Span:
    first, last = (at + sum(len(e.new) - len(e.old) for e in edits if e.end <= at) for at in (start, end))
    return first, last


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple) or getattr(value, "ndim", 0) == 1


def _listed(names: Sequence[Any]) -> str:
    return ", ".join(str(name)[:40] for name in names[:30])
