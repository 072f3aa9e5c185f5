import math

import pytest
from helpers import OWLS, SAMPLE, TEA, assert_refused, conllu, kgcomp, rows, shared, write

from kgcomp import KgcompError
from kgcomp.corpus.treebank import read_treebank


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
        demo,
        "MATCH (:Word {key: 'tea/NOUN'})-->(c:Lymphocyte) "
        "RETURN c.paratope, c.idiotope, c.paratopeWeights, c.paratopeNorm",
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
    relation = "obj" if word == "buy" else "amod"
    for options in ({}, {"limit": 50}, {"by": "lymphocyte"}, {"relation": relation}):
        neighbours = demo.similar(word, **options)
        assert neighbours and opposite not in [neighbour.word2 for neighbour in neighbours]
    assert demo.similar(word, opposite)[0].similarity < demo.similar(word)[-1].similarity


def test_an_unknown_word_is_an_error_alone_and_a_gap_in_a_list(demo):
    with pytest.raises(KgcompError, match="'blorf'"):
        demo.similar("tea", "blorf")
    found = demo.similar_many([("tea", "blorf"), ("tea", "tea"), ("mango", "banana")])
    assert [pair.similarity for pair in found] == [None, 1.0, pytest.approx(0.6, abs=0.25)]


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


def use(noun, adjective, verb):
    return f"{verb}|{verb}|VERB|0|root {adjective}|{adjective}|ADJ|3|amod {noun}|{noun}|NOUN|1|obj"


def test_a_domain_corpus_changes_the_answers_once_it_has_enough_evidence(empty, tmp_path):
    uses = [use(noun, "wireless", "plug") for noun in ("mouse", "adapter")] + [use("squirrel", "furry", "feed")]
    firsts = []
    for times in (1, 80):
        empty.load(write(tmp_path, "a.conllu", conllu(*uses * times)), replace=True)
        empty.lymphocytes()
        firsts.append(empty.similar("mouse")[0].word2)
    assert firsts == ["squirrel/NOUN", "adapter/NOUN"]


def test_a_word_that_is_never_a_head_is_compared_by_its_idiotope_with_others_like_it(empty, tmp_path):
    graded = "very|very|ADV|2|advmod warm|warm|ADJ|3|amod tea|tea|NOUN|0|root"
    corpus = [use("tea", "hot", "drink"), use("tea", "sweet", "pour"), graded, use("car", "fast", "drive")]
    empty.load(write(tmp_path, "a.conllu", conllu(*corpus)))
    empty.lymphocytes()
    [leaves], [mixed] = empty.similar("hot", "sweet"), empty.similar("hot", "warm")
    assert (leaves.paratope, leaves.lymphocyte) == pytest.approx((1, 1))
    assert (mixed.paratope, mixed.idiotope, mixed.lymphocyte) == pytest.approx((0, 1, 0))


def test_any_pair_shows_its_shared_contexts_with_an_example_for_each_word(demo):
    sentences = list(read_treebank(SAMPLE))
    [pair] = demo.similar("buy", "drink")
    assert pair.word2 == "drink/VERB" and pair.word2 not in [n.word2 for n in demo.similar("buy")]
    contexts = [(pair, c) for pair in (pair, *demo.similar("tea", "coffee")) for c in pair.contexts]
    assert {c.side for _, c in contexts} == {"head", "tail"}
    for pair, c in contexts:
        for word, identifier, text in ((pair.word1, c.sentence1, c.example1), (pair.word2, c.sentence2, c.example2)):
            tree = sentences[int(identifier.rpartition("/")[2]) - 1]
            ends = (word, c.partner) if c.side == "head" else (c.partner, word)
            assert tree.text == text
            assert (*ends, c.relation) in {(tree.keys[h], tree.keys[t], tree.deprels[t]) for h, t in tree.arcs()}


def test_neighbours_within_a_role_share_a_partner_in_it(demo):
    found = demo.similar("tea", relation="obj")
    assert found[0].word2 == "coffee/NOUN"
    assert all(pair.shared and all(c.startswith("← obj ") for c in pair.shared) for pair in found)
    assert [pair.similarity for pair in found] == sorted((pair.similarity for pair in found), reverse=True)
    [pair] = demo.similar("tea", "coffee", relation="obj")
    assert (pair.similarity, {c.relation for c in pair.contexts}) == (pytest.approx(found[0].similarity), {"obj"})
    assert demo.similar("tea", relation="obj", side="head") == []


def test_the_papers_measure_ranks_a_list_of_its_own(demo):
    listed = [pair.lymphocyte for pair in demo.similar("tea", by="lymphocyte")]
    nouns = rows(demo, "MATCH (w:Word {upos: 'NOUN'}) WHERE w.count > 0 AND w.lemma <> 'tea' RETURN w.key")
    everyone = sorted(pair.lymphocyte for pair in demo.similar_many([("tea/NOUN", key) for (key,) in nouns]))
    assert len(listed) > 1 and listed == pytest.approx(everyone[::-1][: len(listed)], abs=1e-4)


def test_a_dictionary_word_and_a_long_list_get_neighbours_from_the_corpus(demo):
    assert "car/NOUN" in [pair.word2 for pair in demo.similar("limousine", limit=3)]
    longer = demo.similar("tea", limit=25)
    assert len(longer) == 25
    assert [pair.word2 for pair in longer[:10]] == [pair.word2 for pair in demo.similar("tea")]


def test_affinity_sums_the_features_that_match(demo):
    bound, unbound = demo.affinity("drink/VERB", "tea"), demo.affinity("drink/VERB", "car")
    assert bound.affinity > 0 and sorted(bound.features) == ["obj drink/VERB", "obj tea/NOUN"]
    assert (unbound.affinity, unbound.features) == (0, [])


def test_clonal_weights_serve_every_look_up_and_outlast_a_rebuild(empty, tmp_path):
    empty.load(
        write(tmp_path, "a.conllu", conllu(TEA, use("soup", "hot", "drink"), use("car", "fast", "drive"))), lang="de"
    )
    empty.lymphocytes(weights="clonal")
    empty.build(write(tmp_path, "b.conllu", conllu(OWLS)))
    bound = empty.affinity("drink", "tea")
    assert "Wh=drink Wd=tea" in bound.features and bound.affinity > empty.affinity("tea", "drink").affinity
    stored = rows(empty, "MATCH (a)-[s:SIMILAR_TO]->(b) RETURN a.key, b.key, s.similarity")
    found = empty.similar_many([row[:2] for row in stored])
    assert any(pair.lymphocyte for pair in found)
    assert [pair.similarity for pair in found] == pytest.approx([row[2] for row in stored], abs=0.001)
    empty.train(epochs=1)
    assert empty.status().stale == ["lymphocytes"]


def test_the_ablation_agrees_with_the_look_up_and_with_people(demo):
    from scipy.stats import spearmanr

    path = shared("data/similarity/simverb3500-dev.tsv")
    table = {measure.measure: measure for measure in demo.evaluate_similarity(path)}
    assert table["blend"].value > 0.6 > table["without WordNet"].value > table["lymphocyte alone"].value
    cells = [line.split("\t") for line in path.read_text().splitlines()[1:]]
    found = demo.similar_many([(f"{first}/VERB", f"{second}/VERB") for first, second, *_ in cells])
    known = [(pair.similarity, float(row[2])) for pair, row in zip(found, cells, strict=True) if pair.similarity]
    assert spearmanr(known).statistic == pytest.approx(table["blend, words in the store"].value, abs=0.02)


def test_words_outside_the_store_are_evaluated_by_their_vectors(demo, tmp_path):
    ratings = write(tmp_path, "r.csv", "Word1;Word2;Score\niphone;ipad;8,5\niphone;quinoa;0,5\ntea;coffee;9\n")
    table = {measure.measure: measure for measure in demo.evaluate_similarity(ratings)}
    assert (table["blend"].items, table["blend, words in the store"].items) == (3, 1)
    assert table["blend"].value >= 0.5


def test_the_blend_has_more_wordnet_neighbours_than_the_papers_measure(demo):
    blend_1, blend_5, paper_1, paper_5 = (measure.value for measure in demo.evaluate_similarity())
    assert paper_1 < blend_1 < blend_5 and paper_1 <= paper_5 < blend_5


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["similar", "tea", "--by", "colour"], "Cannot rank by"),
        (["similar", "tea", "--side", "head"], "--relation"),
        (["lymphocytes", "--weights", "tfidf"], "ppmi, clonal"),
        (["evaluate", "similarity", "-"], "is 'high'"),
    ],
)
def test_a_bad_option_or_rating_is_refused(demo, home, arguments, expected):
    assert_refused(kgcomp(home, *arguments, "--demo", stdin="word1\tword2\tscore\na\tb\thigh\n"), expected)
