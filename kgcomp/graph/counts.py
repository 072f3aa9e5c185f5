"""Write a batch's counts to the graph, or take them back.

Nothing is merged: a link is looked for only if both its ends were stored before the batch, and the rest are
created outright. Nodes are addressed by element id, which holds because only one writer runs at a time.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from kgcomp.background import in_background
from kgcomp.corpus.counts import EXAMPLES_PER_CORPUS
from kgcomp.graph.connection import Graph, Row, Transaction
from kgcomp.graph.count_rows import Link, Name, Node, combined
from kgcomp.graph.tally import Tally

ROWS_PER_TRANSACTION = 10_000  # the server copies an open transaction at each garbage collection
LABELS = ("Word", "Form", "Relation", "Pattern")

Write = Callable[[Transaction], None]


class CountsWriter:
    def __init__(self, tally: Tally, sign: int) -> None:
        self._tally, self._corpus, self._sign = tally, tally.corpus, sign
        self._nodes = tally.nodes()
        self._stored: dict[Name, Row] = {}
        self._ids: dict[Name, str] = {}

    def add(self, graph: Graph, done: int) -> Iterator[int]:
        """Write the rows after the first `done`, and yield how many each transaction holds.

        Each transaction moves the corpus's count of written rows, so none is applied twice.
        """
        self._stored = self._locate_nodes(graph.read)
        stages: list[tuple[Any, Iterable[Any]]] = [
            (self._write_nodes, self._nodes),
            (self._write_links, self._tally.links()),
            (self._write_examples, self._tally.examples()),
        ]
        reached = 0
        with in_background() as start:
            for write, stage in stages:
                rows = iter(stage)
                reached += sum(1 for _ in islice(rows, max(done - reached, 0)))
                while part := list(islice(rows, ROWS_PER_TRANSACTION)):
                    start(graph.transact, partial(self._once, reached, len(part), partial(write, part)))
                    reached += len(part)
                    yield len(part)

    def take_back(self, transaction: Transaction) -> None:
        self._stored = self._locate_nodes(transaction.run)
        self._write_links(list(self._tally.links()), transaction)
        self._write_nodes(self._nodes, transaction)
        transaction.run("write/prune", id=list(self._ids.values()))

    def _once(self, done: int, rows: int, write: Write, transaction: Transaction) -> None:
        if transaction.run("write/corpus_progress", name=self._corpus, counter="rows", before=done, add={"rows": rows}):
            write(transaction)
        else:  # an earlier try was committed, and the ids that it returned may be lost
            self._locate_nodes(transaction.run)

    def _locate_nodes(self, read: Callable[..., list[Row]]) -> dict[Name, Row]:
        """The batch's nodes that are stored now. Their ids are kept for the links."""
        names = {label: [name for (kind, name), _ in self._nodes if kind == label] for label in LABELS}
        [found] = read("build/counted_nodes", names=names)
        stored = {(row["label"], row["name"]): row for row in found["nodes"]}
        self._ids = {name: row["id"] for name, row in stored.items()}
        return stored

    def _write_nodes(self, nodes: list[Node], transaction: Transaction) -> None:
        old = [(self._stored[name], properties) for name, properties in nodes if name in self._stored]
        new = [node for node in nodes if node[0] not in self._stored]
        [created] = transaction.run(
            "write/counted_nodes",
            id=[stored["id"] for stored, _ in old],
            changes=[combined(stored, properties, self._corpus, self._sign) for stored, properties in old],
            label=[label for (label, _), _ in new],
            properties=[properties for _, properties in new],
        )
        self._ids.update(zip((name for name, _ in new), created["ids"], strict=True))

    def _write_links(self, links: list[Link], transaction: Transaction) -> None:
        known = [at for at, link in enumerate(links) if link[0] in self._stored and link[2] in self._stored]
        old: dict[int, Row] = {}
        if known:
            deprels = [links[at][3].get("deprel", "") for at in known]
            [found] = transaction.run("build/counted_links", deprel=deprels, **self._ends([links[at] for at in known]))
            old = {known[row["i"]]: row for row in found["links"]}
        if old:
            changes = [combined(stored, links[at][3], self._corpus, self._sign) for at, stored in old.items()]
            transaction.run("write/changed_links", id=[stored["id"] for stored in old.values()], changes=changes)
        if new := [link for at, link in enumerate(links) if at not in old]:
            transaction.run("write/new_links", properties=[link[3] for link in new], **self._ends(new))

    def _ends(self, links: list[Link]) -> Row:
        """Links as types, and as places in a list of their nodes' ids."""
        places: dict[Name, int] = {}
        source = [places.setdefault(link[0], len(places)) for link in links]
        target = [places.setdefault(link[2], len(places)) for link in links]
        kinds = [link[1] for link in links]
        return {"id": [self._ids[name] for name in places], "source": source, "type": kinds, "target": target}

    def _write_examples(self, examples: Sequence[tuple[str, list[str]]], transaction: Transaction) -> None:
        transaction.run(
            "write/pattern_examples",
            prefix=f"{self._corpus}/",
            keep=EXAMPLES_PER_CORPUS,
            id=[self._ids["Pattern", signature] for signature, _ in examples],
            examples=[found for _, found in examples],
        )
