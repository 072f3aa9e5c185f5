"""Rank the substitutes of many slots at a time, and find the evidence for the chosen ones."""

from collections.abc import Callable, Iterable, Sequence

from kgcomp.corpus.words import lemma_of
from kgcomp.graph.connection import Graph, Row
from kgcomp.paraphrase.slots import Slot
from kgcomp.progress import Progress
from kgcomp.results import Example, Substitute

SLOTS_PER_QUERY = 1_000
# Each kind of link, as an edit's `source` words it.
SOURCES = {
    "synonym": "WordNet synonym",
    "similar": "WordNet similar adjective",
    "related": "WordNet related word",
    "broader": "WordNet broader word",
    "narrower": "WordNet narrower word",
}


def rank(
    graph: Graph,
    slots: Sequence[Slot],
    graph_only: bool,
    progress: Progress,
    sources: Callable[[Slot], Iterable[str]] = lambda slot: SOURCES,
    keep: Callable[[Slot, Row], bool] = lambda slot, row: True,
) -> list[list[Row]]:
    """Each slot's rows of `substitutes.cypher`, best first, for the candidates with a `form` that fits it."""
    ranked: list[list[Row]] = []
    for batch in progress.batches("Ranking substitutes", slots, SLOTS_PER_QUERY):
        rows: list[list[Row]] = [[] for _ in batch]
        asked = [slot.parameters() | {"sources": list(sources(slot))} for slot in batch]
        for row in graph.read("substitutes", slots=asked):
            slot = batch[row["slot"]]
            row["form"] = slot.form_of(row["key"])
            if row["form"] and keep(slot, row):
                rows[row["slot"]].append(row)
        ranked += rows
    if graph_only:
        return ranked
    from kgcomp.paraphrase.teacher import check_in_context

    return check_in_context(slots, ranked, progress)


def explain(graph: Graph, choices: Sequence[tuple[Slot, Row]]) -> list[Substitute]:
    """Each choice with its reasons, including an attested example where the corpus has one."""
    examples = {}
    for start in range(0, len(choices), SLOTS_PER_QUERY):
        filled = [{"word": row["key"], "edges": slot.edges()} for slot, row in choices[start : start + SLOTS_PER_QUERY]]
        for found in graph.read("slot_examples", slots=filled):
            place = start + found.pop("slot")
            examples[place] = Example(**found)
    return [
        Substitute(
            lemma_of(row["key"]),
            row["form"],
            row["score"],
            SOURCES[row["source"]],
            row["association"],
            examples.get(place),
        )
        for place, (_, row) in enumerate(choices)
    ]
