"""Read the graph in bulk for the build steps, in an order that depends only on its content."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kgcomp.corpus.sentence import Sentence
from kgcomp.graph.connection import Graph

PAGE_SENTENCES = 3_000
PAGE_WORDS = 2_000


@dataclass(frozen=True)
class Edges:
    """The corpus's words and distinct triplets. Triplets are sorted by relation and index into the lists."""

    words: list[str]
    word_counts: NDArray[np.int64]
    relations: list[str]
    head: NDArray[np.int64]
    relation: NDArray[np.int64]
    tail: NDArray[np.int64]
    count: NDArray[np.int64]


def read_words(graph: Graph) -> dict[str, int]:
    """Each key's count, which is 0 for a dictionary word that no corpus uses."""
    [words] = graph.read("build/words")
    return dict(zip(words["keys"], words["counts"], strict=True))


def read_edges(graph: Graph) -> Edges:
    words = {key: count for key, count in read_words(graph).items() if count}
    index = {key: number for number, key in enumerate(words)}
    relations = sorted(row["relation"] for row in graph.read("relations", minCount=1))
    relation_index = {name: number for number, name in enumerate(relations)}
    keys = list(index)
    pages = [np.empty((4, 0), np.int64)]
    for start in range(0, len(keys), PAGE_WORDS):
        [page] = graph.read("build/edges", heads=keys[start : start + PAGE_WORDS])
        columns = [
            [index[key] for key in page["heads"]],
            [relation_index[name] for name in page["relations"]],
            [index[key] for key in page["tails"]],
            page["counts"],
        ]
        pages.append(np.array(columns, np.int64))
    head, relation, tail, count = np.concatenate(pages, axis=1)
    order = np.lexsort((tail, head, relation))
    word_counts = np.array(list(words.values()), np.int64)
    return Edges(keys, word_counts, relations, head[order], relation[order], tail[order], count[order])


def sentence_ids(graph: Graph, corpus: str | None = None) -> list[str]:
    """The ids of one corpus's sentences or of all, in order of corpus, file and position."""

    def place(identifier: str) -> tuple[str, str, int]:
        corpus, _, rest = identifier.partition("/")
        file, _, position = rest.rpartition("/")
        return corpus, file, int(position)

    return sorted(graph.read("build/sentence_ids", prefix=f"{corpus}/" if corpus else "")[0]["ids"], key=place)


def read_sentences(graph: Graph, ids: list[str]) -> Iterator[tuple[str, Sentence]]:
    for start in range(0, len(ids), PAGE_SENTENCES):
        for row in graph.read("build/sentences", ids=ids[start : start + PAGE_SENTENCES]):
            yield row.pop("id"), Sentence(**row)
