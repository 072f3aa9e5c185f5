"""Read CoNLL-U. A broken tree is refused; a breach of the annotation guidelines alone is not."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from conllu.exceptions import ParseException
from conllu.models import Token
from conllu.parser import DEFAULT_FIELD_PARSERS, DEFAULT_FIELDS, parse_line

from kgcomp.corpus.lines import numbered_lines
from kgcomp.corpus.sentence import Sentence
from kgcomp.errors import InputError

MAX_SENTENCE_LINES = 10_000
MAX_WORD_BYTES = 4_000  # Neo4j's index keys hold about 8 kB
SUFFIXES = (".conllu", ".conllu.gz")

# Only the numbers are parsed: every other column is kept as it was written.
_PARSERS = {column: DEFAULT_FIELD_PARSERS[column] for column in ("id", "head")}
# The universal part becomes an edge type, which must not be one of kgcomp's own.
_DEPREL = re.compile(r"(?!substitute\b)[a-z]{1,40}(:\S{1,80})?", re.IGNORECASE | re.ASCII)
_UPOS = re.compile(r"[^\s/]{1,40}")

Line = tuple[int, str]


class _Fault(Exception):
    """Takes the line number, what is wrong there and what to do."""


def is_treebank(path: Path) -> bool:
    return path.name.lower().endswith(SUFFIXES)


def read_treebank(path: Path, lines: Iterable[Line] | None = None) -> Iterator[Sentence]:
    """A file's sentences. Pass its `lines` if they have been read already."""
    try:
        yield from map(_sentence, _blocks(lines or numbered_lines(path)))
    except _Fault as fault:
        number, cause, remedy = fault.args
        raise InputError(f"{path}:{number}: {cause}.\n{remedy}.") from None


def _blocks(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """Each sentence's lines. Comments that stand alone go with the sentence after them."""
    block: list[Line] = []
    has_words = False
    for number, line in lines:
        if line.strip():
            block.append((number, line))
            has_words = has_words or not line.startswith("#")
            if len(block) > MAX_SENTENCE_LINES:
                _sentence_lines(block)  # a file of another kind has a more telling fault
                raise _Fault(
                    block[0][0],
                    f"this sentence has over {MAX_SENTENCE_LINES:,} lines",
                    "Put an empty line after each sentence",
                )
        elif has_words:
            yield block
            block, has_words = [], False
    if has_words:
        yield block


def _sentence(block: list[Line]) -> Sentence:
    words, comments, extra = _sentence_lines(block)
    if not words:
        raise _Fault(block[0][0], "this sentence has no words", "Add its word lines or remove it")
    columns = [[token[column] for _, token in words] for column in DEFAULT_FIELDS[1:]]
    columns += [[line for _, line in comments], [line for _, line, _ in extra]]
    sentence = Sentence(*columns)
    for number, _, (first, kind, last) in extra:
        if kind == "-" and last > len(words):
            raise _Fault(number, f"token {first}-{last} ends past word {len(words)}, the last", "Correct its ID column")
    _check_tree(sentence, [number for number, _ in words])
    return sentence


def _sentence_lines(
    block: list[Line],
) -> tuple[list[tuple[int, Token]], list[Line], list[tuple[int, str, tuple[int, str, int]]]]:
    """Sort a block's lines into words, comments, and multiword tokens or empty nodes."""
    words: list[tuple[int, Token]] = []
    comments, extra = [], []
    for number, line in block:
        if line.startswith("#"):
            comments.append((number, line.rstrip()))
            continue
        token = _token(number, line)
        if isinstance(token["id"], tuple):
            extra.append((number, line.strip(), token["id"]))
        else:
            _check_word(number, token, len(words) + 1)
            words.append((number, token))
    return words, comments, extra


def _token(number: int, line: str) -> Token:
    line = line.strip()
    if (count := line.count("\t") + 1) != len(DEFAULT_FIELDS):
        raise _Fault(
            number,
            f"CoNLL-U has 10 tab-separated columns, but this line has {count}: {line[:40]!r}",
            "Check that the file is CoNLL-U, with tabs, and is not cut short",
        )
    try:
        return parse_line(line, DEFAULT_FIELDS, _PARSERS)
    except ParseException as error:
        raise _Fault(number, str(error).rstrip(".")[:200], "Correct the ID or HEAD column") from None


def _check_word(number: int, token: Token, expected_id: int) -> None:
    if token["id"] != expected_id:
        raise _Fault(
            number,
            f"expected word {expected_id} but found ID {'_' if token['id'] is None else token['id']}",
            "Number each sentence's words from 1, and put an empty line after each sentence",
        )
    if token["head"] is None:
        raise _Fault(number, f"word {expected_id} has no head", "kgcomp needs parsed text: fill in HEAD and DEPREL")
    if token["head"] and not _DEPREL.fullmatch(token["deprel"]):
        raise _Fault(
            number,
            f"{token['deprel'][:40]!r} is not a usable relation name",
            "Put a UD relation, such as obj or nsubj:pass, in the DEPREL column",
        )
    if not _UPOS.fullmatch(token["upos"]):
        raise _Fault(
            number,
            f"{token['upos'][:40]!r} is not a part of speech",
            "Put a tag such as NOUN in the UPOS column",
        )
    for column in ("form", "lemma"):
        if not token[column]:
            raise _Fault(number, f"the {column.upper()} column is empty", "Write _ for a missing value")
        if len(token[column].encode()) > MAX_WORD_BYTES:
            raise _Fault(number, f"the {column.upper()} has over {MAX_WORD_BYTES:,} bytes", "Shorten or split it")


def _check_tree(sentence: Sentence, line_numbers: list[int]) -> None:
    def fault(word: int, cause: str) -> _Fault:
        return _Fault(
            line_numbers[word],
            f"word {word + 1} {cause}",
            "Correct the HEAD column, or check that the file is not cut short",
        )

    for word, head in enumerate(sentence.heads):
        if not 0 <= head <= len(sentence):
            raise fault(word, f"has head {head}, but its sentence has {len(sentence)} words")
    roots = [word for word, head in enumerate(sentence.heads) if not head]
    if len(roots) > 1:
        raise fault(roots[1], f"has head 0, but word {roots[0] + 1} is already the root")
    if unreached := set(range(len(sentence))) - set(sentence.top_down()):
        raise fault(min(unreached), "never reaches the root, because the heads form a cycle")
