"""Keep a run's progress in a file until its model is stored, so that the same command carries on after a stop."""

import hashlib
import pickle
from pathlib import Path
from typing import Any

import numpy as np
import torch

from kgcomp.composition.features import Features
from kgcomp.composition.settings import Settings
from kgcomp.graph.bulk import Edges


class Checkpoint:
    """Whatever was saved for other triplets, vectors or settings is ignored."""

    def __init__(self, folder: Path, edges: Edges, features: Features, settings: Settings) -> None:
        self._folder = folder
        digest = hashlib.sha256(repr((settings, edges.words, edges.relations)).encode())
        for column in (edges.head, edges.relation, edges.tail, edges.count, *(b.numpy() for b in features.blocks)):
            digest.update(np.ascontiguousarray(column).data)
        self._run = digest.hexdigest()

    def load(self, name: str) -> Any:
        try:
            run, saved = torch.load(self._folder / name, "cpu", weights_only=True)
        except (OSError, RuntimeError, EOFError, pickle.UnpicklingError):  # absent, or cut short by a power failure
            return None
        return saved if run == self._run else None

    def save(self, name: str, state: Any) -> None:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        with (self._folder / "draft").open("wb") as file:
            torch.save((self._run, state), file)
        (self._folder / "draft").replace(self._folder / name)

    def clear(self) -> None:
        for path in self._folder.glob("*"):
            path.unlink()
