"""Clonal selection beside an averaged perceptron, on the same features and sentences.

python benchmarks/clonal.py TRAIN.conllu TEST.conllu
"""

import sys
import time
from pathlib import Path

import numpy as np

from kgcomp.corpus.sentence import Sentence
from kgcomp.corpus.treebank import read_treebank
from kgcomp.lymphocyte.clonal import Floats, learn_weights
from kgcomp.lymphocyte.eisner import best_tree
from kgcomp.lymphocyte.features import Features, Table, Tokens
from kgcomp.lymphocyte.profiles import MAX_TRAINING_WORDS
from kgcomp.progress import SILENT

SENTENCES = 1_000
PERCEPTRON_EPOCHS = 10
LENGTHS = {"up to 10 words": (1, 10), "11 to 20": (11, 20), "21 to 50": (21, 50), "all": (1, 50)}


def perceptron(table: Table, tokens: Tokens) -> Floats:
    pairs, random = table.of_all_pairs(tokens), np.random.default_rng(0)
    weights, timed = np.zeros(len(table) + 1), np.zeros(len(table) + 1)
    order = np.concatenate([random.permutation(len(pairs)) for _ in range(PERCEPTRON_EPOCHS)])
    for clock, at in enumerate(order):
        true = tokens.heads[tokens.starts[at] : tokens.starts[at + 1]] - tokens.starts[at]
        found = best_tree(weights[pairs[at]].sum(axis=2))
        wrong = np.flatnonzero(found != true)
        for heads, sign in ((true, 1), (found, -1)):
            np.add.at(weights, pairs[at][heads[wrong], wrong], sign)
            np.add.at(timed, pairs[at][heads[wrong], wrong], sign * clock)
        weights[-1] = timed[-1] = 0
    return weights - timed / len(order)


def usable(path: str) -> list[Sentence]:
    return [sentence for sentence in read_treebank(Path(path)) if 1 < len(sentence) <= MAX_TRAINING_WORDS]


def main(train_path: str, test_path: str) -> None:
    train, test = usable(train_path), usable(test_path)
    train = [train[at * len(train) // SENTENCES] for at in range(SENTENCES)] if len(train) > SENTENCES else train
    features = Features(sorted({key for sentence in train for key in sentence.keys}))
    tokens = features.tokens((s.keys, s.heads) for s in train)
    table = Table(features, tokens)
    test_pairs = table.of_all_pairs(features.tokens((s.keys, s.heads) for s in test))
    sizes = np.array([len(sentence) for sentence in test])
    for name in ("clonal selection", "averaged perceptron"):
        started = time.perf_counter()
        weights = learn_weights(table, tokens, 0, SILENT) if name == "clonal selection" else perceptron(table, tokens)
        print(f"{name}, {len(train)} sentences: {time.perf_counter() - started:.0f} s")
        trees = (best_tree(weights[pairs].sum(axis=2))[1:] for pairs in test_pairs)
        right = np.array([(heads == s.heads).sum() for heads, s in zip(trees, test, strict=True)])
        for label, (least, most) in LENGTHS.items():
            chosen = (least <= sizes) & (sizes <= most)
            print(f"  UAS, {label}: {right[chosen].sum() / sizes[chosen].sum():.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
