"""Rank the substitutes of many slots at a time, and find the evidence for the chosen ones."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from kgcomp.corpus.words import lemma_of
from kgcomp.graph.connection import Graph, Row
from kgcomp.paraphrase.slots import Slot
from kgcomp.progress import Progress
from kgcomp.results import Example, Substitute

if TYPE_CHECKING:
    from kgcomp.paraphrase.teacher import Teacher

SLOTS_PER_QUERY = 1_000
# Each kind of link, as an edit's `source` words it.
SOURCES = {
    "synonym": "WordNet synonym",
    "similar": "WordNet similar adjective",
    "related": "WordNet related word",
    "broader": "WordNet broader word",
    "narrower": "WordNet narrower word",
    "vector": "vector neighbour",
    "lymphocyte": "lymphocyte neighbour",
}

Option = tuple[Slot, Row]


class Ranker:
    """Ranks through `cypher/substitutes.cypher`, and then with the teacher unless it is `graph_only`."""

    def __init__(self, graph: Graph, language: str, graph_only: bool, progress: Progress) -> None:
        self.graph, self.language, self.graph_only, self.progress = graph, language, graph_only, progress

    def rank(
        self,
        slots: Sequence[Slot],
        sources: Callable[[Slot], Iterable[str]] = lambda slot: SOURCES,
        keep: Callable[[Slot, Row], bool] = lambda slot, row: True,
    ) -> list[list[Row]]:
        """Each slot's rows, best first, for the candidates with a `form` that fits it."""
        ranked: list[list[Row]] = []
        for batch in self.progress.batches("Ranking substitutes", slots, SLOTS_PER_QUERY):
            rows: list[list[Row]] = [[] for _ in batch]
            for row in self.shortlists([slot.parameters() | {"sources": list(sources(slot))} for slot in batch]):
                slot = batch[row["slot"]]
                row["form"] = slot.form_of(row)
                if row["form"] and keep(slot, row):
                    rows[row["slot"]].append(row)
            ranked += rows
        if self.graph_only or not any(ranked):
            return ranked
        from kgcomp.paraphrase.teacher import check_in_context

        return check_in_context(self.teacher, slots, ranked)

    def shortlists(self, slots: list[Row]) -> Iterable[Row]:
        return self.graph.read("substitutes", slots=slots)

    @cached_property
    def teacher(self) -> "Teacher":
        from kgcomp.paraphrase.teacher import Teacher

        return Teacher(self.language, self.progress)


def explain(graph: Graph, choices: Sequence[Option], with_examples: bool = True) -> list[Substitute]:
    """Each choice with its reasons, including an attested example where the corpus has one."""
    examples = {}
    for start in range(0, len(choices) if with_examples else 0, SLOTS_PER_QUERY):
        filled = [{"word": row["key"], "edges": slot.edges()} for slot, row in choices[start : start + SLOTS_PER_QUERY]]
        for found in graph.read("slot_examples", slots=filled):
            place = start + found.pop("slot")
            examples[place] = Example(**found)
    return [
        Substitute(
            lemma_of(row["key"]),
            row["form"],
            row["score"],
            SOURCES.get(row["source"]) or row["source"],
            row["association"],
            row.get("example") or examples.get(place),
        )
        for place, (_, row) in enumerate(choices)
    ]
