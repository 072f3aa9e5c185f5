"""One Neo4j per store folder, shared by every command that uses the store."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
from filelock import FileLock

from kgcomp.progress import Progress
from kgcomp.server.process import BackgroundProcess
from kgcomp.settings import Address

ENTRY_POINT = "org.neo4j.server.CommunityEntryPoint"


class ManagedServer:
    def __init__(self, home: Path, progress: Progress) -> None:
        self.home, self.folder, self.progress = home, home / "neo4j", progress
        self.password_file = self.folder / "password"
        self.data, self._old_data = self.folder / "data", self.folder / "data.old"
        self._arguments = [ENTRY_POINT, f"--home-dir={self.folder}"]
        self._process = BackgroundProcess("Neo4j", self.folder, set(self._arguments))
        self._lock = FileLock(self.folder / "server.lock")

    def start(self) -> Address:
        """The address of this store's server, which is fetched and started unless it already runs."""
        with self.locked():
            if not (self._process.find() and self._process.listens()):
                self._wait_for(self.launch())
            uri = f"bolt://127.0.0.1:{self._process.port}"
            return Address(uri, "neo4j", self.password_file.read_text().strip(), "neo4j")

    def launch(self) -> psutil.Process:
        """Set the server going unless it already is, without waiting for it to answer."""
        with self.locked():
            if process := self._process.find():
                return process
            from kgcomp.server.launch import Neo4j

            self._settle_data()
            neo4j = Neo4j(self.folder, self.progress)
            neo4j.configure(self._process.choose_port())
            neo4j.set_first_password(self.password_file)
            options = [f"--config-dir={self.folder / 'conf'}", "--console-mode"]
            return self._process.spawn([*neo4j.java, *self._arguments, *options], neo4j.environment)

    def stop(self) -> bool:
        """Shut the server down cleanly; False if it was not running."""
        if not self.folder.is_dir():
            return False
        with self.locked():
            if process := self._process.find():
                with self.progress.task("Stopping Neo4j"):
                    self._process.stop(process)
        return process is not None

    def replace_data(self, new: Path) -> None:
        """Stop, and take another server's data. If this is cut short, the next start finds the old or the new."""
        with self.locked():
            self.stop()
            self._settle_data()
            if self.data.exists():
                self.data.rename(self._old_data)
            new.rename(self.data)
            self._settle_data()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other commands from starting or stopping the server."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self.progress.holding(self._lock, "another command to start or stop Neo4j"):
            yield

    def _settle_data(self) -> None:
        if self._old_data.exists() and not self.data.exists():
            self._old_data.rename(self.data)
        shutil.rmtree(self._old_data, ignore_errors=True)

    def _wait_for(self, process: psutil.Process) -> None:
        from kgcomp.server.launch import start_failure

        with self.progress.task("Starting Neo4j"):
            if self._process.wait_until_listening(process):
                return
            is_port_taken = self._process.listens()  # between our choosing it and the server's opening it
            if not (is_port_taken and self._process.wait_until_listening(self.launch())):
                raise start_failure(self._process.log)
