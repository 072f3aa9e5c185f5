"""Hand the store's graph and model to PyTorch Geometric, or measure the model on the user's files."""

from pathlib import Path

import torch

from kgcomp.composition.embedder import Embedder
from kgcomp.composition.evaluation import benchmark_for, measure
from kgcomp.composition.model import CompositionModel, Data
from kgcomp.composition.triplets import Triplets
from kgcomp.corpus.treebank import read_treebank
from kgcomp.graph.bulk import read_edges
from kgcomp.graph.connection import Graph
from kgcomp.progress import Progress
from kgcomp.results import Measure


def graph_data(graph: Graph) -> Data:
    edges = read_edges(graph)
    head, relation, tail, count = Triplets.of(edges)
    return Data(
        edge_index=torch.stack([head, tail]),
        edge_type=relation,
        edge_weight=count,
        num_nodes=len(edges.words),
        word_count=torch.from_numpy(edges.word_counts),
        words=edges.words,
        relations=edges.relations,
    )


def served_model(graph: Graph, progress: Progress) -> CompositionModel:
    served = Embedder.served(graph, progress)
    served.model.attach(served.sources.features(served.model.words, progress))
    return served.model


def evaluate(graph: Graph, test: Path, dev: Path | None, seed: int, progress: Progress) -> list[Measure]:
    served = Embedder.served(graph, progress)
    with progress.task("Making the test cases"):
        benchmark = benchmark_for(served.model, read_treebank(test), read_treebank(dev) if dev else None, seed)
    features = served.sources.features(benchmark.keys, progress)
    with progress.task("Scoring"):
        return measure(served.model, benchmark, features)
