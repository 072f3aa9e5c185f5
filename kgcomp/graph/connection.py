"""Run query files against one database, and turn the driver's failures into our errors."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import neo4j
from neo4j.exceptions import AuthError, ClientError, DriverError, Neo4jError

from kgcomp.errors import InputError, ServerError, one_line
from kgcomp.graph.queries import query_text
from kgcomp.settings import Address

T = TypeVar("T")
Row = dict[str, Any]
BATCH_ROWS = 10_000
USER_QUERY_SECONDS = 120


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
    def __init__(self, address: Address) -> None:
        self.server = re.sub(r"//.*@", "//", address.uri)  # safe to show: no login
        self._database = address.database
        with self._explained():
            self._driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.username, address.password),
                notifications_min_severity="OFF",
                telemetry_disabled=True,
                max_transaction_retry_time=10,
            )
            self._driver.verify_connectivity()

    def close(self) -> None:
        self._driver.close()

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        with self._session() as session:
            return session.execute_read(lambda inner: Transaction(inner).run(name, **parameters))

    def read_batched(self, name: str, parameter: str, items: Sequence[Any]) -> list[Row]:
        """Run a query that takes one list, a bounded number of items at a time."""
        batches = (items[start : start + BATCH_ROWS] for start in range(0, len(items), BATCH_ROWS))
        return [row for batch in batches for row in self.read(name, **{parameter: batch})]

    def write(self, name: str, /, **parameters: Any) -> list[Row]:
        return self.transact(lambda transaction: transaction.run(name, **parameters))

    def transact(self, work: Callable[[Transaction], T]) -> T:
        """Do `work` all or nothing. The driver may call it again after a passing failure."""
        with self._session() as session:
            return session.execute_write(lambda inner: work(Transaction(inner)))

    def run_together(self, name: str) -> None:
        """Run a file's statements in one transaction."""
        with self._session() as session:
            session.execute_write(lambda inner: [inner.run(text).consume() for text in _statements(name)])

    def run_script(self, name: str, /, **parameters: Any) -> None:
        """Run each statement of a file on its own, as `IN TRANSACTIONS` requires."""
        with self._session() as session:
            for statement in _statements(name):
                session.run(statement, parameters).consume()

    def read_text(self, text: str, parameters: Row) -> tuple[list[str], list[Row]]:
        """Columns and rows of a user's query, which the server lets neither write nor run for ever."""

        @neo4j.unit_of_work(timeout=USER_QUERY_SECONDS)
        def work(inner: neo4j.ManagedTransaction) -> tuple[list[str], list[Row]]:
            result = inner.run(text, parameters)
            return list(result.keys()), result.data()

        with self._session() as session:
            try:
                return session.execute_read(work)
            except ClientError as error:
                if error.code == "Neo.ClientError.Statement.AccessMode":
                    raise InputError(
                        "That query writes, and `query` is read-only.\n"
                        "Change the store with `import`, `remove` and `build`."
                    ) from error
                raise InputError(
                    f"Neo4j refused the query: {error.message}\nCorrect the query or its -p KEY=VALUE parameters."
                ) from error

    @contextmanager
    def _session(self) -> Iterator[neo4j.Session]:
        bookmarks = self._driver.execute_query_bookmark_manager
        with (
            self._explained(),
            self._driver.session(database=self._database, bookmark_manager=bookmarks) as session,
        ):
            yield session

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except AuthError as error:
            raise ServerError(
                f"Neo4j at {self.server} refused the login.\n"
                "For your own server, check KGCOMP_NEO4J_USERNAME and KGCOMP_NEO4J_PASSWORD; "
                "for the managed one, the file neo4j/password in the store's folder."
            ) from error
        except Neo4jError as error:
            short_of_memory = "Memory" in (error.code or "")
            remedy = (
                "Run `kgcomp db stop`, set KGCOMP_HEAP higher (say 4g) and run the command again."
                if short_of_memory
                else "Run the command again; if it recurs, the server's logs/debug.log has the details."
            )
            raise ServerError(f"Neo4j at {self.server} failed: {one_line(error)}\n{remedy}") from error
        except DriverError as error:
            raise ServerError(
                f"Could not talk to Neo4j at {self.server}: {one_line(error)}\n"
                "Run the command again. If this is your own server, check KGCOMP_NEO4J_URI and that it is running."
            ) from error
