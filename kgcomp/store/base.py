"""A store's connection, its write lock, and the checks that come before a request."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, Self, TypeVar

from filelock import FileLock

from kgcomp import settings
from kgcomp.errors import InputError, NotBuiltError
from kgcomp.graph.connection import Graph
from kgcomp.graph.state import State, Step, read_state
from kgcomp.lookup import Lookup
from kgcomp.progress import SILENT, Progress
from kgcomp.results import (
    Corpus,
    Server,
    Status,
)
from kgcomp.server.managed import ManagedServer

T = TypeVar("T")


class BaseStore:
    def __init__(self, home: str | Path | None = None, *, demo: bool = False, progress: Progress = SILENT) -> None:
        self._root = Path(home).expanduser().resolve() if home else settings.default_home()
        self._is_demo = demo
        self._progress = progress
        self._outside = None if demo else settings.outside_server()
        self.home = self._root / "demo" if demo else self._root
        self._server = ManagedServer(self.home, progress)
        self._kept: dict[object, Any] = {}  # what holds on to the connection between calls

    def __getstate__(self) -> dict[str, Any]:
        """A copy connects on its own. It carries the store's runs, since `datasets` keys its cache by the pickle."""
        state = {name: value for name, value in vars(self).items() if name not in ("_graph", "_write_lock")}
        return state | {"_kept": {}, "_outside": None, "_runs": read_state(self._graph).ranking_runs}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """The password of an outside server is never pickled."""
        vars(self).update(state, _outside=None if state["_is_demo"] else settings.outside_server())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Disconnect. The server keeps running for the next caller."""
        self._kept.clear()
        if graph := self.__dict__.pop("_graph", None):
            graph.close()

    def status(self) -> Status:
        state = read_state(self._graph)
        corpora = [
            Corpus(name, c["source"], c["sentences"], c["tokens"], name not in state.unfinished, c.get("licence"))
            for name, c in state.corpora.items()
        ]
        totals = (
            sum(corpus[name] for corpus in state.corpora.values()) for name in ("sentences", "tokens", "triplets")
        )
        sentences, tokens, triplets = totals
        words = self._graph.read("build/totals")[0]["words"] if corpora else 0
        return Status(state.language, sentences, tokens, triplets, words, corpora, [*state.stale], self._graph.server)

    def db_start(self) -> Server:
        address = self._server.start()
        return Server(address.uri, address.username, str(self._server.password_file))

    def db_stop(self) -> int:
        """Stop this store's server, and the demo's inside it; returns how many were running."""
        self.close()
        homes = dict.fromkeys([self.home, self._root / "demo"])
        return sum(ManagedServer(home, self._progress).stop() for home in homes)

    @cached_property
    def _graph(self) -> Graph:
        return Graph(self._outside or self._server.start())

    @cached_property
    def _write_lock(self) -> FileLock:
        return FileLock(self.home / "write.lock")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._progress.holding(self._write_lock, "another command to finish writing"):
            yield

    @contextmanager
    def _deriving(self, *needed: Step) -> Iterator[State]:
        with self._writing():
            state = self._state(*needed)
            require_whole(state, state.corpora)
            yield state

    def _of_one_model(self, state: State, work: Callable[[], T]) -> T:
        """Work that takes several queries is done again if `train` switched models meanwhile."""
        model = state.run("train")
        while True:
            try:
                result = work()
            except Exception:
                if model == (model := read_state(self._graph).run("train")):
                    raise
            else:
                if model == (model := read_state(self._graph).run("train")):
                    return result

    def _lookup(self, *needed: Step, optional: Step | None = None) -> Lookup:
        return Lookup(self._graph, self._state(*needed, optional=optional).language, self._progress)

    def _state(self, *needed: Step, optional: Step | None = None) -> State:
        """The store's state, once it is known to hold sentences and the results of the needed steps."""
        state = read_state(self._graph)
        if not state.corpora:
            own = "Run `kgcomp build FILE.conllu` to load a treebank, or `kgcomp demo` and then add --demo."
            raise NotBuiltError("The store is empty.\n" + ("Run `kgcomp demo` first." if self._is_demo else own))
        for step in needed:
            if not state.run(step):
                raise NotBuiltError(f"The `{step}` step has not been run on this store.\nRun `kgcomp build`.")
        if state.unfinished:
            self._progress.note(f"The corpus {state.unfinished[0]!r} is incomplete, and so are its counts.")
        if stale := [step for step in state.stale if step in (*needed, optional)]:
            self._progress.note(f"Out of date: {', '.join(stale)}. Run `kgcomp build` to catch up with the corpora.")
        return state


def require_whole(state: State, corpora: Collection[str]) -> None:
    if unfinished := [name for name in state.unfinished if name in corpora]:
        raise NotBuiltError(
            f"The corpus {unfinished[0]!r} is incomplete: its import or removal was interrupted.\n"
            "Run that command again, and it will carry on where it stopped."
        )


def positive(name: str, value: int) -> int:
    if value < 1:
        raise InputError(f"{name} is {value}.\nGive 1 or more.")
    return min(value, 2**31)  # Neo4j's numbers are bounded
