"""Choose which of the ranked substitutes make up each paraphrase."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from kgcomp.corpus.sentence import Passage
from kgcomp.graph.connection import Graph, Row
from kgcomp.paraphrase.guards import SAFE_SOURCES, editable_slots, is_safe
from kgcomp.paraphrase.ranking import explain, rank
from kgcomp.paraphrase.slots import Slot
from kgcomp.paraphrase.splice import apply_edits, edits_for
from kgcomp.progress import Progress
from kgcomp.results import Paraphrase

MIN_SCORE = 0.1  # for the one edit that gives a text its first paraphrase
MIN_LATER_SCORE = 0.35  # for the one edit that gives it another
MIN_EXTRA_SCORE = 0.65  # for each further edit, which adds risk without adding a paraphrase
WORDS_PER_EDIT = 5
NOISE = 0.3  # how far the seed may reorder close candidates, in log odds

Option = tuple[Slot, Row]


def paraphrase(
    graph: Graph, passages: Sequence[Passage], n: int, seed: int, graph_only: bool, progress: Progress
) -> list[Paraphrase]:
    slots = [(index, slot) for index, passage in enumerate(passages) for slot in editable_slots(passage)]
    ranked = rank(graph, [slot for _, slot in slots], graph_only, progress, SAFE_SOURCES, is_safe)
    options: defaultdict[int, list[Option]] = defaultdict(list)
    for (index, slot), rows in zip(slots, ranked, strict=True):
        options[index] += [(slot, row) for row in rows if row["score"] >= MIN_SCORE]
    # Seeded by the text too, so that a text's paraphrases do not depend on what it was batched with.
    plans = [
        (index, chosen)
        for index in options
        for chosen in islice(variants(options[index], random.Random(f"{seed} {passages[index].text}")), n)
    ]
    substitutes = iter(explain(graph, [option for _, chosen in plans for option in chosen]))
    paraphrases = []
    for index, chosen in plans:
        edits = sorted((e for slot, _ in chosen for e in edits_for(slot, next(substitutes))), key=lambda e: e.start)
        paraphrases.append(Paraphrase(index, passages[index].text, apply_edits(passages[index].text, edits), edits))
    return paraphrases


def variants(options: list[Option], generator: random.Random) -> Iterator[list[Option]]:
    """Sets of options that fit together, surest first. No option is used twice, so no two sets are alike."""
    unused = sorted(options, key=lambda option: generator.gauss(math.log(1 / option[1]["score"] - 1), NOISE))
    while unused:
        first, *others = unused
        by_sentence = defaultdict(list, {id(first[0].sentence): [first]})
        unused = []
        for slot, row in others:
            chosen = by_sentence[id(slot.sentence)]
            fits = row["score"] >= MIN_EXTRA_SCORE and _fits_beside(slot, row, chosen)
            if fits or row["score"] >= MIN_LATER_SCORE:
                (chosen if fits else unused).append((slot, row))
        yield [option for chosen in by_sentence.values() for option in chosen]


def _fits_beside(slot: Slot, row: Row, chosen: list[Option]) -> bool:
    """Each substitute was scored against its neighbours as they are, so no two neighbours both change."""
    near = {slot.word, slot.tree.head(slot.word), *slot.tree.children[slot.word]}
    return len(chosen) < max(len(slot.tree) // WORDS_PER_EDIT, 1) and not any(
        other.word in near or other_row["key"] == row["key"] for other, other_row in chosen
    )
