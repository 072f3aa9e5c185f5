"""Fit the composition model to the graph's triplets. Sampling and loss stay on the device."""

import math

import torch
from torch import Tensor

from kgcomp.composition.model import CompositionModel
from kgcomp.composition.priors import role_priors
from kgcomp.errors import InputError
from kgcomp.graph.bulk import Edges
from kgcomp.lexicon.vectors import Vectors
from kgcomp.progress import Progress

GROUPS_PER_STEP = 32
GROUP_SIZE = 64
LEARNING_RATE = 0.003
WEIGHT_DECAY = 0.5
OFFSET_HALF_COUNT = 50  # a word seen this often gets half of its own offset


class TripletSampler:
    """Draws groups of triplet occurrences that share a relation."""

    def __init__(self, edges: Edges, device: torch.device) -> None:
        self._head, relation, self._tail, count = (
            torch.from_numpy(column).to(device) for column in (edges.head, edges.relation, edges.tail, edges.count)
        )
        self._ends = count.cumsum(0)
        self._sizes = count.new_zeros(len(edges.relations)).index_add_(0, relation, count)
        self._starts = self._sizes.cumsum(0) - self._sizes

    def sample(self) -> tuple[Tensor, Tensor, Tensor]:
        relations = torch.multinomial(self._sizes.float(), GROUPS_PER_STEP, replacement=True)
        draws = torch.randint(2**62, (GROUPS_PER_STEP, GROUP_SIZE), device=relations.device)
        occurrences = self._starts[relations, None] + draws % self._sizes[relations, None]
        picked = torch.searchsorted(self._ends, occurrences, right=True)
        return self._head[picked], relations, self._tail[picked]


def choose_device(name: str) -> torch.device:
    if name not in ("auto", "cpu", "cuda"):
        raise InputError(f"{name!r} is not a device.\nGive --device auto, cpu or cuda.")
    if name == "cuda" and not torch.cuda.is_available():
        raise InputError("PyTorch finds no CUDA GPU here.\nPass --device cpu, or install a CUDA build of PyTorch.")
    return torch.device("cuda" if name != "cpu" and torch.cuda.is_available() else "cpu")


def fit(
    edges: Edges, vectors: Vectors, epochs: int, seed: int, device: torch.device, progress: Progress
) -> tuple[CompositionModel, float]:
    """A trained model, on the CPU, and its mean loss over the last epoch."""
    steps_per_epoch = math.ceil(edges.count.sum() / (GROUPS_PER_STEP * GROUP_SIZE))
    steps = epochs * steps_per_epoch
    with torch.random.fork_rng(devices=[device] if device.type == "cuda" else []):
        torch.manual_seed(seed)
        model = _untrained(edges, vectors).to(device)
        sampler = TripletSampler(edges, device)
        optimiser = torch.optim.AdamW(model.parameters(), LEARNING_RATE, weight_decay=WEIGHT_DECAY, fused=True)
        schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.0, steps)
        losses = torch.empty(steps, device=device)
        with progress.task("Training", steps) as advance:
            for step in range(steps):
                loss = model.loss(*sampler.sample())
                optimiser.zero_grad()
                loss.backward()
                torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
                optimiser.step()
                schedule.step()
                losses[step] = loss.detach()
                advance(1)
    return model.cpu().eval(), float(losses[-steps_per_epoch:].mean())


def _untrained(edges: Edges, vectors: Vectors) -> CompositionModel:
    model = CompositionModel(edges.words, edges.relations)
    model.attach(torch.from_numpy(vectors))
    model.priors = role_priors(edges)
    counts = torch.from_numpy(edges.word_counts)
    model.evidence[: len(counts), 0] = counts / (counts + OFFSET_HALF_COUNT)
    return model
