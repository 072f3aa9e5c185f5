"""The default strategy: make the surest edits that fit together."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator

from kgcomp.graph.connection import Row
from kgcomp.paraphrase.guards import LOOSE
from kgcomp.paraphrase.ranking import Option
from kgcomp.paraphrase.settings import Rewriting
from kgcomp.paraphrase.slots import Slot

# How many times the odds of the least score an edit needs, to give a text a second paraphrase or to join another edit.
LATER_ODDS, EXTRA_ODDS = 3, 35
NOISE = 0.3  # how far the seed may reorder close candidates, in log odds
# The odds are those that a person asked for a substitute would offer this one, even where none is really as good.
# So they are lowered for a word that the teacher finds far less likely than the original, and for a looser link.
USUAL_GAP, GAP_COST, LOOSE_COST = 6.0, 0.25, 1.0


def surest(options: list[Option], asked: Rewriting, generator: random.Random) -> Iterator[list[Option]]:
    """Sets of options, surest first. No option is used twice, so no two sets are alike."""
    later, extra = (_log_odds(asked.least_score) + math.log(times) for times in (LATER_ODDS, EXTRA_ODDS))
    unused = sorted(options, key=lambda option: generator.gauss(-_sureness(option[1]), NOISE))
    for left in reversed(range(asked.n)):
        if not unused:
            return
        first, others = unused[0], [option for option in unused[1:] if _log_odds(option[1]["score"]) >= later]
        by_sentence = defaultdict(list, {id(first[0].sentence): [first]})
        unused, spare = [], len(others) - left  # the paraphrases still to come need an option each
        for slot, row in others:
            chosen = by_sentence[id(slot.sentence)]
            has_room = spare > 0 and len(chosen) < asked.most_edits(len(slot.tree))
            fits = has_room and _sureness(row) >= extra and fits_beside(slot, row, chosen)
            (chosen if fits else unused).append((slot, row))
            spare -= fits
        yield [option for chosen in by_sentence.values() for option in chosen]


def fits_beside(slot: Slot, row: Row, chosen: list[Option]) -> bool:
    """Each substitute was scored against its neighbours as they are, so no two neighbours both change."""
    near = {slot.word - 1, slot.word, slot.word + 1, slot.tree.head(slot.word), *slot.tree.children[slot.word]}
    return not any(other.word in near or other_row["key"] == row["key"] for other, other_row in chosen)


def _sureness(row: Row) -> float:
    gap = max(-row.get("belowFirst", 0.0) - USUAL_GAP, 0.0)
    return float(_log_odds(row["score"]) - GAP_COST * gap - LOOSE_COST * (row["source"] in LOOSE))


def _log_odds(chance: float) -> float:
    return math.log((chance + 1e-9) / (1 - chance + 1e-9))
