import gzip

import pytest
from helpers import write

from kgcomp import KgcompError
from kgcomp.item_files import read_columns, read_marked_words

COLUMNS = ("head", "relation", "tail")


@pytest.mark.parametrize(
    "saved",
    [
        "head\trelation\ttail\ndrink\tobj\ttea\n",
        "\ufeffHead\tRelation\tTAIL\r\ndrink\tobj\ttea\r\n",
        "My pairs\n\nhead;relation;tail\n;;\ndrink; obj; tea\n\n",
        '"tail","note","head","relation"\n"tea","hot, strong","drink","obj"',
        '"head"\t"relation"\t"tail"\n"drink"\t"obj"\t"tea"\n',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, saved):
    assert read_columns(write(tmp_path, "a.tsv", saved), COLUMNS) == [["drink", "obj", "tea"]]


def test_quotes_and_missing_value_words_are_words_in_tsv(tmp_path):
    path = write(tmp_path, "a.tsv", 'head\trelation\ttail\nsay\tpunct\t"\nnull\tobj\tnan\n')
    assert read_columns(path, COLUMNS) == [["say", "punct", '"'], ["null", "obj", "nan"]]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("drink\tobj\ttea\n", "no header line"),
        ("head\trelation\ttail\ndrink\tobj\n", ":2: this row has no tail"),
        ("head,relation,tail\ncost,obj,1,200\n", ":2: this row has more cells"),
    ],
)
def test_a_doubtful_table_is_refused_with_its_cause(tmp_path, saved, cause):
    with pytest.raises(KgcompError, match=cause):
        read_columns(write(tmp_path, "a.tsv", saved), COLUMNS)


@pytest.mark.parametrize(
    "line", ["{", "[]", '{"context": "a"}', '{"context": 1, "offset": 0}', '{"context": "a", "offset": 5}']
)
def test_a_bad_json_line_is_refused_by_number(tmp_path, line):
    with pytest.raises(KgcompError, match=r"a\.jsonl:2: "):
        read_marked_words(write(tmp_path, "a.jsonl", '{"context": "A car.", "offset": 2}\n' + line))


def test_a_file_that_unpacks_to_far_more_than_text_does_is_refused(tmp_path):
    bomb = write(tmp_path, "a.tsv.gz", gzip.compress(b"\n" * 2**24) * 64)  # a gigabyte
    with pytest.raises(KgcompError, match="100 times"):
        read_columns(bomb, ("word1", "word2"))
