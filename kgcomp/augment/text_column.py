"""Tell which field of a table's rows holds the texts."""

import re
from collections.abc import Sequence
from typing import Any

from kgcomp.errors import InputError

TEXT_NAMES = ("text", "sentence", "review", "utterance", "tweet", "content", "comment", "message", "body", "tokens")
BIO_TAGS = re.compile(r"((O|[BIELSU]-\S+)(\s+|$))+")

Record = dict[Any, Any]


def text_column(names: Sequence[Any], sample: Sequence[Record], asked: str | None, source: str) -> Any:
    texts = {name: [text for record in sample if (text := text_in(record.get(name)))] for name in names}
    tags = [found for found in texts.values() if len(set(found)) > 1 and all(map(BIO_TAGS.fullmatch, found))]
    if any(" " not in "".join(found) for found in tags) and all(" " not in "".join(texts[n]) for n in names[1:]):
        raise InputError(
            f"{source} has one token to a row.\nSave it as a .bio file, with an empty line after each sentence."
        )
    if asked is None:
        return _likeliest(texts, source)
    column = find_column(names, asked, source)
    if not texts[column] and any(isinstance(record.get(column), dict | int) for record in sample):
        raise InputError(f"{source}: the column {asked!r} holds no text of its own.\nName a top-level column of texts.")
    return column


def find_column(names: Sequence[Any], wanted: str, source: str) -> Any:
    alike = [name for name in names if _plain(name) == _plain(wanted)]
    if not alike:
        raise InputError(f"{source} has no column {wanted!r}.\nUse one of: {_listed(names)}.")
    return wanted if wanted in alike else alike[0]


def text_in(value: Any) -> str:
    """A list of tokens is read with spaces between them. A missing value or a number is no text."""
    if is_list(value) and all(isinstance(token, str) for token in value):
        return " ".join(value)
    return value if isinstance(value, str) else ""


def is_list(value: Any) -> bool:
    return isinstance(value, list | tuple) or getattr(value, "ndim", 0) == 1


def _likeliest(texts: dict[Any, list[str]], source: str) -> Any:
    prose = [name for name, found in texts.items() if sum(map(_is_prose, found)) > len(found) / 2]
    plainly_named = [name for name, found in texts.items() if _plain(name) == "text" and found]
    for among in (plainly_named, prose, [] if prose else list(texts)):
        for known in TEXT_NAMES:
            if named := [name for name in among if _plain(name) == known]:
                return named[0]
    if not (worded := prose or [name for name, found in texts.items() if found]):
        raise InputError(f"{source} has no column of texts.\nPut each text in a top-level column called text.")
    if len(prose) != 1:
        raise InputError(
            f"{source}: cannot tell which column holds the texts.\nPass --column with one of: {_listed(worded)}."
        )
    names = [name for name in texts if isinstance(name, str)]
    if len(str(prose[0]).split()) > 3 or any(name.isdigit() or name in texts[name] for name in names):
        raise InputError(
            f"{source} seems to have no header: its first row holds {str(prose[0])[:50]!r}.\n"
            "Add a row that names the columns, or pass that name as --column."
        )
    return prose[0]


def _is_prose(text: str) -> bool:
    return not BIO_TAGS.fullmatch(text) and (len(text.split()) > 2 or not text[:9].isascii())


def _plain(name: Any) -> str:
    return str(name).strip().lower()


def _listed(names: Sequence[Any]) -> str:
    return ", ".join(str(name)[:40] for name in names[:30])
