import pytest
from helpers import BEES, OWLS, TEA, conllu, rows, snapshot, trees, write
from hypothesis import given, settings
from hypothesis import strategies as st

from kgcomp import KgcompError, Progress, Store
from kgcomp.graph import corpora


def test_import_stores_sentences_words_edges_and_patterns(empty, tmp_path):
    passive = "Teas|Tea|NOUN|2|nsubj:pass drunk|drink|VERB|0|root"
    empty.load(write(tmp_path, "tea.conllu", conllu(TEA, TEA, passive)))

    status = empty.status()
    assert (status.sentences, status.tokens, status.triplets) == (3, 12, 9)
    assert status.stale == ["train", "lymphocytes", "candidates"]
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
    assert (empty.status().language, empty.status().stale) == ("de", ["train", "lymphocytes"])
    with pytest.raises(KgcompError, match="mix de and en"):
        empty.load(write(tmp_path, "en_ewt-ud-dev.conllu", conllu(BEES)))
    with pytest.raises(KgcompError, match="only for English"):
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


class InterruptAfterOneBatch(Progress):
    def task(self, description, total=None):
        if not description.startswith(("Importing", "Removing")):
            return super().task(description, total)
        return self

    def __enter__(self):
        def advance(done):
            raise KeyboardInterrupt

        return advance

    def __exit__(self, *exception):
        return False


@pytest.mark.parametrize("interrupted", ["import", "remove"])
def test_importing_after_an_interruption_equals_a_clean_import(empty, home, tmp_path, monkeypatch, interrupted):
    path = write(tmp_path, "a.conllu", conllu(*[TEA, OWLS, BEES] * 4))
    empty.load(path)
    clean = snapshot(empty)
    monkeypatch.setattr(corpora, "BATCH_WORDS", 8)
    if interrupted == "import":
        empty.remove("a")
    with Store(home, progress=InterruptAfterOneBatch()) as store, pytest.raises(KeyboardInterrupt):
        store.load(path) if interrupted == "import" else store.remove("a")
    assert [corpus.complete for corpus in empty.status().corpora] == [False]
    with pytest.raises(KgcompError, match="incomplete"):
        empty.build()
    empty.load(path)
    assert snapshot(empty) == clean


def test_removing_a_corpus_and_importing_it_again_leaves_derived_steps_out_of_date(empty, tmp_path):
    a, b = write(tmp_path, "a.conllu", conllu(TEA)), write(tmp_path, "b.conllu", conllu(OWLS))
    empty.load(a, b)
    empty.lymphocytes()
    empty.load(b)
    assert "lymphocytes" not in empty.status().stale
    empty.remove("b")
    empty.load(b)
    assert "lymphocytes" in empty.status().stale
