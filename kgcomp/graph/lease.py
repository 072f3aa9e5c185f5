"""One writer at a time, on however many computers: the writer holds a lease on the store's node, and keeps renewing it.

Each write renews it too, just before it commits. So a writer that lost the lease while it slept changes nothing more.
"""

import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from kgcomp.errors import ServerError
from kgcomp.graph.connection import Graph, Transaction
from kgcomp.progress import Progress

LEASE_SECONDS = 30


@contextmanager
def leased(graph: Graph, place: str, progress: Progress) -> Iterator[None]:
    """The caller holds the lock that writers at `place` share, so a lease from there is a dead writer's."""
    terms = {"writer": f"{place}/{uuid.uuid4().hex}", "milliseconds": 1000 * LEASE_SECONDS}

    def renew(transaction: Transaction) -> None:
        if not transaction.run("write/lease", inherit=terms["writer"], vacant=False, **terms):
            raise ServerError(
                "Another computer took over writing to the store while this command was held up.\n"
                "Run the command again."
            )

    def claim() -> bool:
        return bool(graph.write("write/lease", inherit=f"{place}/", vacant=True, **terms))

    def keep() -> None:
        while not done.wait(LEASE_SECONDS / 6) and graph.is_connected:
            with suppress(ServerError):  # the writer's next write reports it
                graph.transact(renew, LEASE_SECONDS)

    if not claim():
        with progress.task("Waiting for another computer to finish writing"):
            while not claim():
                time.sleep(1)
    done, graph.before_commit = threading.Event(), renew
    threading.Thread(target=keep, daemon=True).start()
    try:
        yield
    finally:
        done.set()
        graph.before_commit = None
        if graph.is_connected:
            with suppress(ServerError):  # it lapses anyway
                graph.write("write/end_lease", writer=terms["writer"])
