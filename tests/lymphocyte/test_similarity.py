import math

import pytest
from helpers import conllu, rows, write

from kgcomp import KgcompError


def test_cypher_gives_any_pair_the_figures_that_python_stored(demo):
    stored = rows(
        demo,
        """MATCH (a)-[s:SIMILAR_TO]->(b) RETURN a.key, b.key, s.similarity, s.lymphocyte, s.paratope, s.idiotope
        ORDER BY a.key, b.key""",
    )[::5]
    found = demo.similar_many([row[:2] for row in stored])
    assert sum(row[3] > 0 for row in stored) > 20
    computed = [figure for f in found for figure in (f.similarity, f.lymphocyte, f.paratope, f.idiotope)]
    assert computed == pytest.approx([figure for row in stored for figure in row[2:]], abs=0.001)


def test_profiles_hold_each_side_strongest_first_with_its_norm(demo):
    [(paratope, idiotope, weights, norm)] = rows(
        demo, "MATCH (w:Word {key: 'tea/NOUN'}) RETURN w.paratope, w.idiotope, w.paratopeWeights, w.paratopeNorm"
    )
    assert "amod strong/ADJ" in paratope
    assert idiotope[0] == "obj drink/VERB"
    assert weights == sorted(weights, reverse=True) and min(weights) > 0
    assert norm == pytest.approx(math.hypot(*weights))


def test_a_synonym_leads_and_shows_the_contexts_it_shares(demo):
    first, *_ = neighbours = demo.similar("bought", limit=4)
    assert (first.word1, first.word2, len(neighbours)) == ("buy/VERB", "purchase/VERB", 4)
    assert any(context.startswith("→ obj ") for context in first.shared)


@pytest.mark.parametrize(("word", "opposite"), [("good", "bad/ADJ"), ("buy", "sell/VERB"), ("big", "small/ADJ")])
def test_an_opposite_is_not_a_neighbour(demo, word, opposite):
    neighbours = demo.similar(word)
    assert opposite not in [neighbour.word2 for neighbour in neighbours]
    assert demo.similar(word, opposite)[0].similarity < neighbours[0].similarity


def test_an_unknown_word_is_an_error_alone_and_a_gap_in_a_list(demo):
    with pytest.raises(KgcompError, match="'blorf'"):
        demo.similar("tea", "blorf")
    found = demo.similar_many([("tea", "blorf"), ("tea", "tea"), ("mango", "tea")])
    assert [pair.similarity for pair in found] == [None, 1.0, None]


def test_shared_contexts_alone_make_invented_words_alike(empty, tmp_path):
    def sentence(noun, adjective, verb):
        return f"{verb}|{verb}|VERB|0|root {adjective}|{adjective}|ADJ|3|amod {noun}|{noun}|NOUN|1|obj"

    corpus = [sentence("zib", "hot", "drink"), sentence("quonk", "hot", "drink"), sentence("zab", "fast", "drive")]
    empty.load(write(tmp_path, "a.conllu", conllu(*corpus)))
    links = empty.lymphocytes().links
    assert [empty.similar("zib", other)[0].lymphocyte for other in ("quonk", "zab")] == pytest.approx([1, 0])
    empty.lymphocytes()
    assert rows(empty, "MATCH ()-[s:SIMILAR_TO]->() RETURN count(s)") == [(links,)]


def test_a_list_of_words_is_not_mistaken_for_pairs(demo):
    with pytest.raises(KgcompError, match="tuple of strings"):
        demo.similar_many(["to", "be"])
