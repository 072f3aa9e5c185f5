"""The `train` step: read the triplets, fit the model, write it back and switch the store to it."""

import numpy as np
import torch

from kgcomp.composition.embedder import Embedder
from kgcomp.composition.model import CompositionModel
from kgcomp.composition.training import choose_device, fit
from kgcomp.errors import InputError, NotBuiltError
from kgcomp.graph import models
from kgcomp.graph.bulk import Edges, read_edges
from kgcomp.graph.connection import Graph
from kgcomp.graph.models import Floats
from kgcomp.graph.state import State, begin, finish, serve
from kgcomp.lexicon.vectors import encoder_for, word_vectors
from kgcomp.progress import Progress
from kgcomp.results import Trained

EDGES_PER_PASS = 4_096


def train(graph: Graph, state: State, epochs: int, seed: int, device_name: str, progress: Progress) -> Trained:
    device = choose_device(device_name)
    if epochs < 1:
        raise InputError(f"Cannot train for {epochs} epochs.\nGive --epochs 1 or more.")
    edges = read_edges(graph)
    if not edges.relations:
        raise NotBuiltError("No stored sentence has two words, so there is nothing to learn.\nImport more text.")
    encoder = encoder_for(state.language)
    model, loss = fit(edges, word_vectors(edges.words, encoder, progress), epochs, seed, device, progress)

    run = begin(graph, "train")
    settings = {"encoder": encoder, "epochs": epochs, "seed": seed, "device": device.type, "loss": loss}
    graph.write("write/model", id=run, properties=settings | {"weights": model.to_bytes()})
    models.write_role_maps(graph, run, model.relations, model.bilinear_forms().numpy())
    Embedder(run, model, encoder, progress).write(graph, [row["key"] for row in graph.read("build/words")])
    serve(graph, "train", run)
    models.write_edge_scores(graph, run, edges, *_score_edges(model, edges), progress)
    graph.run_script("write/drop_old_models", model=run)
    finish(graph, "train")
    return Trained(run, len(edges.words), int(edges.count.sum()), epochs, loss, device.type)


@torch.no_grad()
def _score_edges(model: CompositionModel, edges: Edges) -> tuple[Floats, Floats]:
    """Each edge's energy and association."""
    head, relation, tail = map(torch.from_numpy, (edges.head, edges.relation, edges.tail))
    passes = zip(*(column.split(EDGES_PER_PASS) for column in (head, relation, tail)), strict=True)
    scores = np.concatenate([model(*triplets).numpy() for triplets in passes])
    return scores, scores - model.prior(head, relation, tail).numpy()
