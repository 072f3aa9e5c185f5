"""The kinds of text that can be paraphrased, all turned into parsed passages."""

from collections.abc import Iterable
from pathlib import Path

from kgcomp.corpus.lines import check_text
from kgcomp.corpus.parser import MAX_SENTENCE_TOKENS, longest, parse
from kgcomp.corpus.prose import open_lines
from kgcomp.corpus.sentence import Passage, Sentence
from kgcomp.corpus.treebank import read_treebank
from kgcomp.errors import InputError
from kgcomp.progress import Progress

MAX_TEXT_CHARACTERS = 100_000

Texts = str | Path | Iterable[str] | Iterable[Sentence]


def read_texts(path: Path) -> list[str] | list[Sentence]:
    """A treebank's sentences, or any other file's lines."""
    lines, is_treebank = open_lines(path)
    return list(read_treebank(path, lines)) if is_treebank else [line for _, line in lines]


def passages(texts: Texts, language: str, progress: Progress) -> list[Passage]:
    items = [texts] if isinstance(texts, str) else read_texts(texts) if isinstance(texts, Path) else list(texts)
    raw = [(number, item) for number, item in enumerate(items, 1) if not isinstance(item, Sentence)]
    parsed = iter(parse([checked(item, language, f"Text {number}") for number, item in raw], language, progress))
    return [Passage.of(item, language) if isinstance(item, Sentence) else next(parsed) for item in items]


def check_size(text: str, where: str) -> None:
    """The checks that need no parser."""
    check_text(text, where)
    if len(text) > MAX_TEXT_CHARACTERS:
        raise InputError(f"{where} has over {MAX_TEXT_CHARACTERS:,} characters.\nSplit it into paragraphs.")


def checked(text: object, language: str, where: str) -> str:
    if not isinstance(text, str):
        raise InputError(f"{where} is {text!r}, not a string.\nDrop missing values, or replace them with ''.")
    check_size(text, where)
    if longest(text, language)[0] > MAX_SENTENCE_TOKENS:
        raise InputError(
            f"{where} has a sentence of over {MAX_SENTENCE_TOKENS:,} words.\n"
            "Break it up with full stops, or into separate texts."
        )
    return text
