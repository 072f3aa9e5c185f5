"""Leave the caller's random state as it was."""

import importlib
import random
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

_in_use = threading.RLock()

# Rich draws a number as it is imported, and several of our libraries import it.
_state = random.getstate()
importlib.import_module("rich.style")
random.setstate(_state)


@contextmanager
def borrowed_generators(gpus: Sequence[Any] = ()) -> Iterator[None]:
    """Torch draws from its global generators to train, to load a model and to parse. One thread has them at a time."""
    import torch

    with _in_use, torch.random.fork_rng(devices=gpus):
        yield
