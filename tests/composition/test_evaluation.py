import json

import pytest
import torch
from helpers import SAMPLE, conllu, kgcomp, rows, tree, write

from kgcomp.composition.evaluation import Benchmark
from kgcomp.composition.triplets import Triplets
from kgcomp.corpus.treebank import read_treebank

HELD_OUT = [("drink", "soup"), ("buy", "tea"), ("eat", "house"), ("buy", "garden"), ("drink", "blorf")]


def clause(verb, noun):
    return f"{verb}|{verb}|VERB|0|root {noun}|{noun}|NOUN|1|obj"


@pytest.mark.parametrize("kind", ["uniform", "matched"])
@pytest.mark.parametrize("has_dev", [True, False])
def test_an_oracle_passes_the_three_way_test_and_a_constant_gets_a_third(kind, has_dev):
    words = [f"v{n}/VERB" for n in range(10)] + [f"n{n}/NOUN" for n in range(10)]
    train = Triplets(torch.arange(10), torch.zeros(10, dtype=torch.long), torch.arange(10, 20), torch.ones(10))
    sentences = [tree(clause(f"v{n}", f"n{n}")) for n in range(10)]
    benchmark = Benchmark(words, ["obj"], train, sentences, sentences if has_dev else None)
    accuracy, precision, *_ = benchmark.three_way(lambda h, r, t: (h + 10 == t).float(), kind)
    assert (accuracy.items, accuracy.value, precision.value) == (10, 1, 1)
    assert next(benchmark.three_way(lambda h, r, t: torch.zeros(len(h)), kind)).value == pytest.approx(1 / 3)


def test_the_reported_mrr_is_what_the_score_command_gives_and_unknown_words_are_counted(demo, home, tmp_path):
    test = write(tmp_path, "test.conllu", conllu(*(clause(*pair) for pair in HELD_OUT)))
    printed = kgcomp(home, "evaluate", "composition", test, "--json", "--demo").stdout
    found = {(m["measure"], m["subset"]): m for m in map(json.loads, printed.splitlines())}
    assert found["share of triplets", "with an unknown word"]["items"] == 1

    words = [key for (key,) in rows(demo, "MATCH (w:Word) WHERE w.count > 0 RETURN w.key")]
    tested = [(f"{verb}/VERB", f"{noun}/NOUN") for verb, noun in HELD_OUT]
    reciprocals = []
    for head, tail in tested[:-1]:
        scores = {s.tail: s for s in demo.score_many([(head, "obj", word) for word in words])}
        if not scores[tail].count:
            rivals = [s.score for s in scores.values() if not s.count and (head, s.tail) not in tested]
            reciprocals.append(1 / (1 + sum(score > scores[tail].score for score in rivals)))
    assert found["MRR", "all"]["items"] == len(reciprocals) > 1
    assert found["MRR", "all"]["value"] == pytest.approx(sum(reciprocals) / len(reciprocals), abs=1e-4)


def test_the_graph_and_model_come_out_as_pyg_objects_that_fit_each_other(demo):
    from torch_geometric.nn.kge import KGEModel

    data, model = demo.graph_data(), demo.model()
    assert isinstance(model, KGEModel)
    assert data.validate()
    assert data.edge_weight.sum() == sum(len(sentence) - 1 for sentence in read_treebank(SAMPLE))
    head, relation, tail = next(
        iter(model.loader(data.edge_index[0], data.edge_type, data.edge_index[1], batch_size=300))
    )
    named = [(data.words[h], data.relations[r], data.words[t]) for h, r, t in zip(head, relation, tail, strict=True)]
    assert model(head, relation, tail).tolist() == pytest.approx([s.score for s in demo.score_many(named)], abs=0.001)
    model.loss(head, relation, tail).backward()
    assert all(weight.grad.any() for weight in model.parameters())
