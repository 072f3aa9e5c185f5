"""How long steps tell their caller what they are doing."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from filelock import FileLock, Timeout

T = TypeVar("T")
Advance = Callable[[int], None]


class Progress:
    """Reports nothing. Override `task` and `note` to show progress your own way."""

    @contextmanager
    def task(self, description: str, total: int | None = None) -> Iterator[Advance]:
        """Span one piece of work; the yielded function takes the number of units just done."""
        yield lambda done: None

    def note(self, message: str) -> None:
        """Pass on something worth knowing that is not an error."""

    def batches(self, description: str, items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
        """Slice `items`, as one task that advances after each slice."""
        with self.task(description, len(items)) as advance:
            for start in range(0, len(items), size):
                batch = items[start : start + size]
                yield batch
                advance(len(batch))

    @contextmanager
    def holding(self, lock: FileLock, waiting_for: str) -> Iterator[None]:
        """Hold a lock, and say so if that means waiting for another process."""
        try:
            lock.acquire(timeout=1)
        except Timeout:
            with self.task(f"Waiting for {waiting_for}"):
                lock.acquire()
        try:
            yield
        finally:
            lock.release()


SILENT = Progress()
