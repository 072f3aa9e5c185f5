"""What in a row's other fields marks parts of its text, and how those fields follow an edit."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from kgcomp.augment.cells import decoded
from kgcomp.augment.dataset import Entry, Variants
from kgcomp.augment.spans import Move, SpanNames, is_offset_name, map_spans, moved_fields, span_names
from kgcomp.augment.text_column import BIO_TAGS, Record, is_list, text_column, text_in
from kgcomp.corpus.sentence import Span
from kgcomp.edits import apply_edits
from kgcomp.results import Edit

ROWS_TO_LOOK_AT = 500
MIN_WHOLE_WORDS = 0.7  # of a field's spans; with fewer, its numbers count something else, such as tokens or seconds

_TAG_FIELD = re.compile("ner|tag|label|slot|entit|bio|iob", re.IGNORECASE)
_OTHER_TAG_FIELD = re.compile("pos|chunk|dep", re.IGNORECASE)
_INSIDE_WORD = re.compile(r"(?<=[A-Za-z0-9])[A-Za-z0-9]")


class Layout:
    def __init__(self, sample: Sequence[Record], column: str | None, source: str) -> None:
        sample = list(map(_values, sample))
        names = list(dict.fromkeys(name for record in sample for name in record))
        self.column = text_column(names, sample, column, source)
        taken = {str(name).lower() for name in names}
        # Rows are numbered from 0, and a source row is its own paraphrase 0.
        self.added = [
            next(free for n in range(1, len(taken) + 2) if (free := name + f"_{n}" * (n > 1)) not in taken)
            for name in ("source_row", "paraphrase")
        ]
        whole = defaultdict(list)
        for record in sample:
            text = text_in(record.get(self.column))
            for name, (start, end) in _spans(record, self._others(record), text):
                whole[name].append(_is_whole_words(text, start, end) or _is_whole_words(text, start, end + 1))
        self._not_characters = {name for name, found in whole.items() if sum(found) < MIN_WHOLE_WORDS * len(found)}

    def entry(self, where: str, record: Record) -> Entry:
        values = _values(record)
        text, fields = text_in(values.get(self.column)), self._character_fields(values)
        spans = [span for name, span in _spans(values, fields, text) if name != "tokens"]
        for tokens in _token_fields(values, text).values():
            counting = [name for name in self._others(values) if name not in fields]
            spans += [span for _, (first, last) in _spans(values, counting, text) for span in tokens[first : last + 1]]
        return Entry(where, text, (*spans, *_tagged(values, text)), record)

    def rows(self, number: int, entry: Entry, variants: Variants) -> Iterable[Record]:
        """For the entry and then each paraphrase, the fields that are new or changed."""
        for at, edits in enumerate([[], *variants]):
            yield (self._changes(entry, edits) if edits else {}) | dict(zip(self.added, (number, at), strict=True))

    def _changes(self, entry: Entry, edits: list[Edit]) -> Record:
        values, text = _values(entry.kept), str(entry.text)
        move = Move(text, apply_edits(text, edits), partial(_shifted, edits))
        changes: Record = {self.column: move.new_text}
        for name in self._character_fields(values):
            changes |= _moved(values, name, move)
        for name, spans in _token_fields(values, text).items():
            changes[name] = [move.new_text[slice(*move.span(*span))] for span in spans]
        encoders = {name: decoded(entry.kept[name])[1] for name in changes}
        return {name: encode(changes[name]) if encode else changes[name] for name, encode in encoders.items()}

    def _others(self, values: Record) -> list[Any]:
        return [*(name for name in values if name != self.column and not is_offset_name(name)), *span_names(values)]

    def _character_fields(self, values: Record) -> list[Any]:
        """Beside a list of tokens, numbers count tokens, and no edit changes how many there are."""
        is_string = isinstance(values.get(self.column), str)
        return [name for name in self._others(values) if is_string and name not in self._not_characters]


def _values(record: Record) -> Record:
    return {name: decoded(cell)[0] for name, cell in record.items()}


def _moved(values: Record, name: Any, move: Move) -> Record:
    if isinstance(name, SpanNames):
        return moved_fields(values, name, move)
    moved = map_spans(values[name], move)
    return {} if moved is values[name] else {name: moved}


def _spans(values: Record, names: list[Any], text: str) -> list[tuple[Any, Span]]:
    found = []

    def note(name: Any, start: int, end: int) -> Span:
        found.append((name, (start, end)))
        return start, end

    for name in names:
        _moved(values, name, Move(text, text, partial(note, name)))
    return found


def _tagged(values: Record, text: str) -> Iterator[Span]:
    """The tokens that a list of tags, or a string of them, puts in an entity."""
    for name, tags in values.items():
        tags = tags.split() if isinstance(tags, str) and BIO_TAGS.fullmatch(tags) else tags
        is_named_so = _TAG_FIELD.search(str(name)) or BIO_TAGS.fullmatch(text_in(tags))
        if is_list(tags) and is_named_so and not _OTHER_TAG_FIELD.search(str(name)):
            splits = [*_token_fields(values, text).values(), [word.span() for word in re.finditer(r"\S+", text)]]
            spans = next((spans for spans in splits if len(spans) == len(tags)), [])
            yield from (span for span, tag in zip(spans, tags, strict=False) if str(tag) not in ("O", "0"))


def _token_fields(values: Record, text: str) -> dict[Any, list[Span]]:
    """The lists of strings that spell the whole text out, each with its tokens' places."""
    fields = {}
    for name, tokens in values.items():
        if is_list(tokens) and "".join(text_in(tokens).split()) == "".join(text.split()) != "":
            spans, end = [], 0
            for token in tokens:
                spans.append((start := max(text.find(token, end), end), end := start + len(token)))
            fields[name] = spans
    return fields


def _is_whole_words(text: str, start: int, end: int) -> bool:
    is_cut = _INSIDE_WORD.match(text, start) or _INSIDE_WORD.match(text, end)
    return not is_cut and text[start:end] == text[start:end].strip()


def _shifted(edits: list[Edit], start: int, end: int) -> Span:
    first, last = (at + sum(len(e.new) - len(e.old) for e in edits if e.end <= at) for at in (start, end))
    return first, last
