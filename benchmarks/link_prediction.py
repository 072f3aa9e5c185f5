"""How soon the default model, with no teacher, reaches the best MRR of PyKEEN's and PyG's DistMult and ComplEx.

    python benchmarks/link_prediction.py DATA [SECONDS]

DATA holds `ud/`. Each peer and setting trains on EWT train for SECONDS (120), and keeps its best MRR on the unseen
triplets of EWT dev. Clocks stop while MRR is measured. Needs the `benchmarks` extra, and no database.
"""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path
from typing import Any

import pykeen.models
import torch
import torch_geometric.nn.kge
from offline import edges_of, ewt, values
from pykeen.training import SLCWATrainingLoop
from pykeen.triples import CoreTriplesFactory
from torch import Tensor

from kgcomp.composition.evaluation import Benchmark
from kgcomp.composition.features import Sources
from kgcomp.composition.settings import Settings
from kgcomp.composition.training import Training, choose_device
from kgcomp.composition.triplets import Triplets
from kgcomp.graph.bulk import Edges
from kgcomp.progress import SILENT

DEVICE = choose_device("auto")
BATCH = 4_096
CHECKS = 5
GRID = [(32, 0.03), (64, 0.01)]  # dimensions and learning rate

ScoreTails = Callable[[Tensor, int], Tensor]
Run = Iterator[ScoreTails]  # yields after each epoch


def trilinear(nodes: Tensor, relations: Tensor) -> ScoreTails:
    """DistMult's scores for real embeddings, and ComplEx's for complex ones."""
    nodes, relations = nodes.detach().cpu(), relations.detach().cpu()
    tails = torch.view_as_real(nodes).flatten(1) if nodes.is_complex() else nodes

    def score_tails(head: Tensor, relation: int) -> Tensor:
        queries = nodes[head] * relations[relation]
        return (torch.view_as_real(queries).flatten(1) if nodes.is_complex() else queries) @ tails.T

    return score_tails


def pyg(name: str, edges: Edges, dimensions: int, rate: float) -> Run:
    model = getattr(torch_geometric.nn.kge, name)(len(edges.words), len(edges.relations), dimensions).to(DEVICE)
    optimiser = torch.optim.Adam(model.parameters(), rate, weight_decay=1e-6)
    head, relation, tail, _ = Triplets.of(edges).to(DEVICE)
    while True:
        for rows in torch.randperm(len(head), device=DEVICE).split(BATCH):
            optimiser.zero_grad()
            model.loss(head[rows], relation[rows], tail[rows]).backward()
            optimiser.step()
        nodes, relations = model.node_emb.weight, model.rel_emb.weight
        if name == "ComplEx":
            nodes, relations = (
                torch.complex(nodes, model.node_emb_im.weight),
                torch.complex(relations, model.rel_emb_im.weight),
            )
        yield trilinear(nodes, relations)


def keen(name: str, edges: Edges, dimensions: int, rate: float) -> Run:
    """A softmax over 16 sampled tails, which suits a test that ranks tails."""
    triples = CoreTriplesFactory.create(
        torch.stack(Triplets.of(edges)[:3], dim=1), len(edges.words), len(edges.relations)
    )
    options: dict[str, Any] = {"regularizer": None, "entity_initializer": "xavier_uniform"}
    options |= {"entity_constrainer": None} if name == "DistMult" else {}
    model = getattr(pykeen.models, name)(
        triples_factory=triples, embedding_dim=dimensions, loss="crossentropy", random_seed=0, **options
    ).to(DEVICE)
    loop = SLCWATrainingLoop(
        model=model,
        triples_factory=triples,
        optimizer=torch.optim.Adam(model.parameters(), rate, weight_decay=1e-5),
        negative_sampler_kwargs={"num_negs_per_pos": 16, "corruption_scheme": ["tail"]},
        automatic_memory_optimization=False,
    )
    for epoch in range(1, sys.maxsize):
        loop.train(triples, epoch, BATCH, continue_training=epoch > 1, use_tqdm=False)
        yield trilinear(model.entity_representations[0](), model.relation_representations[0]())


def ours(edges: Edges) -> Run:
    """The first check comes before any epoch, with the priors counted. The clock includes reading cached vectors."""
    settings = Settings(teacher="none")
    training = Training(edges, Sources.chosen(settings, "en").features(edges.words, SILENT), settings, DEVICE)
    while True:
        model, words = training.averaged, training.averaged.embed()
        yield lambda head, relation: model.tail_energies(words, head.to(DEVICE), relation).cpu()  # noqa: B023
        training.epoch()


def curve(run: Run, benchmark: Benchmark, budget: float, checks: int) -> list[tuple[float, float]]:
    """MRR and training seconds, at even steps through the budget."""
    points: list[tuple[float, float]] = []
    spent = 0.0
    while spent < budget:
        started = time.perf_counter()
        score_tails = next(run)
        spent += time.perf_counter() - started
        if spent >= min(budget * (len(points) + 1) / checks, budget):
            with torch.no_grad():
                points.append((values(benchmark.ranking(score_tails))["MRR", "all"], spent))
    return points


def main(data: Path, budget: float) -> None:
    logging.disable(logging.WARNING)
    edges = edges_of(ewt(data, "train"))
    benchmark = Benchmark(edges.words, edges.relations, Triplets.of(edges), ewt(data, "dev"), None)
    Sources.chosen(Settings(teacher="none"), "en").features(edges.words, SILENT)
    bests = []
    for library, name, (dimensions, rate) in product((keen, pyg), ("DistMult", "ComplEx"), GRID):
        bests.append(max(curve(library(name, edges, dimensions, rate), benchmark, budget, CHECKS)))
        print(f"{library.__name__} {name}, {dimensions}d, rate {rate}: MRR %.3f at %.0f s" % bests[-1], flush=True)
    best, taken = max(bests)
    points = curve(ours(edges), benchmark, 5, 100)
    print("kgcomp:", ", ".join(f"{mrr:.3f} at {spent:.1f} s" for mrr, spent in points))
    if reached := [spent for mrr, spent in points if mrr >= best]:
        print(f"kgcomp reaches {best:.3f} in {reached[0] / taken:.1%} of the best peer's time")


if __name__ == "__main__":
    main(Path(sys.argv[1]), float(sys.argv[2]) if len(sys.argv) > 2 else 120)
