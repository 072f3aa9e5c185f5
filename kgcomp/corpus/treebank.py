"""Read a treebank. A broken tree is refused; a breach of the annotation guidelines alone is not."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from conllu.exceptions import ParseException
from conllu.parser import parse_id_value

from kgcomp.corpus.columns import CONLLU, DECLARATION, SHORT_CONLLX, Fault, cells_of, declared_columns
from kgcomp.corpus.lines import Line, numbered_lines
from kgcomp.corpus.sentence import Sentence, top_down
from kgcomp.errors import InputError

MAX_SENTENCE_LINES = 10_000
MAX_WORD_BYTES = 4_000  # Neo4j's index keys hold about 8 kB

_FILE_NAME = re.compile(r".*\.(conll[ux]?|conllup|cupt)(\.gz)?", re.IGNORECASE | re.DOTALL)
_CONLLX_FILE_NAME = re.compile(r".*\.conllx?(\.gz)?", re.IGNORECASE | re.DOTALL)
# A relation's name becomes an edge type, which must not be one of kgcomp's own.
_OWN_TYPES = (
    "substitute|similar_to|form_of|in_corpus|followed_by|rooted_at|governed_by|has_(example|vector|meaning|lymphocyte)"
)
_DEPREL = re.compile(rf"(?!({_OWN_TYPES}|_)(:|$))((?![:`()])[!-~]){{1,40}}(:\S{{1,80}})?", re.IGNORECASE)
_UPOS = re.compile(r"[^\s/]{1,40}")
_NUMBER = re.compile(r"[0-9]{1,9}")


def is_treebank(path: Path) -> bool:
    return bool(_FILE_NAME.fullmatch(path.name))


def read_treebank(path: Path, lines: Iterable[Line] | None = None) -> Iterator[Sentence]:
    """A file's sentences. Pass its `lines` if they have been read already."""
    for item in sentences_and_faults(path, lines or numbered_lines(path)):
        if isinstance(item, Fault):
            raise refusal(path, item)
        yield item


def sentences_and_faults(path: Path, lines: Iterable[Line]) -> Iterator[Sentence | Fault]:
    """For each block of lines, its sentence or its first fault."""
    is_conllx = bool(_CONLLX_FILE_NAME.fullmatch(path.name))
    columns: tuple[str, ...] | None = None
    for comments, tokens in _blocks(lines):
        if len(comments) > MAX_SENTENCE_LINES:
            yield Fault(comments[0][0], f"this sentence has over {MAX_SENTENCE_LINES:,} comment lines", "Remove some")
            continue
        for number, comment in comments:
            if declaration := DECLARATION.match(comment):
                try:
                    columns = declared_columns(number, declaration[1])
                except Fault as fault:
                    raise refusal(path, fault) from None
        columns = columns or (SHORT_CONLLX if is_conllx and tokens[0][1].rstrip().count("\t") == 7 else CONLLU)
        try:
            yield _sentence(comments, tokens, columns, many_roots=is_conllx)
        except Fault as fault:
            yield fault


def refusal(path: Path, fault: Fault, other_remedy: str = "") -> InputError:
    return InputError(f"{path}:{fault.line}: {fault.cause}.\n{fault.remedy}{other_remedy}.")


def _blocks(lines: Iterable[Line]) -> Iterator[tuple[list[Line], list[Line]]]:
    """Each sentence's comments and token lines. Comments that stand alone go with the sentence after them."""
    comments: list[Line] = []
    tokens: list[Line] = []
    overlong = False
    for line in lines:
        text = line[1]
        if not text.strip():
            overlong = False
            if tokens:
                yield comments, tokens
                comments, tokens = [], []
        elif not overlong:
            (comments if text[0] == "#" else tokens).append(line)
            if len(tokens) > MAX_SENTENCE_LINES or len(comments) > MAX_SENTENCE_LINES:
                yield comments, tokens
                comments, tokens, overlong = [], [], True
    if tokens:
        yield comments, tokens


def _sentence(comments: list[Line], tokens: list[Line], columns: tuple[str, ...], many_roots: bool) -> Sentence:
    words: list[list[str]] = []
    line_numbers, extra = [], []
    for number, line in tokens:
        cells = cells_of(number, line, columns, len(words) + 1)
        if cells[0] == str(len(words) + 1):
            _check_word(number, cells, len(line))
            words.append(cells)
            line_numbers.append(number)
        else:
            extra.append((number, cells, _last_word(number, cells[0], len(words) + 1)))
    if len(tokens) > MAX_SENTENCE_LINES:
        cause = f"this sentence has over {MAX_SENTENCE_LINES:,} lines"
        raise Fault(tokens[0][0], cause, "Put an empty line after each sentence")
    if not words:
        raise Fault(tokens[0][0], "this sentence has no words", "Add its word lines or remove it")
    for number, cells, last in extra:
        if last > len(words):
            raise Fault(number, f"token {cells[0]} ends past word {len(words)}, the last", "Correct its ID column")
    _, forms, lemmas, upos, xpos, feats, heads, deprels, deps, misc = map(list, zip(*words, strict=True))
    sentence = Sentence(
        *(forms, lemmas, upos, xpos, feats, list(map(int, heads)), deprels, deps, misc),
        [comment.rstrip() for _, comment in comments if not DECLARATION.match(comment)],
        ["\t".join(cells) for _, cells, _ in extra],
    )
    _check_tree(sentence, line_numbers, many_roots)
    return sentence


def _last_word(number: int, identifier: str, expected: int) -> int:
    """The last word that a multiword token covers, or 0 for an empty node. Any other ID is out of place."""
    try:
        parsed = parse_id_value(identifier[:40])
    except ParseException:
        parsed = None
    if not isinstance(parsed, tuple):
        raise Fault(
            number,
            f"expected word {expected} but found ID {identifier[:40]!r}",
            "Number each sentence's words from 1, and put an empty line after each sentence",
        )
    return int(parsed[2]) if parsed[1] == "-" else 0


def _check_word(number: int, cells: list[str], characters: int) -> None:
    if problem := _labels_problem(cells[3], cells[6], cells[7]):
        raise Fault(number, f"word {cells[0]} {problem[0]}", problem[1])
    if not cells[1]:
        raise Fault(number, "the FORM column is empty", "Write _ for a missing value")
    if 4 * characters > MAX_WORD_BYTES and max(len(cell.encode()) for cell in cells[1:3]) > MAX_WORD_BYTES:
        raise Fault(number, f"the FORM or LEMMA has over {MAX_WORD_BYTES:,} bytes", "Shorten or split it")


@lru_cache(maxsize=50_000)
def _labels_problem(upos: str, head: str, deprel: str) -> tuple[str, str] | None:
    if head == "_":
        return "has no head", "kgcomp needs parsed text: fill in HEAD and DEPREL, or import the plain text"
    if not _NUMBER.fullmatch(head):
        return f"has head {head[:40]!r}, which is not a word's number", "Correct the HEAD column"
    if int(head) and not _DEPREL.fullmatch(deprel):
        return (
            f"has {deprel[:40]!r}, which is not a usable relation name",
            "Put a relation, such as obj or nsubj:pass, in the DEPREL column",
        )
    if not _UPOS.fullmatch(upos):
        return f"has {upos[:40]!r}, which is not a part of speech", "Put a tag such as NOUN in the UPOS column"
    return None


def _check_tree(sentence: Sentence, line_numbers: list[int], many_roots: bool) -> None:
    def fault(word: int, cause: str) -> Fault:
        return Fault(
            line_numbers[word],
            f"word {word + 1} {cause}",
            "Correct the HEAD column and check that the file is not cut short",
        )

    if (head := max(sentence.heads)) > len(sentence):
        raise fault(sentence.heads.index(head), f"has head {head}, but its sentence has {len(sentence)} words")
    if sentence.heads.count(0) > 1 and not many_roots:
        first, second, *_ = (word for word, head in enumerate(sentence.heads) if not head)
        raise fault(second, f"has head 0, but word {first + 1} is already the root")
    if len(reached := top_down(sentence.heads)) < len(sentence):
        unreached = set(range(len(sentence))) - set(reached)
        raise fault(min(unreached), "never reaches the root, because the heads form a cycle")
