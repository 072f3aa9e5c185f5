"""The paper's ways to paraphrase (section 4.2): which triplets to change, and which word to bring in.

Random replaces the tails of triplets drawn at random. Chain follows a path (h, r, t), (t, r', tt), and replaces
t and then tt, which is scored against the new t.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from kgcomp.graph.connection import Graph, Row
from kgcomp.paraphrase.ranking import Option
from kgcomp.paraphrase.settings import Rewriting
from kgcomp.paraphrase.slots import Slot

Rank = Callable[[Sequence[Slot]], list[list[Row]]]
Path = list[Slot]


def drawn_paths(slots: list[Slot], asked: Rewriting, generator: random.Random) -> list[Path]:
    """From one text's slots that have a substitute: single slots, or for Chain a slot and a dependent where it can."""
    paths = []
    for _, group in groupby(slots, lambda slot: id(slot.sentence)):
        free = {slot.word: slot for slot in group}
        tree = next(iter(free.values())).tree
        order, budget = generator.sample(list(free), len(free)), asked.most_edits(len(tree))
        chains = [[word, child] for word in order for child in tree.children[word]] if asked.strategy == "chain" else []
        for words in [*chains, *([word] for word in order)]:
            if budget > 0 and all(word in free for word in words):
                paths.append([free.pop(word) for word in words])
                budget -= len(words)
    return paths


def follow(plans: list[list[Path]], rank: Rank, shortlists: dict[Slot, list[Row]]) -> list[list[Option]]:
    """Each plan's edits. A path's first slot has its shortlist already; its second is ranked beside the new head."""
    chosen: list[list[Option]] = [[] for _ in plans]
    seconds = []
    for made, paths in zip(chosen, plans, strict=True):
        for first, *rest in paths:
            if row := _first_new(first, shortlists[first], made):
                made.append((first, row))
                seconds += [(made, replace(slot, replaced={first.word: row["key"]})) for slot in rest]
    for (made, slot), rows in zip(seconds, rank([slot for _, slot in seconds]), strict=True):
        if row := _first_new(slot, rows, made):
            made.append((slot, row))
    return chosen


def by_metric(graph: Graph, metric: str, slots: Sequence[Slot], ranked: list[list[Row]]) -> list[list[Row]]:
    """The rows scored as Cm: the softmax of S(head, relation, candidate) over the slot's candidates.

    Cm+Sem multiplies that by the cosine of the two words' vectors, and Cm+Rel by their cosine in the relation's space.
    """
    options = [(slot, row) for slot, rows in zip(slots, ranked, strict=True) for row in rows]
    options = [(slot, row) for slot, row in options if slot.tree.heads[slot.word]]
    triplets = [
        {"head": slot.key_of(slot.tree.heads[slot.word] - 1), "relation": slot.tree.relations[slot.word]}
        | {"tail": row["key"], "original": slot.key}
        for slot, row in options
    ]
    weights = [row["cosine"] if metric == "cm+sem" else 1.0 for _, row in options]
    if metric == "cm+rel":
        weights = [row["cosine"] for row in graph.read_batched("relation_cosines", "pairs", triplets)]
    energies = graph.read_batched("score_pairs", "pairs", triplets)
    for (_, row), energy, weight in zip(options, energies, weights, strict=True):
        row |= {"energy": energy["score"], "weight": max(weight or 0, 0)}
    return [_softmax([row for row in rows if row.get("energy") is not None]) for rows in ranked]


def _softmax(rows: list[Row]) -> list[Row]:
    energies = np.array([row["energy"] for row in rows])
    for row, log_share in zip(rows, energies - np.logaddexp.reduce(energies), strict=True):
        row["score"] = float(row["weight"] * np.exp(log_share))
    return sorted(rows, key=lambda row: (-row["score"], row["key"]))


def _first_new(slot: Slot, rows: list[Row], made: list[Option]) -> Row | None:
    used = {row["key"] for other, row in made if other.sentence is slot.sentence}
    return next((row for row in rows if row["key"] not in used), None)
