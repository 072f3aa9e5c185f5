"""A store's connection, its write lock, and the checks that come before a request."""

import hashlib
import socket
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from numbers import Integral
from pathlib import Path
from typing import Any, Self, TypeVar

import neo4j
import psutil
from filelock import FileLock

from kgcomp import settings
from kgcomp.errors import InputError, NotBuiltError
from kgcomp.graph.connection import Graph
from kgcomp.graph.endpoints import Borrowed, Endpoint, Managed, Outside
from kgcomp.graph.lease import leased
from kgcomp.graph.state import State, Step, create_store, read_state
from kgcomp.progress import SILENT, Progress
from kgcomp.results import Corpus, Status
from kgcomp.server.managed import ManagedServer

T = TypeVar("T")


class BaseStore:
    def __init__(
        self,
        home: str | Path | None = None,
        *,
        demo: bool = False,
        driver: neo4j.Driver | None = None,
        database: str | None = None,
        progress: Progress = SILENT,
    ) -> None:
        if driver is None and database is not None:
            raise InputError("`database` goes with `driver`.\nPass both, or set KGCOMP_NEO4J_DATABASE.")
        self._root = Path(home).expanduser().resolve() if home else settings.default_home()
        self._is_demo, self._progress = demo, progress
        self.home = self._root / "demo" if demo else self._root
        self._set_up(Borrowed(driver, database) if driver and not demo else None)

    def _set_up(self, endpoint: Endpoint | None) -> None:
        self._server = ManagedServer(self.home, self._progress)
        outside = None if self._is_demo else settings.outside_server()
        self._graph = Graph(endpoint or (Outside(outside) if outside else Managed(self._server)))
        self._write_lock = FileLock(self.home / "write.lock")
        self._seen: State | None = None
        self._kept: dict[object, Any] = {}  # what has read from the store, and is worth keeping between calls

    def __getstate__(self) -> dict[str, Any]:
        """A copy connects on its own, and no password is pickled. `datasets` keys its cache by the runs in here."""
        plain = {name: vars(self)[name] for name in ("_root", "_is_demo", "_progress", "home")}
        had_driver = isinstance(self._graph.endpoint, Borrowed)
        return {"plain": plain, "had_driver": had_driver, "runs": read_state(self._graph).ranking_runs}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state["plain"])
        self._set_up(Borrowed(None, None) if state["had_driver"] else None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Disconnect. The server keeps running for the next caller, and a driver that you passed in stays open."""
        self._kept.clear()
        self._graph.close()

    def status(self) -> Status:
        """What is stored, what is out of date, and where."""
        state = read_state(self._graph)
        corpora = [
            Corpus(name, c["source"], c["sentences"], c["tokens"], name not in state.unfinished, c.get("licence"))
            for name, c in state.corpora.items()
        ]
        sentences, tokens, triplets = (
            sum(corpus[name] for corpus in state.corpora.values()) for name in ("sentences", "tokens", "triplets")
        )
        words = self._graph.read("build/totals")[0]["words"] if corpora else 0
        place = self._graph.endpoint.uri, str(self.home) if self._is_managed else None
        return Status(state.language, sentences, tokens, triplets, words, corpora, [*state.stale], *place)

    @property
    def _is_managed(self) -> bool:
        return isinstance(self._graph.endpoint, Managed)

    @contextmanager
    def _alone_here(self) -> Iterator[None]:
        """Keep out the writers of this computer."""
        with self._progress.holding(self._write_lock, "another command to finish writing"):
            yield

    @contextmanager
    def _writing(self, create: bool = False) -> Iterator[None]:
        """Keep out all other writers. A database that kgcomp has not claimed is left untouched, unless `create`."""
        with self._alone_here(), ExitStack() as stack:
            if self._write_lock.lock_counter == 1 and ((exists := read_state(self._graph).store) or create):
                if not exists:
                    create_store(self._graph)
                place = repr((socket.gethostname(), psutil.boot_time(), self.home)).encode()
                stack.enter_context(leased(self._graph, hashlib.sha256(place).hexdigest()[:16], self._progress))
            yield

    @contextmanager
    def _deriving(self, *needed: Step) -> Iterator[State]:
        with self._writing():
            state = read_state(self._graph)
            require_whole(state, state.corpora)
            self._require(state, needed)
            self._remark(state, needed)
            yield state

    def _steadily(self, work: Callable[[State], T], brief: bool = False) -> T:
        """Reads see each commit at once, so work is done again if a build switched to new results meanwhile.

        `brief` work shares one transaction.
        """

        def attempt() -> tuple[T, State]:
            return work(before), self._state_now()

        before = self._seen or self._state_now()
        while True:
            try:
                result, after = self._graph.together(attempt) if brief else attempt()
            except Exception:
                if not self._graph.is_connected or before.edition == (after := self._state_now()).edition:
                    raise
            else:
                if before.edition == after.edition:
                    return result
            before = after

    def _answer(self, work: Callable[[State], T], needed: Sequence[Step], used: Sequence[Step], brief: bool) -> T:
        """Steady work that cannot do without the `needed` steps, and says if those or the `used` are out of date."""

        def checked(state: State) -> T:
            self._require(state, needed)
            return work(state)

        result = self._steadily(checked, brief)
        self._remark(self._seen or self._state_now(), [*needed, *used])
        return result

    def _state(self, *needed: Step) -> State:
        """The store's state, once it is known to hold sentences and the results of the needed steps."""
        self._require(state := self._state_now(), needed)
        self._remark(state, needed)
        return state

    def _state_now(self) -> State:
        self._seen = state = read_state(self._graph)
        return state

    def _require(self, state: State, needed: Collection[Step]) -> None:
        if not state.corpora:
            own = "Run `kgcomp build FILE.conllu` to load a treebank, or `kgcomp demo` and then add --demo."
            raise NotBuiltError("The store is empty.\n" + ("Run `kgcomp demo` first." if self._is_demo else own))
        for step in needed:
            if not state.run(step):
                raise NotBuiltError(f"The `{step}` step has not been run on this store.\nRun `kgcomp build`.")

    def _remark(self, state: State, used: Collection[Step]) -> None:
        if state.unfinished:
            self._progress.note(f"The corpus {state.unfinished[0]!r} is incomplete, and so are its counts.")
        if stale := [step for step in state.stale if step in used]:
            self._progress.note(f"Out of date: {', '.join(stale)}. Run `kgcomp build` to catch up with the corpora.")


def require_whole(state: State, corpora: Collection[str]) -> None:
    if unfinished := [name for name in state.unfinished if name in corpora]:
        raise NotBuiltError(
            f"The corpus {unfinished[0]!r} is incomplete: its import or removal was interrupted.\n"
            "Run that command again, and it will carry on where it stopped."
        )


def positive(name: str, value: int) -> int:
    if not isinstance(value, Integral) or value < 1:
        raise InputError(f"{name} is {value!r}.\nGive 1 or more.")
    return min(int(value), 2**31)  # Neo4j's numbers are bounded
