"""The counts of any number of sentences, added up before any is written.

Looking a link up in Neo4j takes longer the more links its ends have, so each is written once. Links wait on disk,
in shards that each fit in memory.
"""

import pickle
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import IO, Any

from kgcomp.corpus.counts import Counts, first_examples
from kgcomp.corpus.sentence import Sentence
from kgcomp.graph.connection import Row
from kgcomp.graph.count_rows import Link, Name, Node, combined, nodes_and_links

SHARDS = 64


class Tally:
    """Its rows come in an order that depends only on their content, so that a write can be resumed."""

    def __init__(self, corpus: str) -> None:
        self.corpus, self.sentences = corpus, 0
        self._nodes: dict[Name, Row] = {}
        self._examples: dict[str, list[str]] = {}
        self._latest: list[list[Link]] = [[] for _ in range(SHARDS)]
        self._spooled: list[list[int]] = [[] for _ in range(SHARDS)]  # places in the spool

    def add(self, sentences: list[tuple[str, Sentence]]) -> None:
        """Count sentences, given with their ids in corpus order."""
        for links, places in zip(self._latest, self._spooled, strict=True):
            if links:
                places.append(self._spool.tell())
                pickle.dump(links, self._spool)
                links.clear()
        nodes, links = nodes_and_links(counts := Counts(sentences))
        self._merge(self._nodes, nodes)
        for link in links:
            self._latest[zlib.crc32(link[0][1].encode()) % SHARDS].append(link)
        for (signature, _, _), found in counts.patterns.items():
            self._examples[signature] = first_examples(self._examples.get(signature, []) + found)
        self.sentences += len(sentences)

    def nodes(self) -> list[Node]:
        return sorted(self._nodes.items())

    def links(self) -> Iterator[Link]:
        for latest, places in zip(self._latest, self._spooled, strict=True):
            merged: dict[Any, Row] = {}
            for links in (*map(self._unspooled, places), latest):
                self._merge(merged, (((a, kind, b, row.get("deprel")), row) for a, kind, b, row in links))
            yield from ((a, kind, b, row) for (a, kind, b, _), row in sorted(merged.items()))

    def examples(self) -> list[tuple[str, list[str]]]:
        """Each pattern's."""
        return sorted(self._examples.items())

    def close(self) -> None:
        if any(self._spooled):
            self._spool.close()

    @cached_property
    def _spool(self) -> IO[bytes]:
        return tempfile.TemporaryFile()

    def _unspooled(self, place: int) -> list[Link]:
        self._spool.seek(place)
        links: list[Link] = pickle.load(self._spool)
        return links

    def _merge(self, totals: dict[Any, Row], rows: Iterable[tuple[Any, Row]]) -> None:
        for name, row in rows:
            if (total := totals.setdefault(name, row)) is not row:
                totals[name] = total | combined(total, row, self.corpus, +1)
