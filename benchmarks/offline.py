"""What the composition benchmarks share: treebanks as training data, with no database."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from kgcomp.corpus.sentence import Sentence
from kgcomp.corpus.treebank import read_treebank
from kgcomp.graph.bulk import Edges
from kgcomp.results import Measure


def ewt(data: Path, split: str) -> list[Sentence]:
    return list(read_treebank(data / "ud" / f"en_ewt-ud-{split}.conllu"))


def edges_of(sentences: Iterable[Sentence]) -> Edges:
    """What a store of these sentences would give to `train`."""
    uses: Counter[str] = Counter()
    triplets: Counter[tuple[str, str, str]] = Counter()
    for s in sentences:
        uses.update(s.keys)
        triplets.update((s.relations[tail], s.keys[head], s.keys[tail]) for head, tail in s.arcs())
    words, relations = sorted(uses), sorted({relation for relation, _, _ in triplets})
    nodes = {key: node for node, key in enumerate(words)}
    rows = [(nodes[h], relations.index(r), nodes[t], triplets[r, h, t]) for r, h, t in sorted(triplets)]
    return Edges(words, np.array([uses[key] for key in words]), relations, *np.array(rows).T.copy())


def values(measures: Iterable[Measure]) -> dict[tuple[str, str], float]:
    return {(m.measure, m.subset): m.value for m in measures if m.value is not None}
