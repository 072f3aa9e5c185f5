"""Add corpora to the graph and take them out again.

Each batch of sentences goes in with its counts in one transaction, so the graph is always exactly what its
stored sentences give, and an interrupted import carries on where it stopped.
"""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from kgcomp.corpus.counts import Counts
from kgcomp.corpus.sentence import Sentence
from kgcomp.corpus.sources import CheckedCorpus
from kgcomp.errors import InputError
from kgcomp.graph.bulk import sentence_pages
from kgcomp.graph.connection import Graph, Transaction
from kgcomp.graph.counts import add_counts
from kgcomp.graph.state import State, create_store, read_state
from kgcomp.progress import Progress
from kgcomp.results import Imported

BATCH_WORDS = 50_000

Batch = list[tuple[str, Sentence]]


def check_import(graph: Graph, corpora: list[CheckedCorpus], language: str | None, replace: bool) -> str:
    """The corpora's language, unless they conflict with what is stored."""
    state = read_state(graph)
    for corpus in corpora:
        if _differs(state, corpus) and "digest" in state.corpora[corpus.name] and not replace:
            raise InputError(
                f"The store already has a corpus named {corpus.name!r}, with other sentences.\n"
                "Pass --replace to swap it for this one, or --corpus NAME to keep both."
            )
    return _choose_language(state, corpora, language)


def import_corpus(graph: Graph, corpus: CheckedCorpus, language: str, progress: Progress) -> Imported:
    """Store a corpus in place of any other of its name."""
    if not corpus.size:
        progress.note(f"{corpus.source} has no sentences, so nothing was imported from it.")
        return Imported(corpus.name, 0, 0)
    state = read_state(graph)
    for name, stored in state.corpora.items():
        if name != corpus.name and stored.get("digest") == corpus.digest:
            progress.note(f"{corpus.name} has the same sentences as {name}. `kgcomp remove` either to count them once.")
    if _differs(state, corpus):
        remove_corpus(graph, corpus.name, progress)
    return _import(graph, corpus, language, progress)


def remove_corpus(graph: Graph, name: str, progress: Progress) -> None:
    corpora = read_state(graph).corpora
    if name not in corpora:
        raise InputError(f"The store has no corpus named {name!r}.\nRun `kgcomp status` to see its corpora.")
    graph.write("write/corpus", name=name, properties={"digest": None})
    left = corpora[name]["sentences"]
    with progress.task(f"Removing {name}", left) as advance:
        for batch in _batches(sentence for page in sentence_pages(graph, name) for sentence in page):
            graph.transact(partial(_remove_batch, name, left, batch))
            left -= len(batch)
            advance(len(batch))
    if len(corpora) == 1:
        graph.run_script("write/clear")
    graph.write("write/drop_corpus", name=name)


def _choose_language(state: State, corpora: list[CheckedCorpus], asked: str | None) -> str:
    if asked is not None:
        if not (code := re.fullmatch(r"([a-z]{2,3})([-_]\w+)*", asked.lower())):
            raise InputError(f"{asked!r} is not a language code.\nGive --lang a code such as en, de or zh.")
        named = {code[1]}
    else:
        named = {language for corpus in corpora for language in corpus.named_languages}
    if len(languages := sorted(named | {state.language} if state.language else named)) > 1:
        raise InputError(
            f"One store holds one language, and this would mix {' and '.join(languages)}.\n"
            "Set KGCOMP_HOME to another folder for each language, or pass --lang if a file's name misleads."
        )
    return languages[0] if languages else "en"


def _differs(state: State, corpus: CheckedCorpus) -> bool:
    stored = state.corpora.get(corpus.name)
    return bool(corpus.size and stored and stored.get("digest") != corpus.digest)


def _import(graph: Graph, corpus: CheckedCorpus, language: str, progress: Progress) -> Imported:
    state = read_state(graph)
    if not state.store:
        create_store(graph)
    if corpus.name not in state.corpora:
        graph.write("write/store", properties={"language": language})
        properties = {"source": corpus.source, "digest": corpus.digest, "size": corpus.size}
        graph.write("write/corpus", name=corpus.name, properties=properties)
    stored = before = state.corpora.get(corpus.name, {}).get("sentences", 0)
    if stored < corpus.size:
        with progress.task(f"Importing {corpus.name}", corpus.size - before) as advance:
            for batch in _batches(islice(corpus.sentences(), before, None)):
                graph.transact(partial(_add_batch, corpus.name, stored, batch))
                stored += len(batch)
                advance(len(batch))
    return Imported(corpus.name, corpus.size, corpus.size - before)


def _batches(sentences: Iterable[tuple[str, Sentence]]) -> Iterator[Batch]:
    batch: Batch = []
    words = 0
    for identifier, sentence in sentences:
        batch.append((identifier, sentence))
        words += len(sentence)
        if words >= BATCH_WORDS:
            yield batch
            batch, words = [], 0
    if batch:
        yield batch


def _add_batch(corpus: str, before: int, batch: Batch, transaction: Transaction) -> None:
    if _claim(transaction, corpus, before, batch, +1):
        rows = [{"id": identifier, "text": s.text, **s.columns()} for identifier, s in batch]
        transaction.run("write/sentences", corpus=corpus, **{key: [row[key] for row in rows] for key in rows[0]})
        add_counts(transaction, corpus, Counts(batch), +1)


def _remove_batch(corpus: str, before: int, batch: Batch, transaction: Transaction) -> None:
    if _claim(transaction, corpus, before, batch, -1):
        counts = Counts(batch)
        add_counts(transaction, corpus, counts, -1)
        transaction.run("write/prune", sentences=[identifier for identifier, _ in batch], words=list(counts.forms))


def _claim(transaction: Transaction, corpus: str, before: int, batch: Batch, sign: int) -> bool:
    """Move the corpus's totals; False if an earlier try at this batch already did."""
    tokens = sum(len(sentence) for _, sentence in batch)
    moved = transaction.run(
        "write/corpus_totals", name=corpus, before=before, sentences=sign * len(batch), tokens=sign * tokens
    )
    return bool(moved)
