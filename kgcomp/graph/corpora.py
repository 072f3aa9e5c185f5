"""Add corpora to the graph and take them out again.

A batch's sentences go in first and its counts after them, each in bounded transactions that also move the
corpus's record of its progress. So an interrupted batch can be finished from its stored sentences alone.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import islice

from kgcomp.background import in_background
from kgcomp.batching import batches_of
from kgcomp.corpus.checked import CheckedCorpus
from kgcomp.corpus.sentence import Sentence
from kgcomp.errors import InputError
from kgcomp.graph.bulk import read_sentences, sentence_ids
from kgcomp.graph.connection import Graph, Row, Transaction
from kgcomp.graph.counts import CountsWriter
from kgcomp.graph.state import State, read_state
from kgcomp.graph.tally import Tally
from kgcomp.progress import Progress
from kgcomp.results import Imported

PART_WORDS = 250_000  # counted in memory at a time
PARTS_PER_BATCH = 80
TRANSACTION_WORDS = 30_000

Batch = list[tuple[str, Sentence]]


def check_import(state: State, corpora: list[CheckedCorpus], language: str | None, replace: bool) -> str:
    """The corpora's language, unless they conflict with what is stored."""
    for corpus in corpora:
        digest = state.corpora.get(corpus.name, {}).get("digest", corpus.digest)
        if digest != corpus.digest and not corpus.is_empty and not replace:
            raise InputError(
                f"The store already has a corpus named {corpus.name!r}, with other sentences.\n"
                "Pass --replace to swap it for this one, or --corpus NAME to keep both."
            )
    return _choose_language(state, corpora, language)


def is_stored(state: State, corpus: CheckedCorpus) -> bool:
    return corpus.name not in state.unfinished and state.corpora.get(corpus.name, {}).get("digest") == corpus.digest


def import_corpus(graph: Graph, corpus: CheckedCorpus, language: str, progress: Progress) -> Imported:
    """Store a corpus in place of any other of its name."""
    state = read_state(graph)
    stored = state.corpora.get(corpus.name)
    if stored and is_stored(state, corpus):
        return Imported(corpus.name, stored["sentences"], 0, corpus.skipped)
    if not corpus.size:
        progress.note(f"{corpus.name} has no sentences, so nothing was imported from it.")
        return Imported(corpus.name, 0, 0, corpus.skipped)
    for name, other in state.corpora.items():
        if name != corpus.name and other.get("digest") == corpus.digest:
            progress.note(f"{corpus.name} has the same sentences as {name}. `kgcomp remove` either to count them once.")
    if stored and (stored.get("digest"), stored["size"]) != (corpus.digest, corpus.size):
        remove_corpus(graph, corpus.name, progress)
        stored = None
    if stored:
        _finish_batch(graph, stored, progress)
    else:
        _open_corpus(graph, corpus, language)
    before = stored["sentences"] if stored else 0
    _add_sentences(graph, corpus, before, progress)
    return Imported(corpus.name, corpus.size, corpus.size - before, corpus.skipped)


def remove_corpus(graph: Graph, name: str, progress: Progress) -> None:
    state = read_state(graph)
    stored = state.corpus(name)
    _finish_batch(graph, stored, progress)
    graph.write("write/corpus", name=name, properties={"digest": None})
    left = stored["sentences"]
    with progress.task(f"Removing {name}", left) as advance:
        for batch in _batches(read_sentences(graph, sentence_ids(graph, name)), TRANSACTION_WORDS):
            graph.transact(partial(_remove_batch, name, left, batch))
            left -= len(batch)
            advance(len(batch))
    if len(state.corpora) == 1:
        graph.run_script("write/clear")
        graph.run_script("write/drop_old_models", model="")
    graph.write("write/drop_corpus", name=name)


def _choose_language(state: State, corpora: list[CheckedCorpus], asked: str | None) -> str:
    if asked is not None:
        if not (code := re.fullmatch(r"([a-z]{2,3})([-_]\w+)*", asked.lower())):
            raise InputError(f"{asked!r} is not a language code.\nGive --lang a code such as en, de or zh.")
        named = {code[1]}
    else:
        named = {language for corpus in corpora for language in corpus.source.named_languages}
    if len(languages := sorted(named | {state.language} if state.language else named)) > 1:
        raise InputError(
            f"One store holds one language, and this would mix {' and '.join(languages)}.\n"
            "Set KGCOMP_HOME to another folder for each language, or pass --lang if a file's name misleads."
        )
    return languages[0] if languages else "en"


def _open_corpus(graph: Graph, corpus: CheckedCorpus, language: str) -> None:
    graph.write("write/store", properties={"language": language})
    origin = {"source": ", ".join(corpus.source.given), "licence": ", ".join(corpus.source.licences) or None}
    graph.write("write/corpus", name=corpus.name, properties=origin | {"digest": corpus.digest, "size": corpus.size})


def _add_sentences(graph: Graph, corpus: CheckedCorpus, stored: int, progress: Progress) -> None:
    parts = _batches(islice(corpus.sentences(), stored, None), PART_WORDS)
    while stored < corpus.size:
        with closing(Tally(corpus.name)) as tally:
            with progress.task(f"Importing {corpus.name}", corpus.size - stored) as advance, in_background() as start:
                for part in islice(parts, PARTS_PER_BATCH):
                    start(tally.add, part)  # counts while the server stores the sentences
                    for sentences in _batches(part, TRANSACTION_WORDS):
                        graph.transact(partial(_store_sentences, corpus.name, stored, sentences))
                        stored += len(sentences)
                        advance(len(sentences))
            _write_counts(graph, tally, 0, progress)


def _finish_batch(graph: Graph, stored: Row, progress: Progress) -> None:
    """Count the sentences that an interrupted import stored and did not finish counting."""
    if stored["uncounted"]:
        with closing(Tally(stored["name"])) as tally:
            with progress.task(f"Finishing the interrupted import of {tally.corpus}", stored["uncounted"]) as advance:
                ids = sentence_ids(graph, tally.corpus)[-stored["uncounted"] :]
                for part in _batches(read_sentences(graph, ids), PART_WORDS):
                    tally.add(part)
                    advance(len(part))
            _write_counts(graph, tally, stored["rows"], progress)


def _write_counts(graph: Graph, tally: Tally, done: int, progress: Progress) -> None:
    with progress.task("Writing words and links") as advance:
        for rows in CountsWriter(tally, +1).add(graph, done):
            done += rows
            advance(rows)
    add = {"rows": -done, "uncounted": -tally.sentences}
    graph.write("write/corpus_progress", name=tally.corpus, counter="rows", before=done, add=add)


def _batches(sentences: Iterable[tuple[str, Sentence]], limit: int) -> Iterator[Batch]:
    return batches_of(sentences, lambda item: len(item[1]), limit)


def _store_sentences(corpus: str, before: int, batch: Batch, transaction: Transaction) -> None:
    if _move_totals(transaction, corpus, before, batch, +1):
        rows = [{"id": identifier, "text": s.text, **s.columns()} for identifier, s in batch]
        transaction.run("write/sentences", corpus=corpus, **{key: [row[key] for row in rows] for key in rows[0]})


def _remove_batch(corpus: str, before: int, batch: Batch, transaction: Transaction) -> None:
    if _move_totals(transaction, corpus, before, batch, -1):
        transaction.run("write/drop_sentences", id=[identifier for identifier, _ in batch])
        (tally := Tally(corpus)).add(batch)
        CountsWriter(tally, -1).take_back(transaction)


def _move_totals(transaction: Transaction, corpus: str, before: int, batch: Batch, sign: int) -> bool:
    """False if an earlier try at this batch already did."""
    tokens = sum(len(sentence) for _, sentence in batch)
    roots = sum(sentence.heads.count(0) for _, sentence in batch)
    add = {"sentences": sign * len(batch), "tokens": sign * tokens, "triplets": sign * (tokens - roots)}
    add["uncounted"] = max(add["sentences"], 0)
    return bool(transaction.run("write/corpus_progress", name=corpus, counter="sentences", before=before, add=add))
