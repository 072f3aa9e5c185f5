"""Read and check a corpus whole before the store is touched. It waits in private temporary files."""

import hashlib
import pickle
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any

from kgcomp.batching import batches_of
from kgcomp.corpus import parser, prose
from kgcomp.corpus.columns import Fault
from kgcomp.corpus.lines import Line
from kgcomp.corpus.sentence import Sentence
from kgcomp.corpus.sources import Source
from kgcomp.corpus.spreading import Spread
from kgcomp.corpus.treebank import MAX_WORD_BYTES, refusal, sentences_and_faults
from kgcomp.errors import InputError
from kgcomp.progress import Progress

FAULTS_SHOWN = 5
PARSED_CHARACTERS = 100_000  # at a time
MAX_RELATIONS = 1_000  # each becomes an edge type, and Neo4j never forgets one


class CheckedCorpus:
    """Its `digest` is known at once. Its sentences, `keys` and `size` are whole after `parse`, if it has raw text."""

    def __init__(self, source: Source, skip_invalid: bool, spools: ExitStack, progress: Progress) -> None:
        self.name, self.source = source.name, source
        self.size = self.skipped = self.texts = 0
        self._skip_invalid, self._progress = skip_invalid, progress
        self._trees, self._texts = (spools.enter_context(tempfile.TemporaryFile()) for _ in range(2))  # noqa: SIM115
        self._digest = hashlib.sha256()
        self.keys: set[str] = set()
        self._relations: set[str] = set()
        self._files = source.files
        with progress.task(f"Reading {self.name}") as advance:
            for label, path in self._files.items():
                for _ in self._read(label, path):
                    advance(1)
        if self.skipped and self.is_empty:
            raise InputError(f"{self.name}: no sentence is valid.\nRun without --skip-invalid to see what is wrong.")
        self.digest = self._digest.hexdigest()

    @property
    def is_empty(self) -> bool:
        return not (self.size or self.texts)

    def parse(self, language: str, spread: Spread) -> None:
        if not self.texts:
            return
        positions: Counter[str] = Counter()
        batches = batches_of(_unspooled(self._texts), lambda item: len(item[2]), PARSED_CHARACTERS)
        jobs = ((batch, [item[1:] for item in batch]) for batch in batches)
        with self._progress.task(f"Parsing {self.name}", self.texts) as advance:
            for batch, results in spread(partial(_trees_or_faults, language), jobs):
                for (label, _, _), result in zip(batch, results, strict=True):
                    if isinstance(result, Fault):
                        self._skip(self._files[label], result)
                        continue
                    for tree in result:
                        positions[label] += 1
                        self._keep(label, positions[label], tree)
                advance(len(batch))

    def sentences(self) -> Iterator[tuple[str, Sentence]]:
        """Each sentence with its id: corpus, file and position."""
        return ((identifier, Sentence(**columns)) for identifier, columns in _unspooled(self._trees))

    def _read(self, label: str, path: Path) -> Iterator[None]:
        lines, is_treebank = prose.open_lines(path)
        if is_treebank:
            return self._read_trees(label, path, lines)
        if not prose.is_named_as_text(path):
            raise InputError(
                f"{path}: this is not a treebank, which has 10 tab-separated columns.\n"
                "If it is plain text, give it a name that ends in .txt, or pipe it to `kgcomp import -`."
            )
        return self._read_texts(label, lines)

    def _read_trees(self, label: str, path: Path, lines: Iterable[Line]) -> Iterator[None]:
        for position, item in enumerate(sentences_and_faults(path, lines), 1):
            if isinstance(item, Fault):
                self._skip(path, item)
                continue
            self._digest.update(item.to_conllu().encode())
            self._keep(label, position, item)
            self._relations.update(item.relations)
            if len(self._relations) > MAX_RELATIONS:
                raise InputError(
                    f"{path}: the corpus has over {MAX_RELATIONS:,} different relations.\n"
                    "Check that DEPREL is the eighth column, with any subtype after a colon."
                )
            yield

    def _read_texts(self, label: str, lines: Iterable[Line]) -> Iterator[None]:
        for number, text in prose.texts(lines):
            self._digest.update(f"{text}\n".encode())
            pickle.dump((label, number, text), self._texts)
            self.texts += 1
            yield

    def _keep(self, label: str, position: int, sentence: Sentence) -> None:
        pickle.dump((f"{self.name}/{label}/{position}", sentence.columns()), self._trees)
        self.size += 1
        self.keys.update(sentence.keys)

    def _skip(self, path: Path, fault: Fault) -> None:
        if not self._skip_invalid:
            raise refusal(path, fault, ", or pass --skip-invalid to load the other sentences")
        self.skipped += 1
        if self.skipped <= FAULTS_SHOWN:
            self._progress.note(f"Skipped {path}:{fault.line}: {fault.cause}.")


def _trees_or_faults(language: str, texts: list[Line]) -> list[list[Sentence] | Fault]:
    faults = [_too_long(language, *line) for line in texts]
    parsed = iter(parser.parse([text for (_, text), fault in zip(texts, faults, strict=True) if not fault], language))
    return [fault or [placed.tree for placed in next(parsed).sentences] for fault in faults]


def _too_long(language: str, number: int, text: str) -> Fault | None:
    sentence, word = parser.longest(text, language)
    if sentence > parser.MAX_SENTENCE_TOKENS:
        return Fault(number, f"this text has a sentence of over {parser.MAX_SENTENCE_TOKENS:,} words", "Break it up")
    if word > MAX_WORD_BYTES:
        return Fault(number, f"this text has a word of over {MAX_WORD_BYTES:,} bytes", "Break it up")
    return None


def _unspooled(spool: IO[bytes]) -> Iterator[Any]:
    spool.seek(0)
    with suppress(EOFError):
        while True:
            yield pickle.load(spool)
