"""How usual a text's word combinations are, measured against those of the store's corpora."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice
from typing import NamedTuple

import numpy as np

from kgcomp.corpus.sentence import Passage
from kgcomp.corpus.words import SELECTING
from kgcomp.graph.connection import Graph, Row
from kgcomp.paraphrase.ranking import Ranker
from kgcomp.paraphrase.slots import Slot, slots_of
from kgcomp.results import Alternative, Combination, Group

UNUSUAL = 5  # the percentile under which a combination that the corpora lack counts as unusual
ALTERNATIVES = 3
MIN_GAIN = 0.3  # in association, for an alternative that the corpora lack too
RESAMPLES = 1_000


class Found(NamedTuple):
    head: Slot
    tail: Slot
    combination: Combination


def combinations(graph: Graph, passages: Sequence[Passage]) -> list[Found]:
    """Every dependency between two content words that the store knows."""
    arcs = [(index, *arc) for index, passage in enumerate(passages) for arc in _arcs(passage)]
    rows = graph.read_batched("score_pairs", "pairs", [_pair(_key(head), _key(tail), tail) for _, head, tail in arcs])
    stored = {
        row["name"]: row["value"] for row in graph.read("build/model_settings", names=["relations", "percentiles"])
    }
    scales = dict(zip(stored["relations"], np.reshape(stored["percentiles"], (-1, 101)), strict=True))
    found = []
    for (index, head, tail), row in zip(arcs, rows, strict=True):
        if row["association"] is not None:
            percentile = float(np.interp(row["association"], scales[row["relation"]], range(101)))
            start, end = min(head.start, tail.start), max(head.end, tail.end)
            place = index, start, end, head.passage.text[start:end]
            figures = row["association"], percentile, row["count"]
            triplet = row["head"], row["relation"], row["tail"]
            found.append(Found(head, tail, Combination(*place, *triplet, *figures, [])))
    return found


def most_unusual(ranker: Ranker, passages: Sequence[Passage], limit: int) -> list[Combination]:
    """Each text's combinations, those that the corpora lack first and the lowest percentile first."""
    found = [
        item
        for _, of_text in groupby(combinations(ranker.graph, passages), lambda f: f.combination.index)
        for item in sorted(of_text, key=lambda f: (f.combination.count > 0, f.combination.percentile))[:limit]
    ]
    slots = list(dict.fromkeys(slot for item in found for slot in (item.head, item.tail)))
    shortlists = dict(zip(slots, ranker.rank(slots, keep=lambda slot, row: row["fits"]), strict=True))
    options = [[(slot, row) for slot in (item.head, item.tail) for row in shortlists[slot]] for item in found]
    pairs = [
        _pair(_key(item.head), _key(item.tail), item.tail) | {"head" if slot is item.head else "tail": row["key"]}
        for item, of_item in zip(found, options, strict=True)
        for slot, row in of_item
    ]
    scores = iter(ranker.graph.read_batched("score_pairs", "pairs", pairs))
    return [
        replace(item.combination, alternatives=_likelier(item.combination, of_item, list(islice(scores, len(of_item)))))
        for item, of_item in zip(found, options, strict=True)
    ]


def summarise(name: str, texts: int, found: Sequence[Combination]) -> Group:
    """The interval comes from resampling whole texts."""
    if not found:
        return Group(name, texts, 0, None, None, None, None)
    index, percentiles = np.array([c.index for c in found]), np.array([c.percentile for c in found])
    sizes, sums = np.bincount(index), np.bincount(index, percentiles)
    used, random = np.flatnonzero(sizes), np.random.default_rng(0)
    means = [
        sums[drawn].sum() / sizes[drawn].sum() for drawn in (random.choice(used, len(used)) for _ in range(RESAMPLES))
    ]
    low, high = np.percentile(means, [2.5, 97.5]).tolist() if len(used) > 1 else (None, None)
    unusual = sum(c.percentile < UNUSUAL and not c.count for c in found) / len(found)
    return Group(name, texts, len(found), float(percentiles.mean()), low, high, unusual)


def _arcs(passage: Passage) -> Iterator[tuple[Slot, Slot]]:
    slots = {(id(slot.sentence), slot.word): slot for slot in slots_of(passage)}
    for (sentence, word), tail in slots.items():
        if tail.tree.relations[word] in SELECTING and (head := slots.get((sentence, tail.tree.heads[word] - 1))):
            yield head, tail


def _key(slot: Slot) -> str:
    return slot.key_of(slot.word)


def _pair(head: str, tail: str, place: Slot) -> Row:
    return {"head": head, "relation": place.tree.relations[place.word], "tail": tail}


def _likelier(own: Combination, options: list[tuple[Slot, Row]], scores: list[Row]) -> list[Alternative]:
    """Substitutes for either word that the corpora use with the other more often, or that go with it clearly better."""
    better = [
        (
            math.log(row["score"]) + scored["association"] + 2 * math.log1p(scored["count"]),
            Alternative(slot.start, slot.end, slot.text, row["form"], scored["association"], scored["count"]),
        )
        for (slot, row), scored in zip(options, scores, strict=True)
        if scored["count"] > own.count or (not own.count and scored["association"] > own.association + MIN_GAIN)
    ]
    return [alternative for _, alternative in sorted(better, key=lambda pair: -pair[0])[:ALTERNATIVES]]
