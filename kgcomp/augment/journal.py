"""The edits made so far, kept beside the output, so that an interrupted run carries on where it stopped."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from filelock import FileLock, Timeout

from kgcomp.augment.dataset import Variants
from kgcomp.errors import InputError
from kgcomp.results import Edit, Example


class Journal:
    """A first line that identifies the job, and then a line for each batch."""

    def __init__(self, file: IO[bytes], job: str) -> None:
        self._file, self.entries = file, 0
        file.seek(0)
        if file.readline() != (first := f"{job}\n".encode()):
            file.truncate(0)
            file.write(first)
        whole = len(first)
        for batch in self._batches():
            self.entries, whole = self.entries + len(batch), file.tell()
        file.truncate(whole)  # a line that was cut short

    def add(self, batch: list[Variants]) -> None:
        self._file.write(json.dumps(batch, default=lambda record: list(vars(record).values())).encode() + b"\n")
        self._file.flush()
        self.entries += len(batch)

    def __iter__(self) -> Iterator[Variants]:
        for batch in self._batches():
            yield from ([list(map(_edit, edits)) for edits in entry] for entry in batch)

    def _batches(self) -> Iterator[list[Any]]:
        self._file.seek(0)
        self._file.readline()
        for line in self._file:
            try:
                batch = json.loads(line)
            except ValueError:
                return
            if line.endswith(b"\n"):
                yield batch


def _edit(fields: list[Any]) -> Edit:
    fields[-1] = fields[-1] and Example(*fields[-1])
    return Edit(*fields)


@contextmanager
def open_journal(output: Path, job: str) -> Iterator[Journal]:
    """It is deleted once the job is done, or if it holds nothing."""
    path = output.with_name(f".{output.name[:200]}.kgcomp-journal")
    lock = path.with_suffix(".kgcomp-lock")
    try:
        with FileLock(lock, timeout=0), ExitStack() as stack:
            stack.callback(lock.unlink, missing_ok=True)
            path.touch(0o600)
            journal = Journal(stack.enter_context(path.open("a+b")), job)
            stack.callback(lambda: None if journal.entries else path.unlink(missing_ok=True))
            yield journal
            path.unlink()
    except Timeout:
        raise InputError(f"Another run is writing {output}.\nWait for it, or choose another name.") from None
    except OSError as error:
        raise InputError(
            f"Could not write {output}: {error.strerror}.\n"
            "Check that you may write there and that the disk has space, and run the command again."
        ) from error
