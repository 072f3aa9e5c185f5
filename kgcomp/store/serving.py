"""The methods that run the managed server and Neo4j Browser, and move a whole store."""

from contextlib import closing
from functools import partial
from pathlib import Path

from kgcomp.errors import InputError, NotBuiltError, WouldReplaceError
from kgcomp.files import check_new
from kgcomp.graph.connection import Graph
from kgcomp.graph.endpoints import Managed
from kgcomp.graph.state import read_state
from kgcomp.results import Browser, Dumped, Server, Status
from kgcomp.server.managed import ManagedServer
from kgcomp.store.base import BaseStore


class ServingMethods(BaseStore):
    def browser(self, *, open: bool = True) -> Browser:
        """Serve Neo4j Browser on this computer, with kgcomp's style, favourites and tour, until `db_stop`."""
        import webbrowser

        from kgcomp.browser.serving import BrowserServer

        if not self._state_now().corpora:
            self._progress.note("The store is empty. Run `kgcomp build`, or `kgcomp demo` and then add --demo.")
        endpoint = self._graph.endpoint
        url = BrowserServer(self.home, self._progress).start(endpoint.uri, endpoint.database, endpoint.username)
        password_file = str(self._server.password_file) if self._is_managed else None
        return Browser(url, endpoint.uri, endpoint.username, password_file, open and webbrowser.open(url))

    @staticmethod
    def browser_files(folder: str | Path) -> list[Path]:
        """Write the style and the favourites as files to drop on another Neo4j Browser."""
        from kgcomp.browser.content import write_files

        return write_files(Path(folder).expanduser())

    def db_start(self) -> Server:
        """Start the managed server, and say how any Neo4j client connects to it."""
        address = self._server.start()
        return Server(address.uri, address.username, str(self._server.password_file))

    def db_stop(self) -> int:
        """Stop this store's server and Browser, and the demo's inside it; returns how many Neo4j servers ran."""
        from kgcomp.browser.serving import BrowserServer
        from kgcomp.server.dumps import discard_trial

        self.close()
        servers = [ManagedServer(home, self._progress) for home in dict.fromkeys([self.home, self._root / "demo"])]
        for server in servers:
            BrowserServer(server.home, self._progress).stop()
            discard_trial(server)
        return sum(server.stop() for server in servers)

    def db_dump(self, output: str | Path, *, overwrite: bool = False) -> Dumped:
        """Write the whole store to one file. The server pauses meanwhile."""
        from kgcomp.server.dumps import dump

        path = self._dump_file(output, "dump")
        check_new(path, overwrite)
        with self._alone_here():
            self._state()
            self.close()
            dump(self._server, path, overwrite)
        return Dumped(str(path), path.stat().st_size)

    def db_restore(self, dump: str | Path, *, overwrite: bool = False) -> Status:
        """Make this store the one in a dump. It replaces corpora only with `overwrite`, and only if it is sound."""
        from kgcomp.server.dumps import restore

        if not (path := self._dump_file(dump, "load")).is_file():
            raise InputError(f"{path} is not a file.\nGive one that `kgcomp db dump` wrote.")
        with self._alone_here():
            if not overwrite and self._server.password_file.exists() and (held := self._state_now().corpora):
                raise WouldReplaceError(
                    f"Restoring would replace the store in {self.home}, which holds {', '.join(held)}.\n"
                    "Pass --yes (or --overwrite) to replace it, or set KGCOMP_HOME to another folder."
                )
            self.close()
            restore(self._server, path, partial(_check_restored, path))
        return self.status()

    def _dump_file(self, name: str | Path, own_command: str) -> Path:
        if not self._is_managed:
            raise InputError(
                "`db dump` and `db restore` work on the managed server, and another is selected.\n"
                f"On that server, use `neo4j-admin database {own_command}`, or Aura's snapshots. "
                "For the managed one, unset KGCOMP_NEO4J_URI."
            )
        if str(name) == "-" or str(name).lower().endswith(".gz"):
            raise InputError("A dump is a file that is compressed already.\nGive a name such as store.dump.")
        return Path(name).expanduser()


def _check_restored(path: Path, server: ManagedServer) -> None:
    with closing(Graph(Managed(server))) as graph:
        if not read_state(graph).corpora:
            raise NotBuiltError(f"{path} holds no kgcomp store.\nGive a file that `kgcomp db dump` wrote.")
