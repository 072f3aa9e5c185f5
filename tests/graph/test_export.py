import csv
import gzip
import json

import pandas as pd
import pytest
from helpers import BEES, OWLS, TEA, conllu, rows, shared, write

from kgcomp import KgcompError

WORDS = ['"', "\\", "5'11\"", "nan", "null", "007", "-", "雨"]


def with_objects(words):
    return conllu(*(f"go|go|VERB|0|root {word}|{word}|X|1|obj" for word in words))


def read_table(path):
    if path.suffix == ".parquet":
        return pd.read_parquet(path)
    if path.suffix == ".tsv":
        return pd.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE)
    return pd.DataFrame(map(json.loads, path.read_text(encoding="utf-8").splitlines()))


def test_sentences_come_back_as_they_went_in_and_in_order(empty, tmp_path):
    gapped = conllu(
        "Tom|Tom|PROPN|2|nsubj ate|eat|VERB|0|root a|a|ADP|5|case el|el|DET|5|det #|#|SYM|2|obl _|_|SYM|2|conj"
    ).splitlines(keepends=True)
    gapped.insert(5, "5.1\tate\teat\tVERB\t_\t_\t_\t_\t2:conj\t_\n")
    gapped.insert(2, "3-4\tal" + "\t_" * 8 + "\n")
    text = "# sent_id = 1\n" + "".join(gapped) + with_objects(WORDS + ["N"] * 5).replace("N\tN", "12 500\t_")
    empty.load(write(tmp_path, "a.conllu", text), write(tmp_path, "b.conllu", conllu(OWLS)))
    assert rows(empty, "MATCH (w:Word) WHERE w.key IN ['eat/VERB', 'al/X'] RETURN w.count") == [(1,)]
    assert empty.export("sentences", tmp_path / "out.conllu", corpus="a").rows == 14
    assert (tmp_path / "out.conllu").read_text(encoding="utf-8") == text
    empty.export("sentences", tmp_path / "all.conllu.gz")
    assert gzip.decompress((tmp_path / "all.conllu.gz").read_bytes()).decode() == text + conllu(OWLS)


@pytest.mark.parametrize("ending", ["tsv", "jsonl", "parquet"])
def test_triplets_keep_awkward_words_in_every_format(empty, tmp_path, ending):
    empty.load(write(tmp_path, "a.conllu", with_objects(WORDS * 2)))
    empty.export("triplets", path := tmp_path / f"out.{ending}")
    assert read_table(path).to_numpy().tolist() == [["go/VERB", "obj", "obj", f"{w}/X", 2] for w in sorted(WORDS)]


def test_a_word_is_no_formula_in_a_spreadsheet(empty, tmp_path):
    empty.load(write(tmp_path, "a.conllu", with_objects(["=sum(a1)", "@x", '"=1+1"'])))
    empty.export("triplets", path := tmp_path / "out.tsv")
    assert set(read_table(path)["tail"]) == {"'=sum(a1)/X", "'@x/X", '\'"=1+1"/X'}


def test_scores_and_vectors_are_those_that_the_store_serves(demo, tmp_path):
    demo.export("scores", tmp_path / "scores.tsv")
    scores = read_table(tmp_path / "scores.tsv").set_index(["head", "deprel", "tail"])
    assert scores["count"].sum() == demo.status().triplets
    assert scores.score["drink/VERB", "obj", "tea/NOUN"] == pytest.approx(
        demo.score("drink", "obj", "tea").score, abs=1e-3
    )
    demo.export("vectors", tmp_path / "vectors.parquet")
    vectors = read_table(tmp_path / "vectors.parquet").set_index("word")
    [(stored,)] = rows(demo, "MATCH (:Word {key: 'tea/NOUN'})-[:HAS_VECTOR]->(v) RETURN v.vector")
    assert len(vectors) == demo.status().words
    assert vectors.vector["tea/NOUN"].tolist() == pytest.approx(stored)


def test_an_existing_file_is_kept_unless_asked_and_a_failure_leaves_nothing(empty, tmp_path):
    empty.load(write(tmp_path, "a.conllu", conllu(TEA)))
    mine = write(tmp_path, "mine.conllu", conllu(BEES))
    with pytest.raises(KgcompError, match="--overwrite"):
        empty.export("sentences", mine)
    with pytest.raises(KgcompError, match="`train` step"):
        empty.export("scores", tmp_path / "scores.tsv")
    assert mine.read_text() == conllu(BEES)
    assert {path.name for path in tmp_path.iterdir()} == {"a.conllu", "mine.conllu"}
    empty.export("sentences", mine, overwrite=True)
    assert mine.read_text() == conllu(TEA)


@pytest.mark.slow
def test_every_public_treebank_loads_with_the_right_counts_and_exports_equal(empty, tmp_path):
    for path in sorted([*shared("data/ud").iterdir(), *shared("data/conllu-cases/valid").iterdir()]):
        text = (gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()).decode()
        lines = [line.rstrip(" ") for line in text.split("\n") if line]
        ids = [line.partition("\t")[0] for line in lines]
        empty.load(path, corpus="it")
        status = empty.status()
        assert (status.sentences, status.tokens) == (ids.count("1"), sum(map(str.isdigit, ids))), path.name
        if ids:
            empty.export("sentences", out := tmp_path / "out.conllu", overwrite=True)
            assert [line for line in out.read_bytes().decode().split("\n") if line] == lines, path.name
            empty.remove("it")
