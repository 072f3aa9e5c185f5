import pytest
from helpers import BEES, OWLS, RELY, TEA, conllu, rows, snapshot, trees, write
from hypothesis import given, settings
from hypothesis import strategies as st

from kgcomp import KgcompError
from kgcomp.graph import corpora, counts
from kgcomp.graph.connection import Graph


def test_import_stores_sentences_words_edges_and_patterns(empty, tmp_path):
    passive = "Teas|Tea|NOUN|2|nsubj:pass drunk|drink|VERB|0|root"
    empty.load(write(tmp_path, "tea.conllu", conllu(TEA, TEA, passive)))

    status = empty.status()
    assert (status.sentences, status.tokens, status.triplets) == (3, 12, 9)
    assert status.stale == ["stats", "train", "lymphocytes", "candidates"]
    assert rows(empty, "MATCH (w:Word {key: 'tea/NOUN'}) RETURN w.lemma, w.upos, w.count, w.forms") == [
        ("tea", "NOUN", 3, ["tea", "teas"])
    ]
    assert set(rows(empty, "MATCH (:Word {key: 'drink/VERB'})-[e]->(t) RETURN type(e), e.deprel, t.key, e.count")) == {
        ("NSUBJ", "nsubj", "she/PRON", 2),
        ("NSUBJ", "nsubj:pass", "tea/NOUN", 1),
        ("OBJ", "obj", "tea/NOUN", 2),
        ("PUNCT", "punct", "./PUNCT", 2),
    }
    assert rows(empty, "MATCH (a)-[f:FOLLOWED_BY]->(b) RETURN a.name, f.count, b.name") == [("obj", 2, "amod")]
    linked = """MATCH (r)<-[:ROOTED_AT]-(p:Pattern {relation: 'obj'})-[:GOVERNED_BY]->(g), (p)-[:HAS_EXAMPLE]->(s)
        MATCH (s)-[:IN_CORPUS]->(c) RETURN p.signature, p.size, p.count, r.key, g.key, s.id, c.name ORDER BY s.id"""
    assert rows(empty, linked) == [
        ("obj(amod(ADJ) NOUN)", 2, 2, "tea/NOUN", "drink/VERB", f"tea/tea.conllu/{position}", "tea")
        for position in (1, 2)
    ]


def test_awkward_words_come_back_exactly(empty, tmp_path):
    words = ['"', "\\", ":-\\", "5'11\"", "nan", "null", "007", "})-[:X]->()//"]
    empty.load(write(tmp_path, "odd.conllu", conllu(*(f"go|go|VERB|0|root {w}|{w}|X|1|obj" for w in words))))
    assert {lemma for (lemma,) in rows(empty, "MATCH ()-[:OBJ]->(w) RETURN w.lemma")} == set(words)


def test_importing_twice_changes_nothing_even_if_the_file_was_saved_again(empty, tmp_path):
    empty.load(write(tmp_path, "a.conllu", conllu(OWLS, TEA)))
    before = snapshot(empty)
    [again] = empty.load(write(tmp_path, "a.conllu", conllu(OWLS, TEA).replace("\n", "\r\n")))
    assert again.added == 0
    assert snapshot(empty) == before


def test_other_content_under_the_same_name_needs_replace(empty, tmp_path):
    empty.load(write(tmp_path, "a.conllu", conllu(OWLS)))
    changed = write(tmp_path, "a.conllu", conllu(BEES))
    with pytest.raises(KgcompError, match="--replace"):
        empty.load(changed)
    assert rows(empty, "MATCH (s:Sentence) RETURN s.text") == [("Owls hoot",)]
    empty.load(changed, replace=True)
    assert set(rows(empty, "MATCH (w:Word) RETURN w.key")) == {("bee/NOUN",), ("hum/VERB",)}


def test_one_bad_file_keeps_the_good_ones_out_too(empty, tmp_path):
    empty.load(write(tmp_path, "a.conllu", conllu(OWLS)))
    before = snapshot(empty)
    good, bad = write(tmp_path, "b.conllu", conllu(TEA)), write(tmp_path, "a.conllu", conllu(BEES) + "1\tcut")
    with pytest.raises(KgcompError, match=r"a\.conllu:4"):
        empty.load(good, bad, replace=True)
    assert snapshot(empty) == before


def test_an_empty_file_does_not_replace_a_corpus(empty, tmp_path):
    empty.load(write(tmp_path, "a.conllu", conllu(OWLS)))
    empty.load(write(tmp_path, "a.conllu", ""), replace=True)
    assert empty.status().sentences == 1


def test_a_folder_is_one_corpus_even_with_two_files_of_one_name(empty, tmp_path):
    for part, sentence in (("x", OWLS), ("y", BEES)):
        (tmp_path / "news" / part).mkdir(parents=True)
        write(tmp_path / "news" / part, "a.conllu", conllu(sentence))
    write(tmp_path / "news", "README.md", "Not a treebank.")
    empty.load(tmp_path / "news")
    assert set(rows(empty, "MATCH (s:Sentence) RETURN s.id")) == {("news/x/a.conllu/1",), ("news/y/a.conllu/1",)}


def test_a_store_takes_its_language_from_a_ud_file_name_and_keeps_it(empty, tmp_path):
    empty.load(write(tmp_path, "de_gsd-ud-dev.conllu", conllu(OWLS)))
    assert (empty.status().language, empty.status().stale) == ("de", ["stats", "train", "lymphocytes", "candidates"])
    with pytest.raises(KgcompError, match="mix de and en"):
        empty.load(write(tmp_path, "en_ewt-ud-dev.conllu", conllu(BEES)))
    with pytest.raises(KgcompError, match="`train` step has not been run"):
        empty.paraphrase("Eulen rufen.")


@settings(max_examples=12)
@given(st.lists(trees(), min_size=1, max_size=6), st.lists(trees(), min_size=1, max_size=6))
def test_order_does_not_matter_and_remove_undoes_import(empty, tmp_path, first, second):
    a, b = write(tmp_path, "a.conllu", conllu(*first)), write(tmp_path, "a-b.conllu", conllu(*second))
    empty.load(b)
    only_b = snapshot(empty)
    empty.load(a)
    both = snapshot(empty)
    empty.remove("a")
    assert snapshot(empty) == only_b
    empty.remove("a-b")
    assert not snapshot(empty)
    empty.load(a, b)
    assert snapshot(empty) == both
    empty.remove("a")
    empty.remove("a-b")


MIXED = conllu(*[TEA, OWLS, RELY, BEES] * 4)


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(corpora, "PART_WORDS", 10)
    monkeypatch.setattr(corpora, "PARTS_PER_BATCH", 2)
    monkeypatch.setattr(corpora, "TRANSACTION_WORDS", 8)
    monkeypatch.setattr(counts, "ROWS_PER_TRANSACTION", 15)


def interrupt(monkeypatch, transactions, work, *arguments):
    """Stop some work after a number of transactions; False if it finished first."""
    transact, left = Graph.transact, iter(range(transactions))

    def counted(graph, step, *seconds):
        is_leasing = graph.before_commit in (None, step)
        if not is_leasing and next(left, None) is None:
            raise KeyboardInterrupt
        return transact(graph, step, *seconds)

    with monkeypatch.context() as patch:
        patch.setattr(Graph, "transact", counted)
        try:
            work(*arguments)
        except KeyboardInterrupt:
            return True
    return False


@pytest.mark.parametrize("then", ["import", "remove"])
def test_an_import_stopped_after_any_transaction_can_be_finished_or_undone(empty, tmp_path, monkeypatch, request, then):
    empty.load(write(tmp_path, "other.conllu", conllu(RELY, OWLS)))
    without = snapshot(empty)
    empty.load(path := write(tmp_path, "a.conllu", MIXED))
    clean = snapshot(empty)
    empty.remove("a")
    request.getfixturevalue("small_batches")
    transactions = 2
    while interrupt(monkeypatch, transactions, empty.load, path):
        assert [corpus.complete for corpus in empty.status().corpora] == [False, True]
        if then == "import":
            empty.load(path)
            assert snapshot(empty) == clean
        empty.remove("a")
        assert snapshot(empty) == without
        transactions += 1
    assert transactions > 15


def test_importing_after_an_interrupted_removal_equals_a_clean_import(empty, tmp_path, monkeypatch, small_batches):
    empty.load(path := write(tmp_path, "a.conllu", MIXED))
    clean = snapshot(empty)
    assert interrupt(monkeypatch, 3, empty.remove, "a")
    with pytest.raises(KgcompError, match="incomplete"):
        empty.build()
    empty.load(path)
    assert snapshot(empty) == clean


def test_a_transaction_that_is_sent_twice_counts_once(empty, tmp_path, monkeypatch, small_batches):
    empty.load(path := write(tmp_path, "a.conllu", MIXED))
    clean = snapshot(empty)
    transact = Graph.transact
    monkeypatch.setattr(Graph, "transact", lambda *given: [transact(*given), transact(*given)][1])
    empty.remove("a")
    empty.load(path)
    assert snapshot(empty) == clean


def test_skipping_invalid_sentences_loads_and_counts_the_rest(empty, tmp_path):
    path = write(tmp_path, "a.conllu", conllu(OWLS, "a|a|X|1|dep", BEES, "b|b|X|9|dep") + "1\tcut")
    with pytest.raises(KgcompError, match=r"a\.conllu:4: .*cycle.*\n.*--skip-invalid"):
        empty.load(path)
    [done] = empty.load(path, skip_invalid=True)
    assert (done.sentences, done.skipped) == (2, 3)
    assert set(rows(empty, "MATCH (s:Sentence) RETURN s.id")) == {("a/a.conllu/1",), ("a/a.conllu/3",)}
    with pytest.raises(KgcompError, match="no sentence is valid"):
        empty.load(write(tmp_path, "b.conllu", "Prose.\n"), skip_invalid=True)


def test_labels_from_outside_ud_can_be_looked_up(empty, tmp_path):
    empty.load(write(tmp_path, "a.conll", conllu("Owls|owl|NNS|2|SBJ-1 hoot|hoot|VB|0|ROOT -|-|$(|0|ROOT")))
    assert empty.status().triplets == 1
    assert [(c.relation, c.collocate) for c in empty.sketch("hoot/VB")] == [("sbj-1", "owl/NNS")]


def test_removing_a_corpus_and_importing_it_again_leaves_derived_steps_out_of_date(empty, tmp_path):
    a, b = write(tmp_path, "a.conllu", conllu(TEA)), write(tmp_path, "b.conllu", conllu(OWLS))
    empty.load(a, b)
    empty.lymphocytes()
    empty.load(b)
    assert "lymphocytes" not in empty.status().stale
    empty.remove("b")
    empty.load(b)
    assert "lymphocytes" in empty.status().stale
