"""How often the first substitute is one that people gave."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from kgcomp.corpus.inputs import passages
from kgcomp.corpus.words import fold, lemma_of
from kgcomp.errors import InputError
from kgcomp.graph.connection import Graph, Row
from kgcomp.graph.state import State
from kgcomp.item_files import marked_items
from kgcomp.paraphrase.guards import editable_slots
from kgcomp.paraphrase.ranking import Ranker
from kgcomp.paraphrase.rewrite import accepted
from kgcomp.paraphrase.settings import Rewriting
from kgcomp.paraphrase.suggest import slot_at
from kgcomp.progress import Progress
from kgcomp.results import Measure


class Item(NamedTuple):
    context: str
    offset: int
    lemma: str | None
    substitutes: set[str]


def read_items(path: Path) -> list[Item]:
    items = []
    for number, item in marked_items(path):
        given = item.get("substitutes")
        words: list[Any] = (
            [w.get("substitute") if isinstance(w, dict) else w for w in given] if isinstance(given, list) else [0]
        )
        if not all(isinstance(word, str) for word in words):
            raise InputError(
                f"{path}:{number}: this item has no list of `substitutes`.\nList the lemmas that people gave."
            )
        items.append(Item(item["context"], item["offset"], item.get("lemma"), set(map(fold, words))))
    if not items:
        raise InputError(f"{path} has no items.\nGive one JSON object a line.")
    return items


def measure(graph: Graph, state: State, path: Path, asked: Rewriting, progress: Progress) -> Iterator[Measure]:
    """An item with no answer is a miss. P@1's baseline ranks the same candidates by meaning alone."""
    items, language = read_items(path), state.language or "en"
    parsed = passages([item.context for item in items], language, progress)
    marked = [(item, slot) for item, text in zip(items, parsed, strict=True) if (slot := slot_at(text, item.offset))]
    editable = [(item, s) for item, s in marked if s.start in {free.start for free in editable_slots(s.passage)}]

    def hits(cases: Sequence[tuple[Item, object]], ranked: list[list[Row]]) -> list[bool]:
        return [
            lemma_of(rows[0]["key"]) in item.substitutes for (item, _), rows in zip(cases, ranked, strict=True) if rows
        ]

    for mode in ["graph-only"] if asked.graph_only else ["default", "graph-only"]:
        ranker = Ranker(graph, language, mode == "graph-only", progress)
        ranked = ranker.rank([slot for _, slot in marked])
        first, plain = (
            hits(marked, ranked),
            hits(marked, [sorted(rows, key=lambda r: -r["meaning"]) for rows in ranked]),
        )
        yield Measure("P@1", mode, len(first), sum(first) / len(items), sum(plain) / len(items))
        swaps = hits(editable, accepted(ranker, asked, [slot for _, slot in editable]))
        yield Measure("accepted precision", mode, len(swaps), sum(swaps) / len(swaps) if swaps else None, None)
        yield Measure("coverage", mode, len(items), len(swaps) / len(items), None)
