"""Paraphrase parsed texts: find the slots, rank their substitutes, choose among them and splice."""

import random
from collections.abc import Sequence
from functools import partial
from itertools import islice

from kgcomp.corpus.sentence import Passage
from kgcomp.edits import apply_edits
from kgcomp.graph.connection import Row
from kgcomp.paraphrase import paper
from kgcomp.paraphrase.choosing import fits_beside, surest
from kgcomp.paraphrase.guards import allowed_sources, editable_slots, is_safe, is_sure_enough, with_protection
from kgcomp.paraphrase.modifiers import attested_subtrees, subtree
from kgcomp.paraphrase.ranking import Option, Ranker, explain
from kgcomp.paraphrase.settings import Rewriting
from kgcomp.paraphrase.slots import Slot
from kgcomp.paraphrase.splice import edits_for
from kgcomp.results import Paraphrase

DRAWS_PER_PARAPHRASE = 2  # random draws may repeat each other

Plans = list[list[Option]]  # one text's paraphrases, each as its edits


def paraphrase(
    ranker: Ranker, passages: Sequence[Passage], asked: Rewriting, with_examples: bool = True
) -> list[Paraphrase]:
    slots = [list(editable_slots(with_protection(passage, asked))) for passage in passages]
    flat = [slot for of_text in slots for slot in of_text]
    shortlists = dict(zip(flat, accepted(ranker, asked, flat), strict=True))
    # Seeded by the text too, so that a text's paraphrases do not depend on what it was batched with.
    generators = [random.Random(f"{asked.seed} {passage.text}") for passage in passages]
    if asked.strategy == "best":
        options = ([(slot, row) for slot in of_text for row in shortlists[slot]] for of_text in slots)
        plans = [list(surest(found, asked, generator)) for found, generator in zip(options, generators, strict=True)]
    else:
        plans = _drawn(ranker, asked, slots, shortlists, generators)
    if asked.subtrees:
        ways = attested_subtrees(ranker.graph, flat)
        for planned, of_text, generator in zip(plans, slots, generators, strict=True):
            _add_subtrees(planned, [(top, way) for top in of_text for way in ways.get(top, ())], asked.n, generator)

    kept = [(index, chosen) for index, planned in enumerate(plans) for chosen in _distinct(planned)[: asked.n]]
    substitutes = iter(explain(ranker.graph, [option for _, chosen in kept for option in chosen], with_examples))
    paraphrases = []
    for index, chosen in kept:
        edits = sorted((e for slot, _ in chosen for e in edits_for(slot, next(substitutes))), key=lambda e: e.start)
        paraphrases.append(Paraphrase(index, passages[index].text, apply_edits(passages[index].text, edits), edits))
    return paraphrases


def accepted(ranker: Ranker, asked: Rewriting, slots: Sequence[Slot]) -> list[list[Row]]:
    """Each editable slot's substitutes that pass the guards and score enough, best first."""
    if asked.metric == "ranker":
        ranked = ranker.rank(slots, allowed_sources, is_safe)
        return [[row for row in rows if is_sure_enough(row, asked.least_score)] for rows in ranked]
    ranked = paper.by_metric(ranker.graph, asked.metric, slots, ranker.rank(slots, allowed_sources, is_safe))
    return [[row for row in rows if row["score"] >= asked.least_score] for rows in ranked]


def _drawn(
    ranker: Ranker,
    asked: Rewriting,
    slots: list[list[Slot]],
    shortlists: dict[Slot, list[Row]],
    generators: list[random.Random],
) -> list[Plans]:
    draws = 1 + DRAWS_PER_PARAPHRASE * (asked.n - 1)
    paths = [
        paper.drawn_paths([slot for slot in of_text if shortlists[slot]], asked, generator)
        for of_text, generator in zip(slots, generators, strict=True)
        for _ in range(draws)
    ]
    followed = iter(paper.follow(paths, partial(accepted, ranker, asked), shortlists))
    return [list(islice(followed, draws)) for _ in slots]


def _add_subtrees(planned: Plans, ways: list[tuple[Slot, list[Option]]], n: int, generator: random.Random) -> None:
    """Give each paraphrase one subtree, in place of any edits in or beside it."""
    for at, (top, way) in enumerate(generator.sample(ways, min(n, len(ways)))):
        if at == len(planned):
            planned.append([])
        words = subtree(top.tree, top.word)
        planned[at] = way + [
            (slot, row)
            for slot, row in planned[at]
            if slot.sentence is not top.sentence or (slot.word not in words and fits_beside(slot, row, way))
        ]


def _distinct(planned: Plans) -> Plans:
    by_text = {frozenset((slot.start, row["form"]) for slot, row in chosen): chosen for chosen in planned if chosen}
    return list(by_text.values())
