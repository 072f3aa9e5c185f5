import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from helpers import BEES, OWLS, TEA, conllu, kgcomp, rows, write

from kgcomp import KgcompError, Store
from kgcomp.composition.settings import ENERGIES
from kgcomp.graph.connection import Transaction
from kgcomp.graph.state import read_state
from kgcomp.paraphrase.bulk_ranker import BulkRanker
from kgcomp.paraphrase.ranker import ranker
from kgcomp.progress import SILENT

EDGES = "MATCH (h:Word)-[e]->(t:Word) WHERE e.deprel IS NOT NULL "


def test_cypher_gives_every_edge_the_score_that_the_model_wrote_on_it(demo):
    edges = rows(demo, EDGES + "RETURN h.key, e.deprel, t.key, e.score, e.association")
    scores = demo.score_many([edge[:3] for edge in edges])
    assert len(edges) > 2000
    assert [(s.head, s.tail) for s in scores] == [(head, tail) for head, _, tail, _, _ in edges]
    assert [s.score for s in scores] == pytest.approx([edge[3] for edge in edges], abs=0.001)
    assert [s.association for s in scores] == pytest.approx([edge[4] for edge in edges], abs=0.001)


def test_an_attested_pair_beats_an_odd_one_and_its_own_reverse(demo):
    tea, car, backwards = demo.score_many([("drink", "obj", "tea"), ("drink", "obj", "car"), ("tea", "obj", "drink")])
    assert (tea.count, car.count) == (5, 0)
    assert tea.score > max(car.score, backwards.score)
    assert tea.association > 0 > car.association


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        (("Bought", "OBJ", "cars"), ("buy/VERB", "car/NOUN")),
        (("drink", "obj", "drink"), ("drink/VERB", "drink/NOUN")),
        (("drink/noun", "nsubj:pass", "tea"), ("drink/NOUN", "tea/NOUN")),
        (("devoured", "obj", "mangoes"), ("devour/VERB", "mango/NOUN")),
    ],
)
def test_a_typed_word_takes_the_key_that_fits_its_role(demo, typed, keys):
    score = demo.score(*typed)
    assert (score.head, score.tail, score.known) == (*keys, True)


def test_a_word_outside_the_store_is_scored_and_marked(demo):
    score = demo.score("drink", "obj", "blorf")
    assert (score.tail, score.count, score.known) == ("blorf/NOUN", 0, False)
    assert score.score < demo.score("drink", "obj", "tea").score


def test_an_unknown_relation_is_refused_with_the_known_ones(demo):
    with pytest.raises(KgcompError, match=r"no relation 'object'.*\n.*amod"):
        demo.score("drink", "object", "tea")


def assert_cypher_agrees_with_the_model_on_any_pair(store):
    model, draw = store.model(), random.Random(0).choice
    words, relations = range(len(model.words)), range(len(model.relations))
    picked = [(draw(words), draw(relations), draw(words)) for _ in range(300)]
    scores = store.score_many([(model.words[h], model.relations[r], model.words[t]) for h, r, t in picked])
    assert [s.score for s in scores] == pytest.approx(model(*torch.tensor(picked).T).tolist(), abs=0.001)


def test_cypher_scores_unseen_pairs_as_the_model_does(demo):
    assert_cypher_agrees_with_the_model_on_any_pair(demo)


@pytest.fixture
def vectors(tmp_path):
    draw = random.Random(0).gauss
    words = ["drink", "tea", "she", "owl", "hoot", "nan", "null", "007", "coffee"]
    return write(tmp_path, "glove.txt", "".join(f"{w} {' '.join(str(draw(0, 1)) for _ in range(8))}\n" for w in words))


@pytest.fixture
def small(empty, tmp_path):
    empty.load(write(tmp_path, "a.conllu", conllu(TEA, OWLS)))
    return empty


@pytest.mark.parametrize("energy", ENERGIES)
def test_cypher_scores_with_the_papers_model_too(small, vectors, energy):
    small.train(preset="paper", energy=energy, vectors=vectors, epochs=2)
    assert_cypher_agrees_with_the_model_on_any_pair(small)


def test_substitutes_are_ranked_by_the_association_that_the_papers_model_gives(small, vectors):
    small.train(preset="paper", vectors=vectors, epochs=2)
    small._graph.write(
        "write/substitutes",
        **{"run": "x", "word": ["tea/NOUN"], "candidate": ["owl/NOUN"], "source": ["synonym"], "starts": [0, 1]},
        **dict.fromkeys(("meaning", "cosine", "senses", "overlap", "reverseOverlap"), (0,)),
    )
    small._graph.write("write/store", properties={"candidates": "x"} | ranker()["context"])
    edge = {"relation": "obj", "side": "tail", "partner": "drink/VERB"}
    slot = {"word": "tea/NOUN", "edges": [edge], "frames": [], "phrases": [], "sources": ["synonym"]}
    found = small.query("substitutes", {"slots": [slot]})
    expected = [small.score("drink", "obj", noun).association for noun in ("owl", "tea")]
    assert [found.association[0], found.original[0]] == pytest.approx(expected, abs=0.001)
    [row] = BulkRanker(small._graph, read_state(small._graph), True, SILENT).shortlists([slot])
    assert [row["association"], row["original"]] == pytest.approx(expected, abs=0.001)


def test_words_that_look_like_missing_values_stay_distinct_through_training_and_export(empty, vectors, tmp_path):
    words = ["007", "nan", "null"]
    empty.load(write(tmp_path, "a.conllu", conllu(*(f"go|go|VERB|0|root {w}|{w}|NOUN|1|obj" for w in words))))
    empty.train(vectors=vectors, teacher="none", epochs=1)
    empty.export("scores", out := tmp_path / "scores.jsonl")
    exported = {row["tail"]: row["score"] for row in map(json.loads, out.read_text().splitlines())}
    assert len(set(exported.values())) == 3
    assert {s.tail: s.score for s in empty.score_many([("go", "obj", w) for w in words])} == pytest.approx(
        exported, abs=1e-3
    )


def test_a_stored_model_needs_nothing_else_and_its_scores_do_not_drift(small, vectors, home, tmp_path):
    with pytest.raises(KgcompError, match="`train` step has not been run"):
        small.score("drink", "obj", "tea")
    small.train(vectors=vectors, teacher="none", epochs=1, plot=tmp_path / "curve.png")
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")
    before = [small.score("drink", "obj", noun).score for noun in ("tea", "owl")]
    small.load(write(tmp_path, "b.conllu", conllu(BEES, TEA, TEA.replace("tea", "owl"))))
    vectors.unlink()
    table = "head\trelation\ttail\n" + "".join(f"drink\tobj\t{noun}\n" for noun in ("tea", "owl", "blorf", "bee"))
    result = kgcomp(home, "score", "--file", "-", "--json", stdin=table)
    scores = [json.loads(line) for line in result.stdout.splitlines()]
    assert [s["score"] for s in scores[:2]] == before
    assert [(s["known"], type(s["score"])) for s in scores[2:]] == [(False, float), (True, float)]
    assert "Out of date: train" in result.stderr


@pytest.mark.parametrize("failing", ["write/word_vectors", "write/store"])
def test_a_failed_run_leaves_the_old_model_whole_and_the_next_resumes(small, vectors, home, monkeypatch, failing):
    def served():
        return small.score("drink", "obj", "owl"), sorted(rows(small, EDGES + "RETURN e.model, e.score"))

    def failing_run(transaction, name, /, **parameters):
        return 1 / 0 if name == failing else run(transaction, name, **parameters)

    options, run = {"vectors": vectors, "teacher": "none", "epochs": 2}, Transaction.run
    small.train(**options)
    before = served()
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(Transaction, "run", failing_run)
        small.train(seed=1, **options)
    assert served() == before
    assert "train" not in small.status().stale

    monkeypatch.delattr("kgcomp.composition.training.Training.epoch")
    trained = small.train(seed=1, **options)
    assert served() != before
    stamps = "MATCH (m:Model) RETURN m.id AS id UNION MATCH ()-[e]->() WHERE e.model IS NOT NULL RETURN e.model AS id"
    assert rows(small, stamps) == [(trained.model,)]
    assert not list((home / "training").iterdir())


def test_a_reader_sees_one_model_or_the_other_while_they_are_switched(small, vectors, home):
    def read(store):
        return tuple(s.score for s in store.score_many([("drink", "obj", "owl"), ("hoot", "nsubj", "tea")] * 20))

    def retrain():
        for seed in (1, 2, 3):
            small.train(vectors=vectors, teacher="none", epochs=1, seed=seed)
            whole.add(read(small))

    small.train(vectors=vectors, teacher="none", epochs=1)
    whole, seen = {read(small)}, set()
    with ThreadPoolExecutor(1) as pool, Store(home) as reader:
        work = pool.submit(retrain)
        while not work.done():
            seen.add(read(reader))
        work.result()
    assert len(seen) > 1
    assert seen <= whole


def test_build_trains_again_with_the_last_settings(empty, vectors, tmp_path):
    empty.load(write(tmp_path, "a.conllu", conllu(TEA)))
    empty.train(preset="paper", energy="linear", vectors=vectors, epochs=1)
    empty.load(write(tmp_path, "b.conllu", conllu(OWLS)))
    empty._graph.write("write/step", step="candidates", current=True)
    assert empty.build().stale == []
    assert rows(empty, "MATCH (m:Model) RETURN m.preset, m.energy, m.epochs") == [("paper", "linear", 1)]
