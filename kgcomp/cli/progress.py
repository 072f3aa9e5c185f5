"""Progress on standard error: a live bar on a terminal, and an occasional line anywhere else."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich import progress as bars
from rich.console import Console

from kgcomp.cli.output import printable
from kgcomp.progress import Advance, Progress

SECONDS_BETWEEN_LINES = 10


class ConsoleProgress(Progress):
    def __init__(self) -> None:
        self._console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)

    def note(self, message: str) -> None:
        self._console.print(printable(message))

    @contextmanager
    def task(self, description: str, total: int | None = None) -> Iterator[Advance]:
        started = time.monotonic()
        with (self._bar if self._console.is_terminal else self._lines)(printable(description), total) as advance:
            yield advance
        if (seconds := time.monotonic() - started) >= 1:
            self._console.print(f"{printable(description)}: done in {seconds:.0f} s", style="dim")

    @contextmanager
    def _bar(self, description: str, total: int | None) -> Iterator[Advance]:
        columns = (
            bars.TextColumn("{task.description}", markup=False),
            bars.BarColumn(),
            bars.TaskProgressColumn(),
        )
        with bars.Progress(*columns, bars.TimeElapsedColumn(), console=self._console, transient=True) as bar:
            task = bar.add_task(description, total=total)
            yield lambda done: bar.advance(task, done)

    @contextmanager
    def _lines(self, description: str, total: int | None) -> Iterator[Advance]:
        completed, last_line = 0, time.monotonic()

        def advance(done: int) -> None:
            nonlocal completed, last_line
            completed += done
            if time.monotonic() - last_line >= SECONDS_BETWEEN_LINES:
                last_line = time.monotonic()
                self._console.print(f"{description}: {completed:,}" + (f" of {total:,}" if total else ""))

        yield advance
