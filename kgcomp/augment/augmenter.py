"""Paraphrase a data set's entries, a batch at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from kgcomp.augment.dataset import Entry, Variants
from kgcomp.batching import batches_of
from kgcomp.corpus.inputs import passages_at
from kgcomp.corpus.sentence import Passage, Sentence
from kgcomp.corpus.spreading import Spread, here
from kgcomp.errors import NotBuiltError
from kgcomp.graph.state import read_state
from kgcomp.paraphrase.bulk_ranker import BulkRanker
from kgcomp.paraphrase.rewrite import paraphrase
from kgcomp.paraphrase.settings import Rewriting

CHARACTERS_PER_BATCH = 60_000


def text_of(entry: Entry) -> str:
    return entry.text.text if isinstance(entry.text, Sentence) else entry.text


def augmented(
    ranker: BulkRanker, entries: Iterable[Entry], asked: Rewriting, with_examples: bool = False, spread: Spread = here
) -> Iterator[list[Variants]]:
    batches = batches_of(entries, lambda entry: len(text_of(entry)) + 20, CHARACTERS_PER_BATCH)
    jobs = ((batch, [(e.text, e.where) for e in batch if isinstance(e.text, str)]) for batch in batches)
    for batch, raw in spread(partial(passages_at, language=ranker.language), jobs):
        parsed = iter(raw)
        trees = (Passage.of(e.text, ranker.language) if isinstance(e.text, Sentence) else next(parsed) for e in batch)
        passages = [replace(passage, protected=entry.protected) for entry, passage in zip(batch, trees, strict=True)]
        variants: list[Variants] = [[] for _ in batch]
        for found in paraphrase(ranker, passages, asked, with_examples):
            variants[found.index].append(found.edits)
        if read_state(ranker.graph).ranking_runs != ranker.runs:
            raise NotBuiltError("The store was rebuilt during this run.\nRun the command again once the build is done.")
        yield variants
