"""Move the managed server's database through one file, in Neo4j's own dump format, which holds data and no code."""

import shutil
from collections.abc import Callable
from pathlib import Path

from kgcomp.errors import InputError, ServerError
from kgcomp.files import new_file
from kgcomp.server.launch import Neo4j, logged_cause
from kgcomp.server.managed import ManagedServer


def dump(server: ManagedServer, path: Path, overwrite: bool) -> None:
    """Neo4j dumps only a stopped database, so the server pauses."""
    with server.locked(), new_file(path, overwrite) as file:
        server.stop()
        neo4j = Neo4j(server.folder, server.progress)
        with server.progress.task("Writing the dump"):
            if not neo4j.administer("database", "dump", "neo4j", "--to-stdout", write=file):
                raise ServerError(
                    f"Could not dump the store: {logged_cause(neo4j.admin_log)}\n"
                    "Check that the disk has space, and run the command again."
                )
    server.launch()


def restore(server: ManagedServer, path: Path, check: Callable[[ManagedServer], None]) -> None:
    """Load the dump into a server of its own, and give its data to the store only once `check` has passed."""
    discard_trial(server)
    trial = _trial(server)
    try:
        with server.locked(), trial.locked():  # makes both folders
            if server.password_file.exists():
                shutil.copy(server.password_file, trial.password_file)
        neo4j = Neo4j(trial.folder, server.progress)
        neo4j.configure(0)
        with path.open("rb") as file, server.progress.task("Reading the dump"):
            if not neo4j.administer("database", "load", "neo4j", "--from-stdin", read=file):
                raise InputError(
                    f"Could not read {path} as a dump: {logged_cause(neo4j.admin_log)}\n"
                    "Check that it is a whole file from `kgcomp db dump`, and that the disk has space. "
                    "The store is unchanged."
                )
        check(trial)
        with server.locked():
            trial.stop()
            trial.password_file.replace(server.password_file)
            server.replace_data(trial.data)
    finally:
        discard_trial(server)


def discard_trial(server: ManagedServer) -> None:
    """Stop and delete what a restore, whole or killed, left beside the store."""
    if (trial := _trial(server)).home.exists():
        with server.locked():  # never while its data is being taken
            trial.stop()
            shutil.rmtree(trial.home, ignore_errors=True)


def _trial(server: ManagedServer) -> ManagedServer:
    return ManagedServer(server.folder / "restoring", server.progress)
