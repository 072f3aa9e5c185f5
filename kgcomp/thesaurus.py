"""Look up a word's neighbours, and what two words have in common."""

from collections.abc import Sequence
from dataclasses import fields, replace

from kgcomp.errors import InputError
from kgcomp.graph.connection import Graph, Row
from kgcomp.lookup import Lookup
from kgcomp.results import Context, Similarity

MEASURES = ("similarity", "lymphocyte")
STORED_NEIGHBOURS = 10
MAX_NEIGHBOURS = 1_000
CONTEXTS_PER_SIDE = 5
_FIELDS = {field.name for field in fields(Similarity)}


def similar(
    lookup: Lookup, word: str, other: str | None, limit: int, by: str, relation: str | None, side: str | None
) -> list[Similarity]:
    graph, relation = lookup.graph, lookup.relation(relation)
    if other is None:
        [key] = lookup.keys([word], unused_too=by == "similarity" and not relation)
        if relation:
            return role_neighbours(graph, key, None, relation, side, limit)
        return neighbours(graph, key, limit, by)
    keys = lookup.alike_keys(word, other, unused_too=True)
    [pair] = role_neighbours(graph, *keys, relation, side, 1) if relation else pairs(graph, [keys])
    return [with_contexts(graph, pair, relation, side)]


def neighbours(graph: Graph, word: str, limit: int, by: str) -> list[Similarity]:
    """The stored neighbours where they suffice; otherwise a search through the words nearest in meaning."""
    if by == "lymphocyte":
        return _listed(graph, graph.read("used_alike", word=word, limit=limit))
    stored = [Similarity(**row) for row in graph.read("similar_words", word=word, limit=limit)]
    if stored and (limit <= STORED_NEIGHBOURS or len(stored) < STORED_NEIGHBOURS):
        return stored
    shortlist = graph.read("near_in_meaning", word=word, limit=30 + 2 * min(limit, MAX_NEIGHBOURS))
    found = {pair.word2: pair for pair in _listed(graph, shortlist) + stored if pair.similarity}
    return sorted(found.values(), key=lambda pair: (-(pair.similarity or 0), pair.word2))[: min(limit, MAX_NEIGHBOURS)]


def role_neighbours(
    graph: Graph, word: str, other: str | None, relation: str, side: str | None, limit: int
) -> list[Similarity]:
    """`similarity` and `shared` are those within the role; the other figures stay the pair's own."""
    rows = graph.read("similar_in_role", word=word, other=other, relation=relation, side=side, limit=limit)
    if other and not rows:
        rows = [{"word1": word, "word2": other, "similarity": 0.0, "shared": []}]
    general = pairs(graph, [(word, row["word2"]) for row in rows])
    return [replace(g, similarity=r["similarity"], shared=r["shared"]) for g, r in zip(general, rows, strict=True)]


def pairs(graph: Graph, keys: Sequence[tuple[str, str]]) -> list[Similarity]:
    return list(map(_record, signals(graph, keys)))


def signals(graph: Graph, keys: Sequence[tuple[str, str]]) -> list[Row]:
    return graph.read_batched("similar_pairs", "pairs", [list(pair) for pair in keys])


def with_contexts(graph: Graph, pair: Similarity, relation: str | None, side: str | None) -> Similarity:
    rows = graph.read("shared_contexts", word=pair.word1, other=pair.word2, relation=relation, limit=CONTEXTS_PER_SIDE)
    return replace(pair, contexts=[Context(**row) for row in rows if side in (None, row["side"])])


def check_options(by: str, relation: str | None, side: str | None) -> None:
    if by not in MEASURES:
        raise InputError(f"Cannot rank by {by!r}.\nUse one of: {', '.join(MEASURES)}.")
    if side not in (None, "head", "tail") or (side and not relation):
        raise InputError(f"Cannot use --side {side}.\nGive head or tail, along with --relation.")
    if relation and by != "similarity":
        raise InputError("The lymphocyte measure spans all relations.\nLeave out --by or --relation.")


def _listed(graph: Graph, shortlist: list[Row]) -> list[Similarity]:
    rows = signals(graph, [(row["word1"], row["word2"]) for row in shortlist])
    return [_record(row) for row in rows if row["opposite"] is False]


def _record(row: Row) -> Similarity:
    return Similarity(**{name: value for name, value in row.items() if name in _FIELDS})
