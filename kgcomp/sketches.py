"""Word sketches: one word's collocates, or two words' side by side."""

from itertools import groupby

from kgcomp.graph.connection import Graph, Row
from kgcomp.results import Collocate, Contrast


def collocates(graph: Graph, word: str, relation: str | None, min_count: int, limit: int) -> list[Collocate]:
    rows = graph.read("sketch", word=word, other=None, relation=relation, minCount=min_count, limit=limit)
    return list(map(_collocate, rows))


def contrasts(graph: Graph, word: str, other: str, relation: str | None, min_count: int, limit: int) -> list[Contrast]:
    rows = graph.read("sketch", word=word, other=other, relation=relation, minCount=min_count, limit=limit)
    found = []
    for place, group in groupby(map(_collocate, rows), lambda c: (c.relation, c.side, c.preposition, c.collocate)):
        uses = {use.word: use for use in group}
        first, second = uses.get(word), uses.get(other)
        found.append(Contrast(word, other, *place, bool(first and second), first, second))
    return found


def _collocate(row: Row) -> Collocate:
    del row["shared"]
    row["preposition"] = row["preposition"] or None
    return Collocate(**row)
