"""Run query files against one database, with the driver's managed retries."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import neo4j
from neo4j.exceptions import ClientError, DriverError, Neo4jError

from kgcomp.graph import failures
from kgcomp.graph.endpoints import Endpoint
from kgcomp.graph.queries import query_text

T = TypeVar("T")
Row = dict[str, Any]
BATCH_ROWS = 10_000
USER_QUERY_SECONDS = 120
WRITE_SECONDS = 600  # after which the server frees the locks of a client that has frozen or vanished
READ_TRIES = 5

logging.getLogger("neo4j").addHandler(logging.NullHandler())  # or Python prints each retry


class Transaction:
    def __init__(self, inner: neo4j.ManagedTransaction) -> None:
        self._inner = inner

    def run(self, name: str, /, **parameters: Any) -> list[Row]:
        """Run a query file."""
        result = self._inner.run(query_text(name), parameters)
        columns = result.keys()
        return [dict(zip(columns, record, strict=True)) for record in result]


def _statements(name: str) -> list[str]:
    return [text for text in query_text(name).split(";\n") if text.strip()]


class Graph:
    """Safe to share between threads. It connects on first use, and again after a failure."""

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self.before_commit: Callable[[Transaction], object] | None = None  # may raise, to roll a write back
        self._driver: neo4j.Driver | None = None
        self._connecting, self._open = threading.Lock(), threading.local()

    @property
    def is_connected(self) -> bool:
        return self._driver is not None

    def close(self) -> None:
        with self._connecting:
            self._driver = None
            self.endpoint.disconnect()

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        return self._reading(lambda inner: Transaction(inner).run(name, **parameters))

    def read_packed(self, name: str, columns: Sequence[str], /, **parameters: Any) -> list[list[Any]]:
        """The same rows, sent as one record: the driver takes longer over a record than the server over a row."""
        text = f"RETURN COLLECT {{ CALL () {{\n{query_text(name)}}} RETURN [{', '.join(columns)}] }}"
        rows: list[list[Any]] = self._reading(lambda inner: inner.run(text, parameters).single(True)[0])
        return rows

    def read_batched(self, name: str, parameter: str, items: Sequence[Any]) -> list[Row]:
        """Run a query that takes one list, a bounded number of items at a time."""
        batches = (items[start : start + BATCH_ROWS] for start in range(0, len(items), BATCH_ROWS))
        return [row for batch in batches for row in self.read(name, **{parameter: batch})]

    def read_text(self, text: str, parameters: Row) -> tuple[list[str], list[Row]]:
        """Columns and rows of a user's query, which the server lets neither write nor run for ever."""

        def fetch(inner: neo4j.ManagedTransaction) -> tuple[list[str], list[Row]]:
            result = inner.run(text, parameters)
            return list(result.keys()), result.data()

        return self._reading(neo4j.unit_of_work(timeout=USER_QUERY_SECONDS)(fetch), is_users=True)

    def together(self, work: Callable[[], T]) -> T:
        """Make all of `work`'s reads in one transaction: a short query costs less than its begin and commit."""

        def within(inner: neo4j.ManagedTransaction) -> T:
            self._open.transaction = inner
            try:
                return work()
            finally:
                self._open.transaction = None

        return self._reading(within)

    def write(self, name: str, /, **parameters: Any) -> list[Row]:
        return self.transact(lambda transaction: transaction.run(name, **parameters))

    def transact(self, work: Callable[[Transaction], T], seconds: int = WRITE_SECONDS) -> T:
        """Do `work` all or nothing. The driver may call it again after a passing failure."""

        @neo4j.unit_of_work(timeout=seconds)
        def guarded(inner: neo4j.ManagedTransaction) -> T:
            result = work(Transaction(inner))
            if guard := self.before_commit:
                guard(Transaction(inner))
            return result

        with self._session() as session:
            return session.execute_write(guarded)

    def run_together(self, name: str) -> None:
        """Run a file's statements in one transaction."""
        with self._session() as session:
            session.execute_write(lambda inner: [inner.run(text).consume() for text in _statements(name)])

    def run_script(self, name: str, /, **parameters: Any) -> None:
        """Run each statement of a file on its own, as `IN TRANSACTIONS` requires. All are safe to run again."""
        for statement in _statements(name):
            self.transact(lambda transaction: None)  # lets `before_commit` refuse
            with self._session() as session:
                session.run(statement, parameters).consume()

    def _reading(self, work: Callable[[neo4j.ManagedTransaction], T], is_users: bool = False) -> T:
        """A read takes no locks, so a build may delete an old run's link under it. Then it is made again."""
        if inner := getattr(self._open, "transaction", None):
            return work(inner)
        tries = 0
        with self._session() as session:
            while True:
                try:
                    return session.execute_read(work)
                except ClientError as error:
                    if error.code != failures.DELETED_MEANWHILE or (tries := tries + 1) == READ_TRIES:
                        raise failures.of_query(error) if is_users else error from None

    @contextmanager
    def _session(self) -> Iterator[neo4j.Session]:
        try:
            with self._connecting:
                driver = self._driver = self._driver or self.endpoint.connect()
            with driver.session(
                database=self.endpoint.database,
                bookmark_manager=driver.execute_query_bookmark_manager,
                notifications_min_severity="OFF",
            ) as session:
                yield session
        except (Neo4jError, DriverError) as error:
            if isinstance(error, DriverError) or failures.is_broken(error):
                self._driver = None
            if failures.is_broken(error):
                self.endpoint.reset()
            raise failures.explained(error, self.endpoint) from error
