"""The kinds of text that can be paraphrased, all turned into parsed passages."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeGuard

from kgcomp.corpus.documents import Document, passage_of
from kgcomp.corpus.lines import check_text
from kgcomp.corpus.parser import MAX_SENTENCE_TOKENS, longest, parse
from kgcomp.corpus.prose import open_lines
from kgcomp.corpus.sentence import Passage, Sentence
from kgcomp.corpus.treebank import read_treebank
from kgcomp.errors import InputError, one_line
from kgcomp.progress import SILENT, Progress

MAX_TEXT_CHARACTERS = 100_000

Text = str | Sentence | Document
Texts = Text | Path | Iterable[Text]


def read_texts(path: Path) -> list[str] | list[Sentence]:
    """A treebank's sentences, or any other file's lines."""
    lines, is_treebank = open_lines(path)
    return list(read_treebank(path, lines)) if is_treebank else [line for _, line in lines]


def passages(texts: Texts, language: str, progress: Progress) -> list[Passage]:
    if (hasattr(texts, "columns") and not isinstance(texts, Sentence)) or isinstance(texts, Mapping):
        raise InputError("Those are columns, not texts.\nPass one of them, such as frame['text'], or use `augment`.")
    items = read_texts(texts) if isinstance(texts, Path) else texts if _is_several(texts) else [texts]
    return passages_at([(item, f"Text {number}") for number, item in enumerate(items, 1)], language, progress)


def passages_at(texts: Sequence[tuple[object, str]], language: str, progress: Progress = SILENT) -> list[Passage]:
    """Each text comes with how an error names its place."""
    given = [_already_parsed(text, language, where) for text, where in texts]
    raw = [_checked(text, language, where) for (text, where), found in zip(texts, given, strict=True) if not found]
    parsed = iter(parse(raw, language, progress))
    return [found or next(parsed) for found in given]


def check_size(text: str, where: str) -> None:
    """The checks that need no parser."""
    check_text(text, where)
    if len(text) > MAX_TEXT_CHARACTERS:
        raise InputError(f"{where} has over {MAX_TEXT_CHARACTERS:,} characters.\nSplit it into paragraphs.")


def _is_several(texts: object) -> TypeGuard[Iterable[object]]:
    return isinstance(texts, Iterable) and not isinstance(texts, str)


def _already_parsed(text: object, language: str, where: str) -> Passage | None:
    if isinstance(text, Sentence):
        return Passage.of(text, language)
    return passage_of(text, language, where) if not isinstance(text, str) and isinstance(text, Document) else None


def _checked(text: object, language: str, where: str) -> str:
    if not isinstance(text, str):
        raise InputError(
            f"{where} is {one_line(repr(text), 40)}, not a string.\n"
            "Give strings or whole Stanza documents. Drop missing values, or replace them with ''."
        )
    check_size(text, where)
    if longest(text, language)[0] > MAX_SENTENCE_TOKENS:
        raise InputError(
            f"{where} has a sentence of over {MAX_SENTENCE_TOKENS:,} words.\n"
            "Break it up with full stops, or into separate texts."
        )
    return text
