"""Choose which of the ranked substitutes make up each paraphrase."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from kgcomp.corpus.sentence import Passage
from kgcomp.graph.connection import Graph, Row
from kgcomp.paraphrase.guards import SAME_MEANING, allowed_sources, editable_slots, is_safe
from kgcomp.paraphrase.ranking import explain, rank
from kgcomp.paraphrase.slots import Slot
from kgcomp.paraphrase.splice import apply_edits, edits_for
from kgcomp.progress import Progress
from kgcomp.results import Paraphrase

MIN_LATER_SCORE = 0.35  # for the edit that gives a text a second or later paraphrase
MIN_EXTRA_SCORE = 0.85  # for each further edit, which adds risk without adding a paraphrase
MIN_LAST_RESORT_SCORE = 0.65  # for a broader or narrower verb, such as "increased" for "rose"
WORDS_PER_EDIT = 5
NOISE = 0.3  # how far the seed may reorder close candidates, in log odds

Option = tuple[Slot, Row]


def paraphrase(
    graph: Graph, passages: Sequence[Passage], n: int, seed: int, min_score: float, graph_only: bool, progress: Progress
) -> list[Paraphrase]:
    slots = [(index, slot) for index, passage in enumerate(passages) for slot in editable_slots(passage)]
    ranked = rank(graph, [slot for _, slot in slots], graph_only, progress, allowed_sources, is_safe)
    options: defaultdict[int, list[Option]] = defaultdict(list)
    for (index, slot), rows in zip(slots, ranked, strict=True):
        options[index] += [(slot, row) for row in rows if row["score"] >= min_score]
    # Seeded by the text too, so that a text's paraphrases do not depend on what it was batched with.
    plans = [
        (index, chosen)
        for index in options
        for chosen in islice(variants(_trusted(options[index]), random.Random(f"{seed} {passages[index].text}")), n)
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


def _trusted(options: list[Option]) -> list[Option]:
    """The options with the same meaning, and if none of those is good, the surest of the others too."""
    same = [(slot, row) for slot, row in options if row["source"] in SAME_MEANING]
    if any(row["score"] >= MIN_LATER_SCORE for _, row in same):
        return same
    return [(s, row) for s, row in options if row["source"] in SAME_MEANING or row["score"] >= MIN_LAST_RESORT_SCORE]


def _fits_beside(slot: Slot, row: Row, chosen: list[Option]) -> bool:
    """Each substitute was scored against its neighbours as they are, so no two neighbours both change."""
    near = {slot.word, slot.tree.head(slot.word), *slot.tree.children[slot.word]}
    return len(chosen) < max(len(slot.tree) // WORDS_PER_EDIT, 1) and not any(
        other.word in near or other_row["key"] == row["key"] for other, other_row in chosen
    )
