"""Refit kgcomp/paraphrase/ranker.json, the weights that rank substitutes.

    python scripts/fit_ranker.py coinco-dev.jsonl

KGCOMP_HOME must name a store trained on a large English treebank; its `candidates` step is run again.
Each line of the file has `context`, `offset`, `lemma`, `pos` and the `substitutes` that people gave.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from kgcomp.corpus.parser import parse
from kgcomp.corpus.words import lemma_of, make_key
from kgcomp.graph.connection import Graph
from kgcomp.lexicon.dictionary import common_words
from kgcomp.lexicon.wordnet import load_wordnet
from kgcomp.paraphrase.candidates import candidate_pairs
from kgcomp.paraphrase.ranking import rank
from kgcomp.paraphrase.slots import slots_of
from kgcomp.paraphrase.step import write_candidates
from kgcomp.paraphrase.weights import ranker_weights
from kgcomp.progress import SILENT
from kgcomp.server.managed import ManagedServer
from kgcomp.settings import default_home

RANKER = Path(__file__).parents[1] / "kgcomp" / "paraphrase" / "ranker.json"
CONTEXT_COLUMNS = ("meaning", "association", "original", "fits")
TEACHER_COLUMNS = (*CONTEXT_COLUMNS, "overlap", "reverseOverlap", "rank", "margin", "split", "splitRank")
Item = dict[str, Any]


def given(item: Item, key: str) -> bool:
    return any(substitute["substitute"] == lemma_of(key) for substitute in item["substitutes"])


def logistic_weights(features: dict[str, Any], labels: list[bool]) -> dict[str, float]:
    table = np.array(list(features.values()), float).T
    mean, spread = table.mean(axis=0), table.std(axis=0)
    fitted = LogisticRegression(max_iter=1000).fit((table - mean) / spread, labels)
    weights = fitted.coef_[0] / spread
    named = {"bias": fitted.intercept_[0] - weights @ mean, **dict(zip(features, weights, strict=True))}
    return {name: round(float(weight), 4) for name, weight in named.items()}


def fit_meaning(items: list[Item]) -> dict[str, float]:
    """Weights for what is known of a pair of words out of context."""
    wordnet = load_wordnet(SILENT)
    keys = common_words(wordnet)
    pairs = candidate_pairs(keys, set(keys), wordnet, SILENT)
    pairs_of = defaultdict(list)
    for pair, word in enumerate(pairs.word):
        pairs_of[keys[word]].append(pair)
    cases = [(item, pair) for item in items for pair in pairs_of[make_key(item["lemma"], item["pos"])]]
    rows = [pair for _, pair in cases]
    labels = [given(item, keys[pairs.candidate[pair]]) for item, pair in cases]
    return logistic_weights({name: values[rows] for name, values in pairs.features.items()}, labels)


def fit_in_context(graph: Graph, items: list[Item]) -> dict[str, dict[str, float]]:
    """Weights for the evidence that `substitutes.cypher` combines, and for that with the teacher's."""
    passages = parse([item["context"] for item in items], "en", SILENT)
    found = [
        (item, slot)
        for item, passage in zip(items, passages, strict=True)
        for slot in slots_of(passage)
        if slot.start == item["offset"]
    ]
    ranked = rank(graph, [slot for _, slot in found], False, SILENT)
    cases = [(item, row) for (item, _), rows in zip(found, ranked, strict=True) for row in rows]
    labels = [given(item, row["key"]) for item, row in cases]
    return {
        "context": logistic_weights({f"{c}Weight": [row[c] for _, row in cases] for c in CONTEXT_COLUMNS}, labels),
        "teacher": logistic_weights({c: [row[c] for _, row in cases] for c in TEACHER_COLUMNS}, labels),
    }


def main(path: Path) -> None:
    items = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    graph = Graph(ManagedServer(default_home(), SILENT).start())

    def adopt(stages: dict[str, dict[str, float]]) -> None:
        RANKER.write_text(json.dumps(ranker_weights() | stages, indent=2) + "\n")
        write_candidates(graph, SILENT)

    adopt({"meaning": fit_meaning(items)})
    adopt(fit_in_context(graph, items))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
