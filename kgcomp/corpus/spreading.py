"""Run a function over batches, here or on a Dask cluster. The batches, and so the results, are the same either way."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, Protocol, TypeVar

from kgcomp.errors import InputError, KgcompError, ServerError, one_line

CONNECT_SECONDS = 15
WORKER_SECONDS = 120
BATCHES_PER_WORKER = 3  # under way at once, which bounds memory
_ADDRESS = re.compile(r"((tcp|tls|wss?)://)?([\w.-]+|\[[0-9a-fA-F:.]+\]):(?P<port>[0-9]{1,5})")

K = TypeVar("K")
A = TypeVar("A")
R = TypeVar("R")


class Spread(Protocol):
    def __call__(self, work: Callable[[A], R], jobs: Iterable[tuple[K, A]], /) -> Iterator[tuple[K, R]]:
        """Each job is something to hand back and an argument of `work`. Results come in the jobs' order."""


def here(work: Callable[[A], R], jobs: Iterable[tuple[K, A]], /) -> Iterator[tuple[K, R]]:
    return ((kept, work(argument)) for kept, argument in jobs)


@contextmanager
def spreading(scheduler: str | None) -> Iterator[Spread]:
    if scheduler is None:
        yield here
        return
    if not (address := _ADDRESS.fullmatch(scheduler)) or int(address["port"]) >= 2**16:
        raise InputError(f"{scheduler!r} is not a scheduler's address.\nGive one such as tcp://10.0.0.1:8786.")
    try:
        from distributed import Client
    except ImportError:
        raise InputError('--scheduler needs Dask.\nIn kgcomp\'s folder, run: pip install ".[dask]"') from None
    with _explained(scheduler):
        client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    with client:
        yield partial(_on_cluster, client, scheduler)


def _on_cluster(
    client: Any, scheduler: str, work: Callable[[A], R], jobs: Iterable[tuple[K, A]]
) -> Iterator[tuple[K, R]]:
    """If a worker dies, Dask gives its batches to the others."""
    pending: deque[tuple[K, Any]] = deque()

    def first_done() -> tuple[K, R]:
        kept, future = pending.popleft()
        with _explained(scheduler):
            while not future.done():
                client.wait_for_workers(1, WORKER_SECONDS)
                with suppress(TimeoutError):
                    future.exception(timeout=1)
            return kept, future.result()

    for kept, argument in jobs:
        with _explained(scheduler):
            pending.append((kept, client.submit(partial(work, argument), pure=False)))
            room = BATCHES_PER_WORKER * len(client.nthreads())
        while len(pending) > room:
            yield first_done()
    while pending:
        yield first_done()


@contextmanager
def _explained(scheduler: str) -> Iterator[None]:
    try:
        yield
    except KgcompError:  # a worker's own, such as a text that is too long
        raise
    except Exception as error:  # Dask raises many kinds, and passes on its workers'
        raise ServerError(
            f"The Dask cluster at {scheduler} failed: {one_line(error)}\n"
            "Check that it is running, with workers that have this kgcomp and Stanza's models, and try again."
        ) from error
