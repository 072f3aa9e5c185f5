"""Let the server write one batch while the next is computed."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from joblib import cpu_count
from threadpoolctl import threadpool_limits


@contextmanager
def in_background() -> Iterator[Callable[..., None]]:
    """Yields a function that starts a call once the last has ended. A failure surfaces at the next, or at the end."""
    # BLAS threads that outnumber the free cores spend their time waiting for each other.
    with threadpool_limits(max(cpu_count() - 1, 1), "blas"), ThreadPoolExecutor(1) as pool:
        last: Future[object] = pool.submit(lambda: None)

        def start(work: Callable[..., object], /, *arguments: object, **keywords: object) -> None:
            nonlocal last
            last.result()
            last = pool.submit(work, *arguments, **keywords)

        yield start
        last.result()
