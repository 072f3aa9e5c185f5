import textwrap
from pathlib import Path

import pytest
from helpers import OWLS, conllu, rows, write
from hypothesis import given
from hypothesis import strategies as st

from kgcomp import KgcompError
from kgcomp.corpus import parser as stanza_parser
from kgcomp.corpus.prose import texts
from kgcomp.corpus.treebank import read_treebank

LONG = "We met the Mayor Of Leeds And The Duke Of York And The Bishop Of Ely And The Earl Of Derby And The Queen."


def cut(text):
    return [text for _, text in texts(enumerate(text.split("\n"), 1))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Owls hoot\nBees hum", ["Owls hoot", "Bees hum"]),
        ("great food\nslow service", ["great food", "slow service"]),
        ("The owls that\n  live here hoot.\nBees hum.", ["The owls that live here hoot.", "Bees hum."]),
        ("A title\n\nand more", ["A title", "and more"]),
        (textwrap.fill(LONG, 70), [LONG]),
    ],
)
def test_a_line_is_a_text_unless_it_was_wrapped(text, expected):
    assert cut(text) == expected


@given(st.text("aB.\n\t \u00a0"))
def test_cutting_keeps_every_word_in_order(text):
    assert " ".join(cut(text)).split() == text.split()


def test_raw_text_is_parsed_once_and_exports_as_valid_conllu(empty, parser, tmp_path, monkeypatch):
    path = write(tmp_path, "notes.txt", "\ufeffStop.\r\n\tGo\r\n\r\nShe didn't drink\ttea. Bees hum.")
    empty.load(path)
    assert rows(empty, "MATCH (:Word {key: 'drink/VERB'})-[:OBJ]->(o) RETURN o.key") == [("tea/NOUN",)]
    empty.export("sentences", out := tmp_path / "out.conllu")
    assert {line.count("\t") for line in out.read_text().splitlines() if line[:1].isdigit()} == {9}
    sentences = list(read_treebank(out))
    assert [s.text for s in sentences] == ["Stop.", "Go", "She didn't drink tea.", "Bees hum."]
    bare = [line for line in out.read_text().splitlines() if not line.startswith("#")]
    assert [s.text for s in read_treebank(Path("bare"), list(enumerate(bare)))] == [s.text for s in sentences]
    monkeypatch.delattr(stanza_parser, "parse")
    assert [(done.sentences, done.added) for done in empty.load(path)] == [(4, 0)]


def test_a_treebank_is_never_taken_for_prose(empty, tmp_path):
    empty.load(write(tmp_path, "a.txt", conllu(OWLS)))
    assert rows(empty, "MATCH (s:Sentence) RETURN s.forms") == [(["Owls", "hoot"],)]
    with pytest.raises(KgcompError, match=r"b\.txt:1: expected 10 tab-separated"):
        empty.load(write(tmp_path, "b.txt", conllu(OWLS).replace("\t", " ")))
    with pytest.raises(KgcompError, match="not a treebank"):
        empty.load(write(tmp_path, "c.csv", "text,label\nOwls hoot,1\n"))


def test_a_folder_gives_its_texts_only_if_it_has_no_treebank(empty, parser, tmp_path):
    for name in ("a.txt", "LICENSE.txt"):
        write(tmp_path, name, "Bees hum.")
    assert empty.load(tmp_path, corpus="texts")[0].sentences == 1
    write(tmp_path, "a.conllu", conllu(OWLS, OWLS))
    assert empty.load(tmp_path, corpus="trees")[0].sentences == 2
