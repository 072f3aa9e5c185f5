"""Leave the caller's random state as it was."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

_in_use = threading.RLock()


@contextmanager
def borrowed_generators(gpus: Sequence[Any] = ()) -> Iterator[None]:
    """Torch draws from its global generators to train, to load a model and to parse. One thread has them at a time."""
    import torch

    with _in_use, torch.random.fork_rng(devices=gpus):
        yield
