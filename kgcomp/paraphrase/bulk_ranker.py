"""The arithmetic of `cypher/substitutes.cypher` in NumPy, for whole data sets.

Cypher spends most of a slot's time on reading the same maps and vectors again. Here each is read once.
A test holds the two to the same ranking.
"""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kgcomp.graph.connection import Graph, Row
from kgcomp.graph.state import State
from kgcomp.paraphrase.ranking import Ranker
from kgcomp.progress import Progress

Floats = NDArray[np.float64]
_LINK = ("key", "source", "meaning", "cosine", "senses", "overlap", "reverseOverlap")


class _Word(NamedTuple):
    uses: int
    frames: frozenset[str]
    expressions: frozenset[str]
    forms: Row
    vector: NDArray[np.float32]


class BulkRanker(Ranker):
    def __init__(self, graph: Graph, state: State, graph_only: bool, progress: Progress) -> None:
        super().__init__(graph, state.language or "en", graph_only, progress)
        self._store, self.runs = state.store, state.ranking_runs
        self.links: dict[str, list[Row]] = {}
        self._words: dict[str, _Word] = {}
        maps = {row["map"]["role"]: row["map"] for row in graph.read("build/role_maps", model=state.run("train"))}
        self._forms = {role: _matrix(found, "row", "norms") for role, found in maps.items()}
        self._layers = {role: _matrix(m, "layer", "layerNorms") for role, m in maps.items() if "layerNorms" in m}

    def shortlists(self, slots: list[Row]) -> Iterator[Row]:
        self._read_links({slot["word"] for slot in slots})
        links = [[k for k in self.links.get(slot["word"], ()) if k["source"] in slot["sources"]] for slot in slots]
        asked = [(at, slot, found) for at, (slot, found) in enumerate(zip(slots, links, strict=True)) if found]
        self._read_words(
            key
            for _, slot, found in asked
            for key in (slot["word"], *(k["key"] for k in found), *(edge["partner"] for edge in slot["edges"]))
        )
        for at, slot, found in asked:
            if slot["word"] in self._words:
                yield from self._ranked(at, slot, [link for link in found if link["key"] in self._words])

    def _ranked(self, at: int, slot: Row, links: list[Row]) -> list[Row]:
        word, store = self._words[slot["word"]], self._store
        frames = {f for f in slot["frames"] if word.uses < 10 or f in word.frames or not f.startswith("prep ")}
        candidates = [self._words[link["key"]] for link in links]
        original, *associations = self._associations(np.array([w.vector for w in (word, *candidates)]), slot["edges"])
        shared = {"slot": at, "original": original, "inExpression": not word.expressions.isdisjoint(slot["phrases"])}
        rows = []
        for link, candidate, association in zip(links, candidates, associations, strict=True):
            fits = frames <= candidate.frames
            odds = store["bias"] + store["meaningWeight"] * link["meaning"] + store["fitsWeight"] * fits
            odds += store["associationWeight"] * association + store["originalWeight"] * original
            own = {"score": 1 / (1 + math.exp(-odds)), "association": association, "fits": fits}
            rows.append({**link, **shared, **candidate.forms, **own})
        return sorted(rows, key=lambda row: (-row["score"], row["key"]))

    def _associations(self, vectors: NDArray[np.float32], edges: list[Row]) -> list[float]:
        known = [e for e in edges if e["partner"] in self._words and f"{e['relation']}:{e['side']}" in self._forms]
        total = np.zeros(len(vectors))
        for edge in known:
            own, other = (f"{edge['relation']}:{side}" for side in (edge["side"], _other(edge["side"])))
            partner = self._in_role(self._words[edge["partner"]].vector, other)
            total += self._in_role(vectors, own) @ (self._forms[own] @ partner)
        means: list[float] = (total / max(len(known), 1)).tolist()
        return means

    def _in_role(self, vectors: NDArray[np.float32], role: str) -> NDArray[np.floating]:
        return 1 / (1 + np.exp(-vectors @ self._layers[role].T)) if self._layers else vectors

    def _read_links(self, keys: set[str]) -> None:
        if new := sorted(keys - self.links.keys()):
            [found] = self.graph.read("build/links", keys=new, run=self._store["candidates"])
            self.links |= {key: [dict(zip(_LINK, k, strict=True)) for k in links] for key, links in found["words"]}

    def _read_words(self, keys: Iterable[str]) -> None:
        if new := sorted(set(keys) - self._words.keys()):
            [found] = self.graph.read("build/word_facts", keys=new, model=self._store["model"])
            for key, uses, frames, inflections, inflected, vector, expressions in found["words"]:
                forms = {"inflections": inflections or [], "inflected": inflected or []}
                lists = frozenset(frames or ()), frozenset(expressions or ())
                self._words[key] = _Word(uses, *lists, forms, np.array(vector, np.float32))


def _matrix(properties: Row, name: str, norms: str) -> Floats:
    """A row of zeros is stored as ones, with a norm of 0."""
    lengths = np.array(properties[norms])
    matrix: Floats = np.array([properties[f"{name}{row}"] for row in range(len(lengths))]) * (lengths > 0)[:, None]
    return matrix


def _other(side: str) -> str:
    return "tail" if side == "head" else "head"
