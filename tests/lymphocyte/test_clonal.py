from itertools import product

import numpy as np
import pytest
from helpers import SAMPLE, TEA, tree
from hypothesis import given, settings
from hypothesis import strategies as st

from kgcomp.corpus.sentence import top_down
from kgcomp.corpus.treebank import read_treebank
from kgcomp.lymphocyte.clonal import learn_weights
from kgcomp.lymphocyte.eisner import best_tree
from kgcomp.lymphocyte.features import Features, Table
from kgcomp.progress import SILENT


def is_projective_tree(heads):
    spans = [sorted((head, word)) for word, head in enumerate(heads, 1)]
    crossing = any(a < c < b < d for a, b in spans for c, d in spans)
    return len(top_down(list(heads))) == len(heads) and not crossing


@settings(max_examples=40)
@given(st.integers(1, 4), st.integers(0, 10_000))
def test_eisner_finds_the_best_projective_tree(words, seed):
    scores = np.random.default_rng(seed).integers(-3, 4, (words + 1, words + 1)).astype(float)

    def total(heads):
        return sum(scores[head, word] for word, head in enumerate(heads, 1))

    found = best_tree(scores)[1:].tolist()
    assert is_projective_tree(found)
    assert total(found) == max(map(total, filter(is_projective_tree, product(range(words + 1), repeat=words))))


def test_a_pair_has_the_papers_fifteen_features():
    sentence = tree(TEA)
    features = Features(sorted(sentence.keys))
    tokens = features.tokens([(sentence.keys, sentence.heads)] * 2)
    names = [features.name(code) for code in features.codes(tokens, np.array([8]), np.array([11]))[0]]
    assert len(set(names)) == 15
    assert {"Wh=drink Ph=VERB Wd=. Pd=PUNCT", "Ph-1=PRON Ph=VERB Pd=PUNCT Pd+1=NONE"} <= set(names)


@pytest.fixture(scope="module")
def learning():
    sentences = list(read_treebank(SAMPLE))
    features = Features(sorted({key for sentence in sentences[::2] for key in sentence.keys}))
    tokens = features.tokens((s.keys, s.heads) for s in sentences)
    train, test = (tokens.of_sentences(np.arange(start, len(sentences), 2)) for start in (0, 1))
    return Table(features, train), train, test, sentences[1::2]


def test_clonal_selection_learns_to_parse_sentences_that_it_has_not_seen(learning):
    table, train, test, sentences = learning
    weights = learn_weights(table, train, 0, SILENT, rounds=400)
    found = np.concatenate([best_tree(weights[pairs].sum(axis=2))[1:] for pairs in table.of_all_pairs(test)])
    assert (found == np.concatenate([s.heads for s in sentences])).mean() > 0.7
    assert weights[-1] == 0


def test_the_seed_fixes_the_weights(learning):
    first, again, other = (learn_weights(*learning[:2], seed, SILENT, rounds=20) for seed in (1, 1, 2))
    assert (first == again).all() and (first != other).any()
