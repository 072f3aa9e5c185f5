"""A server that outlives the command which started it, on a loopback port.

A process is ours only while its command line holds our marks, so a record that is stale after a reboot, or was
copied along with a store, never leads to another process.
"""

import json
import socket
import subprocess
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import psutil

from kgcomp.errors import ServerError

PATIENCE_SECONDS = 180


class BackgroundProcess:
    def __init__(self, name: str, folder: Path, marks: set[str]) -> None:
        """`marks` are arguments that no other process has together."""
        self.log = folder / "server.log"
        self._name, self._folder, self._marks = name, folder, marks
        self._record = folder / "server.json"

    @property
    def port(self) -> int:
        return self._recorded("port")

    def find(self) -> psutil.Process | None:
        """The search finds a process whose starter was killed before it could record the id."""
        with suppress(psutil.Error):
            if self._is_ours(process := psutil.Process(self._recorded("pid"))):
                return process
        return next(filter(self._is_ours, psutil.process_iter()), None)

    def choose_port(self) -> int:
        """The last run's port if it is free, so that clients and Browser's saved settings still apply."""
        with socket.socket() as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind(("127.0.0.1", self.port))
            except (OSError, OverflowError):
                probe.bind(("127.0.0.1", 0))
            self._remember(port=probe.getsockname()[1])
        return self.port

    def spawn(self, command: list[str], environment: Mapping[str, str] | None = None) -> psutil.Process:
        with self.log.open("wb") as output:
            process = subprocess.Popen(
                command,
                cwd=self._folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        self._remember(port=self.port, pid=process.pid)
        return psutil.Process(process.pid)

    def listens(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def wait_until_listening(self, process: psutil.Process) -> bool:
        """False if it exits first. Whoever else may have taken the port meanwhile does not count."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while _is_alive(process):
            with suppress(psutil.NoSuchProcess):
                if self.listens() and any(c.laddr.port == self.port for c in process.net_connections()):
                    return True
            if time.monotonic() > deadline:
                raise ServerError(
                    f"{self._name} has not answered in {PATIENCE_SECONDS} seconds.\n"
                    f"Run the command again to wait longer, or run `kgcomp db stop` and read {self.log}."
                )
            time.sleep(0.1)
        return False

    def stop(self, process: psutil.Process) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        with suppress(psutil.NoSuchProcess):
            process.terminate()
        while _is_alive(process):
            if time.monotonic() > deadline:
                raise ServerError(
                    f"{self._name} (process {process.pid}) is still shutting down.\n"
                    f"Give it more time, or see {self.log}."
                )
            time.sleep(0.05)

    def _is_ours(self, process: psutil.Process) -> bool:
        with suppress(psutil.Error):
            return self._marks.issubset(process.cmdline())
        return False

    def _recorded(self, name: str) -> int:
        with suppress(OSError, ValueError, LookupError, TypeError):
            return max(int(json.loads(self._record.read_text())[name]), 0)
        return 0

    def _remember(self, **record: int) -> None:
        (draft := self._record.with_suffix(".new")).write_text(json.dumps(record))
        draft.replace(self._record)


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return bool(process.is_running() and (process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1))
    return False
