"""Word sketches: one word's collocates, or two words' side by side."""

import json
import zlib
from dataclasses import fields
from itertools import groupby
from typing import Any, NamedTuple

from kgcomp.graph.connection import Graph
from kgcomp.results import Collocate, Contrast

_COLUMNS = [field.name for field in fields(Collocate)]


class Cut(NamedTuple):
    relation: str | None = None
    min_count: int = 1
    limit: int = 5


def collocates(graph: Graph, word: str, cut: Cut) -> list[Collocate]:
    stored = graph.read("build/stored_sketch", word=word) if cut == Cut() else []
    return _records(json.loads(zlib.decompress(stored[0]["sketch"])) if stored else _rows(graph, word, None, cut))


def to_store(graph: Graph, word: str) -> bytes:
    """The query reads all of a word's edges, so a frequent word's answer is kept."""
    return zlib.compress(json.dumps(_rows(graph, word, None, Cut())).encode(), 1)


def contrasts(graph: Graph, word: str, other: str, cut: Cut) -> list[Contrast]:
    found, uses = [], _records(_rows(graph, word, other, cut))
    for place, group in groupby(uses, lambda c: (c.relation, c.side, c.preposition, c.collocate)):
        by_word = {use.word: use for use in group}
        first, second = by_word.get(word), by_word.get(other)
        found.append(Contrast(word, other, *place, bool(first and second), first, second))
    return found


def _rows(graph: Graph, word: str, other: str | None, cut: Cut) -> list[list[Any]]:
    return graph.read_packed(
        "sketch", _COLUMNS, word=word, other=other, relation=cut.relation, minCount=cut.min_count, limit=cut.limit
    )


def _records(rows: list[list[Any]]) -> list[Collocate]:
    return [Collocate(row[0], row[1], row[2], row[3] or None, *row[4:]) for row in rows]  # '' is no preposition
