"""One Neo4j per store folder, shared by every command that uses the store.

A recorded process id is trusted only while that process's command line names this folder, so a stale
record, or one copied along with the store, never leads to another process.
"""

import json
import socket
import time
from contextlib import suppress
from pathlib import Path

import psutil
from filelock import FileLock

from kgcomp.errors import ServerError
from kgcomp.progress import Progress
from kgcomp.settings import Address

PATIENCE_SECONDS = 180


class ManagedServer:
    def __init__(self, home: Path, progress: Progress) -> None:
        self.folder = home / "neo4j"
        self.password_file = self.folder / "password"
        self._record = self.folder / "server.json"
        self._log = self.folder / "server.log"
        self._lock = FileLock(self.folder / "server.lock")
        self._progress = progress

    def start(self) -> Address:
        """The address of this store's server, which is fetched and started unless it already runs."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self._progress.holding(self._lock, "another command to start or stop Neo4j"):
            process, port = self._running() or self._launch()
            if not _listens(port):
                with self._progress.task("Starting Neo4j"):
                    self._wait_until_listening(process, port)
        return Address(f"bolt://127.0.0.1:{port}", "neo4j", self.password_file.read_text().strip(), "neo4j")

    def stop(self) -> bool:
        """Shut the server down cleanly; False if it was not running."""
        if not self.folder.is_dir():
            return False
        with self._progress.holding(self._lock, "another command to start or stop Neo4j"):
            if not (running := self._running()):
                return False
            process, _ = running
            with self._progress.task("Stopping Neo4j"), suppress(psutil.NoSuchProcess):
                process.terminate()
                deadline = time.monotonic() + PATIENCE_SECONDS
                while _is_alive(process):
                    if time.monotonic() > deadline:
                        raise ServerError(
                            f"Neo4j (process {process.pid}) is still shutting down.\n"
                            f"Give it more time, or see {self._log}."
                        )
                    time.sleep(0.05)
            self._record.unlink()
        return True

    def _running(self) -> tuple[psutil.Process, int] | None:
        with suppress(FileNotFoundError, ValueError, psutil.Error):
            record = json.loads(self._record.read_text())
            process = psutil.Process(record["pid"])
            if f"--home-dir={self.folder}" in process.cmdline():
                return process, record["port"]
        return None

    def _launch(self) -> tuple[psutil.Process, int]:
        from kgcomp.server.launch import launch

        pid, port = launch(self.folder, self.password_file, self._log, self._progress)
        self._record.write_text(json.dumps({"pid": pid, "port": port}))
        return psutil.Process(pid), port

    def _wait_until_listening(self, process: psutil.Process, port: int) -> None:
        from kgcomp.server.launch import start_failure

        deadline = time.monotonic() + PATIENCE_SECONDS
        while not _listens(port):
            if not _is_alive(process):
                raise start_failure(self._log)
            if time.monotonic() > deadline:
                raise ServerError(
                    f"Neo4j has not answered in {PATIENCE_SECONDS} seconds.\n"
                    f"Run the command again to wait longer, or run `kgcomp db stop` and read {self._log}."
                )
            time.sleep(0.1)


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return bool(process.is_running() and process.status() != psutil.STATUS_ZOMBIE)
    return False
