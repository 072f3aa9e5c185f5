"""Fit a model. Sampling, loss and the held-out check all stay on the device.

Each epoch draws from a seed of its own, so a run that is resumed ends exactly as an unbroken one.
"""

import copy
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import astuple
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor

from kgcomp.composition.default import DefaultModel
from kgcomp.composition.features import Features
from kgcomp.composition.model import CompositionModel
from kgcomp.composition.paper import PaperModel
from kgcomp.composition.priors import COUNT_POWER
from kgcomp.composition.ranking import tail_ranks
from kgcomp.composition.settings import Settings
from kgcomp.composition.triplets import Sampler, Triplets, codes
from kgcomp.corpus.analysis import META_TYPES, tag_analysis
from kgcomp.corpus.words import upos_of
from kgcomp.errors import InputError
from kgcomp.graph.bulk import Edges
from kgcomp.progress import Advance, Progress
from kgcomp.randomness import borrowed_generators
from kgcomp.results import Epoch

BATCH = range(2_048, 131_072)  # triplets to a step; a large corpus takes larger steps
STEPS = range(15, 100)  # to an epoch, as far as the batch allows
CPU_EPOCH = 1_000_000  # triplets at most, or waiting out the patience on a large corpus would take many minutes
TAUGHT_SHARE = 0.75  # the teacher's groups in a step, beside the corpus's
HELD_OUT = range(100, 3_000)  # triplets; a corpus that cannot spare the fewest trains on all
HELD_OUT_SHARE = 0.05
RANKED = 1_000
AVERAGED_STEPS = 100  # the model that is checked and kept is a moving average of the weights
PATIENCE = 3
SMALL_CORPUS_EPOCHS = 10

Lessons = tuple[Triplets, Tensor]  # a teacher's triplets, and the pool of each


def choose_device(name: str) -> torch.device:
    if name not in ("auto", "cpu", "cuda"):
        raise InputError(f"{name!r} is not a device.\nGive --device auto, cpu or cuda.")
    if name == "cuda" and not torch.cuda.is_available():
        raise InputError("PyTorch finds no CUDA GPU here.\nPass --device cpu, or install a CUDA build of PyTorch.")
    return torch.device("cuda" if name != "cpu" and torch.cuda.is_available() else "cpu")


def meta_types(words: list[str], relations: list[str], triplets: Triplets) -> list[str]:
    names, tags = np.unique([upos_of(key) for key in words], return_inverse=True)
    head, relation, tail, count = (column.numpy() for column in triplets)
    cells, which = np.unique((relation * len(names) + tags[head]) * len(names) + tags[tail], return_inverse=True)
    pairs: defaultdict[int, Counter[Any]] = defaultdict(Counter)
    for cell, total in zip(cells.tolist(), np.bincount(which, count).tolist(), strict=True):
        pairs[cell // len(names) ** 2][cell // len(names) % len(names), cell % len(names)] = total
    return [tag_analysis(pairs[relation])["metaType"] for relation in range(len(relations))]


class Training:
    def __init__(
        self, edges: Edges, features: Features, settings: Settings, device: torch.device, lessons: Lessons | None = None
    ) -> None:
        self.history: list[Epoch] = []
        self._settings, self._device = settings, device
        self._all, uses = Triplets.of(edges), torch.from_numpy(edges.word_counts).float()
        self._count = partial(CompositionModel.count, features=features, uses=uses)
        with self._seeded(0):
            kept, held_out = _split(self._all)
            self._model = _untrained(edges, features, uses, settings).to(device)
        self._model.attach(features)
        self._count(self._model, kept)
        self._known = codes(*self._all[:3]).to(device).sort().values
        self._held_out = held_out.to(device)
        power = COUNT_POWER if settings.preset == "default" else 1
        self._sampler = Sampler(kept._replace(weight=kept.weight**power).to(device))
        self._teacher = Sampler(lessons[0].to(device), lessons[1].to(device)) if lessons else None
        # An epoch draws as many triplets as there are distinct ones, or in the paper's model occurrences.
        drawn = len(kept.head) if power < 1 else int(kept.weight.double().sum())
        if device.type == "cpu" and power < 1:
            drawn = min(drawn, CPU_EPOCH)
        self.batch = min(max(drawn // STEPS.stop, BATCH.start), BATCH.stop)
        self.steps = max(math.ceil(drawn / self.batch), STEPS.start)
        self._optimiser = self._model.optimiser()
        buffers = {id(buffer): buffer for buffer in self._model.buffers()}
        self.averaged = copy.deepcopy(self._model, buffers)
        self.averaged.eval()
        self._best = _weights(self.averaged)

    @property
    def best_epoch(self) -> Epoch:
        return min(reversed(self.history), key=lambda epoch: epoch.held_out_loss or 0)

    @property
    def is_done(self) -> bool:
        epochs = self._settings.epochs if len(self._held_out.head) else min(self._settings.epochs, SMALL_CORPUS_EPOCHS)
        return bool(self.history) and len(self.history) >= min(epochs, self.best_epoch.epoch + PATIENCE)

    def run(self, progress: Progress, save: Callable[[dict[str, Any]], None] = lambda state: None) -> CompositionModel:
        """Train until the held-out loss stops falling, and return the best epoch's model, on the CPU."""
        with progress.task("Training steps") as advance:
            while not self.is_done:
                epoch = self._check(self.epoch(advance))
                save(self.state())
                held_out = f", held-out loss {epoch.held_out_loss:.3f}, MRR {epoch.mrr:.3f}" if epoch.mrr else ""
                progress.note(f"Epoch {epoch.epoch}: loss {epoch.loss:.3f}{held_out}")
        model: CompositionModel = copy.deepcopy(self.averaged).cpu()
        model.load_state_dict(self._best, strict=False)
        self._count(model, self._all)
        return model

    def epoch(self, advance: Advance = lambda done: None) -> float:
        """One pass, and its mean loss."""
        total, size = torch.zeros((), device=self._device), self._model.group_size
        weights, averages = list(self._model.parameters()), list(self.averaged.parameters())
        with self._seeded(len(self.history) + 1):
            for step in range(len(self.history) * self.steps, (len(self.history) + 1) * self.steps):
                batch = self._sampler.sample(self.batch // size, size)
                if self._teacher:
                    taught = self._teacher.sample(int(self.batch * TAUGHT_SHARE) // size, size)
                    heads, relations, tails = map(torch.cat, zip(batch, taught, strict=True))
                    batch = heads, relations, tails
                loss = self._model.group_loss(*batch)
                self._optimiser.zero_grad()
                loss.backward()
                torch.nn.utils.clip_grad_norm_(weights, 1.0)
                self._optimiser.step()
                with torch.no_grad():
                    total += loss
                    for average, weight in zip(averages, weights, strict=True):
                        average.lerp_(weight, max(1 / AVERAGED_STEPS, 4 / (step + 4)))
                advance(1)
        if not total.isfinite():
            raise InputError("Training diverged, so the store's model is unchanged.\nTry other settings or vectors.")
        return float(total) / self.steps

    def state(self) -> dict[str, Any]:
        return {
            "history": [astuple(epoch) for epoch in self.history],
            "model": _weights(self._model),
            "averaged": _weights(self.averaged),
            "best": self._best,
            "optimiser": self._optimiser.state_dict(),
        }

    def restore(self, state: dict[str, Any]) -> None:
        self.history, self._best = [Epoch(*epoch) for epoch in state["history"]], state["best"]
        self._model.load_state_dict(state["model"], strict=False)
        self.averaged.load_state_dict(state["averaged"], strict=False)
        self._optimiser.load_state_dict(state["optimiser"])

    @torch.no_grad()
    def _check(self, loss: float) -> Epoch:
        held_out_loss = mrr = None
        if len(self._held_out.head):
            with self._seeded(0):
                held_out_loss = float(
                    self.averaged.group_loss(*Sampler(self._held_out).sample(512, self.averaged.group_size))
                )
            score_tails = partial(self.averaged.tail_energies, self.averaged.embed())
            queries = codes(*self._held_out[:3])[:RANKED]
            mrr = float(tail_ranks(score_tails, queries, self._known, self.averaged.num_nodes).reciprocal().mean())
        self.history.append(Epoch(len(self.history) + 1, loss, held_out_loss, mrr))
        if self.best_epoch is self.history[-1]:
            self._best = _weights(self.averaged)
        return self.history[-1]

    @contextmanager
    def _seeded(self, epoch: int) -> Iterator[None]:
        """Draw from this run's seed, and leave the caller's generators as they were."""
        seed = int(np.random.SeedSequence([self._settings.seed, epoch]).generate_state(1)[0])
        on_gpu = self._device.type == "cuda"
        with borrowed_generators([self._device] if on_gpu else []):
            torch.default_generator.manual_seed(seed)
            if on_gpu:
                torch.cuda.manual_seed(seed)
            yield


def _split(triplets: Triplets) -> tuple[Triplets, Triplets]:
    """Hold out some triplets that occur once, since those are the most like unseen ones."""
    once = (triplets.weight == 1).nonzero()[:, 0]
    size = min(int(len(once) * HELD_OUT_SHARE), HELD_OUT.stop)
    held_out = once[torch.randperm(len(once))[: size if size >= HELD_OUT.start else 0]]
    kept = torch.ones(len(triplets.head), dtype=torch.bool).index_fill_(0, held_out, False)
    return triplets.pick(kept), triplets.pick(held_out)


def _untrained(edges: Edges, features: Features, uses: Tensor, settings: Settings) -> CompositionModel:
    if settings.preset == "default":
        return DefaultModel.untrained(features, edges.relations, uses)
    kinds = meta_types(edges.words, edges.relations, Triplets.of(edges))
    return PaperModel(
        edges.words,
        edges.relations,
        width=features.blocks[0].size(1),
        energy_of=[0 if settings.shared_energy else META_TYPES.index(kind) for kind in kinds],
        weight_decay=settings.weight_decay / int(edges.count.sum()),  # the paper's loss is a sum, and ours a mean
        **{name: getattr(settings, name) for name in ("energy", "ks", "kr", "alpha")},
    )


def _weights(model: CompositionModel) -> dict[str, Tensor]:
    return {name: weight.detach().clone() for name, weight in model.named_parameters()}
