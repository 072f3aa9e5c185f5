"""Switch the store to a new model, and put its scores on the edges. Each score carries its model's id."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from kgcomp.background import in_background
from kgcomp.graph.bulk import Edges
from kgcomp.graph.connection import Graph, Row, Transaction
from kgcomp.progress import Progress

EDGES_PER_PAGE = 20_000
PAGES_IN_SWITCH = 8

Floats = NDArray[np.float32]


def switch_model(
    graph: Graph, model: str, edges: Edges, scores: Floats, associations: Floats, progress: Progress
) -> None:
    """One transaction holds the switch and as many edges as fit. Look-ups ignore the scores of any other model."""
    pages = _pages(edges, scores, associations)
    first = list(islice(pages, PAGES_IN_SWITCH))

    def switch(transaction: Transaction) -> None:
        for page in first:
            transaction.run("write/edge_scores", model=model, **page)
        transaction.run("write/store", properties={"model": model})
        for step in ("train", "lymphocytes"):  # similarity draws on the model's vectors
            transaction.run("write/step", step=step, current=False)

    with progress.task("Writing edge scores") as advance, in_background() as start:
        graph.transact(switch)
        for page in pages:
            start(graph.write, "write/edge_scores", model=model, **page)
            advance(EDGES_PER_PAGE)


def _pages(edges: Edges, scores: Floats, associations: Floats) -> Iterator[Row]:
    """A head's edges all go in one page."""
    by_head = np.argsort(edges.head, kind="stable")
    heads = edges.head[by_head]
    for page in np.split(by_head, np.unique(np.searchsorted(heads, heads[EDGES_PER_PAGE::EDGES_PER_PAGE]))):
        values: defaultdict[str, dict[str, list[float]]] = defaultdict(dict)
        columns = (column[page].tolist() for column in (edges.head, edges.relation, edges.tail, scores, associations))
        for head, relation, tail, *pair in zip(*columns, strict=True):
            values[edges.words[head]][f"{edges.relations[relation].upper()} {edges.words[tail]}"] = pair
        yield {"head": list(values), "values": list(values.values())}
