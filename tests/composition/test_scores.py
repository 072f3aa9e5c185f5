import pytest
from helpers import BEES, OWLS, TEA, conllu, rows, write

from kgcomp import KgcompError, Store
from kgcomp.graph import models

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


def test_a_model_serves_unchanged_until_another_is_whole(empty, home, tmp_path, monkeypatch):
    empty.load(write(tmp_path, "a.conllu", conllu(TEA, OWLS)))
    with pytest.raises(KgcompError, match="`train` step has not been run"):
        empty.score("drink", "obj", "tea")
    empty.train()
    first = empty.score("drink", "obj", "tea")

    empty.load(write(tmp_path, "b.conllu", conllu(BEES)))
    assert "train" in empty.status().stale
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(models, "write_word_vectors", lambda *arguments: 1 / 0)
        empty.train()
    with Store(home) as other:
        assert other.score("drink", "obj", "tea") == first
        assert other.score("hum", "nsubj", "bee").known

    trained = empty.train()
    assert "train" not in empty.status().stale
    stamps = "MATCH (m:Model) RETURN m.id AS id UNION MATCH ()-[e]->() WHERE e.model IS NOT NULL RETURN e.model AS id"
    assert rows(empty, stamps) == [(trained.model,)]
