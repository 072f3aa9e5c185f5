"""Write a user's output file whole or not at all."""

import gzip
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kgcomp.errors import InputError

STANDARD_OUTPUT = Path("-")


def ending_of(path: Path) -> str:
    """In lower case, and before any `.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix[1:]


def check_new(path: Path, overwrite: bool) -> None:
    if not path.absolute().parent.is_dir():
        raise InputError(f"Could not write {path}: its folder does not exist.\nCreate it, or choose another.")
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a file.\nGive the name of the file to write.")
    if path.exists() and not overwrite:
        raise InputError(f"{path} exists already.\nChoose another name, or pass --overwrite.")


@contextmanager
def new_file(path: Path, overwrite: bool) -> Iterator[Any]:
    """A binary file, which is gzipped if its name says so."""
    if path == STANDARD_OUTPUT:
        sys.stdout.flush()
        yield sys.stdout.buffer
        return
    check_new(path, overwrite)
    target = path.resolve()
    try:
        with tempfile.TemporaryDirectory(prefix=".kgcomp-", dir=target.parent) as folder:
            draft = Path(folder, target.name)
            with draft.open("wb") as file:
                if path.suffix.lower() == ".gz":
                    with gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
                        yield packed
                else:
                    yield file
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
    except OSError as error:
        raise InputError(
            f"Could not write {path}: {error.strerror or error}.\n"
            "Check that you may write there and that the disk has space."
        ) from error
