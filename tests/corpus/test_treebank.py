import gzip

import pytest
from helpers import BEES, OWLS, SAMPLE, TEA, conllu, shared, tree, trees, write
from hypothesis import given
from hypothesis import strategies as st

from kgcomp.corpus.sentence import Passage, top_down
from kgcomp.corpus.treebank import read_treebank
from kgcomp.errors import InputError

CLEAN = conllu(OWLS, BEES)


def read(folder, text, name="a.conllu"):
    return list(read_treebank(write(folder, name, text)))


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "\ufeff" + conllu(OWLS) + "\ufeff" + conllu(BEES),
        CLEAN.rstrip("\n"),
        "\n\n" + CLEAN.replace("\n\n", "\n \t\n\n"),
        CLEAN.replace("_\n", "_\t\n"),
    ],
    ids=["windows", "concatenated", "no final newline", "spare empty lines", "trailing tabs"],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, saved):
    assert read(tmp_path, saved) == read(tmp_path, CLEAN)


def test_a_gzipped_file_reads_the_same(tmp_path):
    assert read(tmp_path, gzip.compress(CLEAN.encode()), "a.conllu.gz") == read(tmp_path, CLEAN)


def test_symbols_and_spaces_are_words_not_syntax(tmp_path):
    text = conllu("Press|press|VERB|0|root #|#|SYM|1|obj _|_|SYM|1|obj N|_|NUM|1|obl").replace("\tN\t", "\t12 500\t")
    [sentence] = read(tmp_path, text)
    assert sentence.keys == ["press/VERB", "#/SYM", "_/SYM", "12 500/NUM"]


def test_keys_are_lower_case_and_composed(tmp_path):
    [sentence] = read(tmp_path, conllu("Cafe\u0301s|Cafe\u0301|NOUN|0|root"))
    assert sentence.keys == ["caf\u00e9/NOUN"]


def test_multiword_tokens_and_empty_nodes_are_not_words(tmp_path):
    words = conllu("Voy|ir|VERB|0|root a|a|ADP|4|case el|el|DET|4|det cine|cine|NOUN|1|obl").splitlines()
    words.insert(1, "2-3\tal" + "\t_" * 8)
    words.insert(5, "4.1\tvoy" + "\t_" * 8)
    [sentence] = read(tmp_path, "\n".join(words))
    assert sentence.forms == ["Voy", "a", "el", "cine"]
    assert sentence.text == "Voy al cine"
    assert sentence.to_conllu() == "\n".join(words) + "\n"
    assert Passage.of(sentence).sentences[0].spans == [(0, 3), None, None, (7, 11)]


@pytest.mark.parametrize(
    ("broken", "line", "cause"),
    [
        (conllu(OWLS, "a|a|X|0|root b|b|X|31|dep"), 5, "has head 31, but its sentence has 2 words"),
        (conllu("a|a|X|0|root b|b|X|3|dep c|c|X|2|dep"), 2, "cycle"),
        (conllu("a|a|X|1|dep"), 1, "cycle"),
        (conllu("a|a|X|0|root b|b|X|0|root"), 2, "already the root"),
        (conllu("a|a|X|_|_"), 1, "has no head"),
        (conllu("a|a|X|x|root"), 1, "head"),
        (conllu("a|a|X|0|root b|b|X|1|x`]->()"), 2, "relation name"),
        (conllu("a|a|X|0|root b|b|X|1|substitute"), 2, "relation name"),
        (conllu("a|a|X|0|root b|b|X|1|Form_Of:x"), 2, "relation name"),
        ("# global.columns = ID FORM\n1\ta\n", 1, "declares no HEAD"),
        (conllu("a" * 5000 + "|a|X|0|root"), 1, "over 4,000 bytes"),
        (CLEAN.replace("\n\n", "\n"), 3, "expected word 3"),
        (CLEAN[:-12], 5, "10 tab-separated columns"),
        ("Just some prose.\n", 1, "10 tab-separated columns"),
        (CLEAN.encode("utf-16"), 1, "not UTF-8"),
        (conllu(TEA, "café|café|X|0|root").encode("latin-1"), 7, "not UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 45 and "\t" not in value else "",
)
def test_a_broken_file_is_refused_with_its_line_and_cause(tmp_path, broken, line, cause):
    with pytest.raises(InputError, match=rf"a\.conllu:{line}: .*{cause}.*\n.+"):
        read(tmp_path, broken)


def test_conllu_plus_is_read_in_its_own_column_order_and_loses_nothing(tmp_path):
    text = (
        "# global.columns = FORM ID DEPREL HEAD UPOS MY:TAG\nOwls\t1\tnsubj\t2\tNOUN\tbird\nhoot\t2\troot\t0\tVERB\t*\n"
    )
    [sentence] = read(tmp_path, text, "a.conllup")
    assert sentence.to_conllu() == (
        "1\tOwls\t_\tNOUN\t_\t_\t2\tnsubj\t_\tMY:TAG=bird\n2\thoot\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n"
    )


@pytest.mark.parametrize(("ending", "misc"), [("", "_"), ("\t_\t_", "_"), ("\t2\tSBJ", "PHEAD=2|PDEPREL=SBJ")])
def test_conllx_has_its_own_labels_and_may_have_several_roots(tmp_path, ending, misc):
    lines = ["1\tOwls\t_\tNNS\tNNS\t_\t2\tSBJ_Co", "2\thoot\t_\tVBP\tVBP\t_\t0\tROOT", "3\t.\t_\t$.\t$.\t_\t0\tROOT"]
    [sentence] = read(tmp_path, "".join(line + ending + "\n" for line in lines), "a.conll")
    assert (sentence.keys[0], sentence.relations[0], sentence.heads) == ("owls/NNS", "sbj_co", [2, 0, 0])
    assert (sentence.deps[0], sentence.misc[0]) == ("_", misc)


@given(trees())
def test_a_written_tree_reads_back_the_same(tmp_path, written):
    assert read(tmp_path, tree(written).to_conllu()) == [tree(written)]


def test_a_breach_of_the_guidelines_alone_loads_and_a_broken_tree_does_not():
    cases = shared("data/conllu-cases")
    for path in [*cases.glob("invalid-level3/*"), *cases.glob("invalid-level4-5/*"), *cases.glob("*2/*feature*")]:
        assert list(read_treebank(path)), path.name
    for name in ("cyclic-deps", "invalid-head", "multiple-roots", "self-cycle-head"):
        with pytest.raises(InputError, match=rf"{name}\.conllu:\d+: word"):
            list(read_treebank(cases / "invalid-level2" / f"{name}.conllu"))


def test_a_cut_off_gzip_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="not a complete gzip file"):
        read(tmp_path, gzip.compress(CLEAN.encode())[:-10], "a.conllu.gz")


@given(st.integers(0, len(conllu(TEA))), st.integers(0, 4), st.text("0123456789\t\n#_-.x", max_size=4))
def test_damage_gives_whole_trees_or_a_clear_error(tmp_path, at, removed, inserted):
    text = conllu(TEA)
    try:
        sentences = read(tmp_path, text[:at] + inserted + text[at + removed :])
    except InputError as error:
        assert "a.conllu:" in str(error)
    else:
        assert all(sorted(top_down(s.heads)) == list(range(len(s))) and s.text for s in sentences)


def test_every_file_that_the_official_validator_accepts_is_read():
    for path in shared("data/conllu-cases/valid").iterdir():
        words = sum(line.partition("\t")[0].isdigit() for line in path.read_text().splitlines())
        assert sum(map(len, read_treebank(path))) == words, path.name


def test_the_sample_is_marked_and_every_word_aligns_with_its_text():
    sentences = list(read_treebank(SAMPLE))
    assert len(sentences) >= 300
    assert any("model-labelled" in comment for comment in sentences[0].comments)
    assert all(all(Passage.of(sentence).sentences[0].spans) for sentence in sentences)
