"""Time training epochs on generated triplets, on a GPU if there is one. Needs no database and no downloads.

    python benchmarks/epoch.py default [TRIPLETS]    the default model, on 10 million by default
    python benchmarks/epoch.py paper [TRIPLETS]      the paper preset beside one module per relation, on 190,000

Words and relations are drawn from Zipf distributions, with about as many words as a corpus of that size has.
"""

import statistics
import sys
import time
from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from kgcomp.composition.features import Features
from kgcomp.composition.paper import HIDDEN, LEARNING_RATE, SYNTAX_SPACE
from kgcomp.composition.settings import Settings
from kgcomp.composition.training import Training, choose_device
from kgcomp.composition.triplets import Triplets
from kgcomp.graph.bulk import Edges

RELATIONS = 35
ROUNDS = 3


def generated(triplets: int, width: int) -> tuple[Edges, Features]:
    random, words = np.random.default_rng(0), int(35 * triplets**0.5)

    def zipf(size: int) -> np.ndarray:
        chances = 1 / np.arange(3, size + 3)
        return random.choice(size, triplets, p=chances / chances.sum())

    head, relation, tail = zipf(words), np.sort(zipf(RELATIONS)), zipf(words)
    keys = [f"w{number}/{('NOUN', 'VERB', 'ADJ')[number % 3]}" for number in range(words)]
    uses = np.bincount(tail, minlength=words) + 1
    edges = Edges(keys, uses, [f"r{n}" for n in range(RELATIONS)], head, relation, tail, np.ones(triplets, np.int64))
    return edges, Features(keys, [functional.normalize(torch.randn(words, width))], torch.zeros(words))


class ModulePerRelation(nn.Module):
    """The paper's model as one would first write it: all negatives as rows, and a loop over the relations."""

    def __init__(self, vectors: Tensor, settings: Settings) -> None:
        super().__init__()
        self.vectors, self.settings = vectors, settings
        self.heads, self.tails = (nn.ModuleList(self._network() for _ in range(RELATIONS)) for _ in range(2))
        self.matrices = nn.ParameterList(torch.eye(SYNTAX_SPACE) for _ in range(4))

    def _network(self) -> nn.Module:
        first = nn.Linear(self.vectors.size(1), HIDDEN, bias=False)
        return nn.Sequential(first, nn.Sigmoid(), nn.Linear(HIDDEN, SYNTAX_SPACE, bias=False))

    def energy(self, head: Tensor, head_space: Tensor, tail: Tensor, tail_space: Tensor) -> Tensor:
        a, b = (self.vectors.new_zeros(len(head), SYNTAX_SPACE) for _ in range(2))
        for relation in range(RELATIONS):
            rows = head_space == relation
            a[rows] = self.heads[relation](self.vectors[head[rows]]) @ self.matrices[relation % 4]
            rows = tail_space == relation
            b[rows] = self.tails[relation](self.vectors[tail[rows]])
        return (a * b).sum(1)

    def loss(self, h: Tensor, r: Tensor, t: Tensor) -> Tensor:
        def other() -> Tensor:
            return (r + torch.randint_like(r, 1, RELATIONS)) % RELATIONS

        rows = [(h, r, t, r)]
        for _ in range(self.settings.ks // 3):
            word, is_head, changed = torch.randint_like(h, len(self.vectors)), torch.randint_like(h, 2) > 0, other()
            rows += [(t, r, h, r), (h, changed, t, changed), (word.where(is_head, h), r, t.where(is_head, word), r)]
        rows += [(h, r, t, other()) for _ in range(self.settings.kr)]
        energies = self.energy(*map(torch.cat, zip(*rows, strict=True))).view(len(rows), -1)
        true, false, crossed = energies.split([1, self.settings.ks, self.settings.kr])
        first = functional.softplus(-true).mean() + functional.softplus(false).sum(0).mean()
        return first + self.settings.alpha * functional.softplus(crossed).mean()


def plain_epoch(edges: Edges, features: Features, batch: int, device: torch.device) -> Callable[[], float]:
    model = ModulePerRelation(features.blocks[0].to(device), Settings("paper")).to(device)
    optimiser = torch.optim.Adam(model.parameters(), LEARNING_RATE, weight_decay=2e-7)
    head, relation, tail, _ = Triplets.of(edges).to(device)

    def epoch() -> float:
        for rows in torch.randperm(len(head), device=device).split(batch):
            loss = model.loss(head[rows], relation[rows], tail[rows])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
        return float(loss.detach())

    return epoch


def seconds(epoch: Callable[[], float]) -> float:
    """An epoch returns its loss as a number, so it has waited for the device."""
    started = time.perf_counter()
    epoch()
    return time.perf_counter() - started


def main(preset: str, triplets: int) -> None:
    device = choose_device("auto")
    edges, features = generated(triplets, 50 if preset == "paper" else 384)
    training = Training(edges, features, Settings(preset), device)
    epochs: dict[str, Callable[[], float]] = {"kgcomp": training.epoch}
    if preset == "paper":
        epochs["one module per relation"] = plain_epoch(edges, features, training.batch, device)
    training.epoch()  # warms the device up
    rounds = [{name: seconds(epoch) for name, epoch in epochs.items()} for _ in range(ROUNDS)]
    medians = {name: statistics.median(times[name] for times in rounds) for name in epochs}
    drawn = training.steps * training.batch
    for name, median in medians.items():
        print(f"{name}: {median:.2f} s for {drawn:,} triplets on {device}, {median / medians['kgcomp']:.1f} times")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else {"default": 10_000_000, "paper": 190_000}[sys.argv[1]])
