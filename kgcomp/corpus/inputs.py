"""The kinds of English text that can be paraphrased, all turned into parsed passages."""

from collections.abc import Iterable
from pathlib import Path

from kgcomp.corpus.lines import check_text, numbered_lines
from kgcomp.corpus.parser import parse
from kgcomp.corpus.sentence import Passage, Sentence
from kgcomp.corpus.treebank import is_treebank, read_treebank
from kgcomp.errors import InputError
from kgcomp.progress import Progress

MAX_TEXT_CHARACTERS = 100_000

Texts = str | Path | Iterable[str] | Iterable[Sentence]


def read_texts(path: Path) -> list[str] | list[Sentence]:
    """A file's CoNLL-U sentences, known by its name or its first word line, or else its lines."""
    if is_treebank(path):
        return list(read_treebank(path))
    lines = list(numbered_lines(path))
    first = next((line for _, line in lines if line.strip() and not line.startswith("#")), "")
    if first.startswith("1") and first.count("\t") == 9:
        return list(read_treebank(path, lines))
    return [line for _, line in lines]


def passages(texts: Texts, progress: Progress) -> list[Passage]:
    items = [texts] if isinstance(texts, str) else read_texts(texts) if isinstance(texts, Path) else list(texts)
    raw = [_checked(item, number) for number, item in enumerate(items, 1) if not isinstance(item, Sentence)]
    parsed = iter(parse(raw, "en", progress))
    return [Passage.of(item) if isinstance(item, Sentence) else next(parsed) for item in items]


def _checked(text: object, number: int) -> str:
    if not isinstance(text, str):
        raise InputError(f"Text {number} is {text!r}, not a string.\nDrop missing values, or replace them with ''.")
    check_text(text, f"Text {number}")
    if len(text) > MAX_TEXT_CHARACTERS:
        raise InputError(f"Text {number} has over {MAX_TEXT_CHARACTERS:,} characters.\nSplit it into paragraphs.")
    return text
