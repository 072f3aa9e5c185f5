"""Write a model's output to the graph. All of it carries the model's id, and only the served id is read."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from kgcomp.graph.bulk import PAGE_WORDS, Edges
from kgcomp.graph.connection import Graph
from kgcomp.progress import Progress

Floats = NDArray[np.float32]


def write_role_maps(graph: Graph, model: str, relations: list[str], forms: Floats) -> None:
    """For each role, the matrix that takes a partner's vector to the direction its best fillers lie in."""
    matrices = np.stack([forms, forms.transpose(0, 2, 1)], axis=1).reshape(-1, *forms.shape[1:])
    columns = {
        "role": [f"{relation}:{side}" for relation in relations for side in ("head", "tail")],
        "index": list(range(len(matrices))),
        "matrix": matrices.reshape(len(matrices), -1).tolist(),
        "norms": np.linalg.norm(matrices, axis=2).tolist(),
    }
    graph.write_columns("write/role_maps", columns, model=model)


def vector_rows(vectors: Floats, priors: Floats) -> list[dict[str, object]]:
    """The properties of each word's `WordVector` node."""
    columns = vectors.tolist(), np.linalg.norm(vectors, axis=1).tolist(), priors.tolist()
    return [{"vector": v, "norm": norm, "priors": p} for v, norm, p in zip(*columns, strict=True)]


def write_word_vectors(graph: Graph, model: str, keys: Sequence[str], vectors: Floats, priors: Floats) -> None:
    graph.write("write/word_vectors", model=model, key=list(keys), properties=vector_rows(vectors, priors))


def write_edge_scores(
    graph: Graph, model: str, edges: Edges, scores: Floats, associations: Floats, progress: Progress
) -> None:
    by_head = np.argsort(edges.head, kind="stable")
    page_starts = np.searchsorted(edges.head[by_head], range(PAGE_WORDS, len(edges.words), PAGE_WORDS))
    with progress.task("Writing edge scores", len(by_head)) as advance:
        for page in np.split(by_head, page_starts):
            values: defaultdict[str, dict[str, list[float]]] = defaultdict(dict)
            columns = (
                column[page].tolist() for column in (edges.head, edges.relation, edges.tail, scores, associations)
            )
            for head, relation, tail, *pair in zip(*columns, strict=True):
                values[edges.words[head]][f"{edges.relations[relation].upper()} {edges.words[tail]}"] = pair
            graph.write("write/edge_scores", model=model, head=list(values), values=list(values.values()))
            advance(len(page))
