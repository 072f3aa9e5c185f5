"""Each format's round trip, with made-up edits, so that no store is needed."""

import csv
import io
import json
import re
import zipfile
from datetime import datetime

import openpyxl
import pandas as pd
import pytest
from helpers import conllu, write
from hypothesis import given
from hypothesis import strategies as st

from kgcomp import Edit, KgcompError
from kgcomp.augment.augmenter import text_of
from kgcomp.augment.columns import augment_batch, augment_frame
from kgcomp.augment.formats import open_dataset
from kgcomp.corpus.treebank import read_treebank

TEXT, EDITED = "A big firm hired Ada Moss.", "An enormous firm hired Ada Moss."


def variants(entry):
    """`a big` becomes `an enormous`, unless it is protected."""
    edits = [
        Edit(*match.span(group), match[group], new, new.lower(), "test", 1.0)
        for match in re.finditer(r"\b(?:([Aa]) )?(big)\b", text_of(entry))
        if not any(start < match.end() and match.start() < end for start, end in entry.protected)
        for group, new in ((1, f"{match[1]}n"), (2, "enormous"))
        if match[group]
    ]
    return [edits] if edits else []


def augmented(folder, name, content=None, **options):
    dataset = open_dataset(folder / name if content is None else write(folder, name, content), **options)
    dataset.write(file := io.BytesIO(), ((entry, variants(entry)) for entry in dataset.entries()))
    return file.getvalue()


def all_variants(entries):
    return map(variants, entries)


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize("above", ["", "\ufeff", "sep={0}\r\n", "Survey 2024{0}{0}\r\n{0}{0}\r\n"])
def test_a_table_as_excel_saves_it_comes_back_in_its_own_dialect(tmp_path, separator, above):
    def saved(rows):
        csv.writer(file := io.StringIO(), delimiter=separator).writerows(rows)
        return file.getvalue()

    quoted = 'He said "big", twice;\nthen left.'
    rows = [["ID", "Text", "Label"], ["007", quoted, "NA"], ["", "", ""], ["1.50", "4471", ""]]
    expected = [
        ["ID", "Text", "Label", "source_row", "paraphrase"],
        ["007", quoted, "NA", 0, 0],
        ["007", quoted.replace("big", "enormous"), "NA", 0, 1],
        ["1.50", "4471", "", 1, 0],
    ]
    found = augmented(tmp_path, "a.CSV", above.format(separator) + saved(rows))
    assert found.decode() == "\ufeff" * (above == "\ufeff") + saved(expected)


CELLS = st.text('ab ",\té', max_size=6).map(lambda noise: f"{noise} big")


@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=4), st.booleans())
def test_tsv_round_trips_with_quoting_and_without(tmp_path, cells, is_quoted):
    if not is_quoted:
        cells = [[cell.replace("\t", " ") for cell in row] for row in cells]
    dialect = {"delimiter": "\t", "lineterminator": "\n"}
    dialect |= {} if is_quoted else {"quoting": csv.QUOTE_NONE, "quotechar": None}
    csv.writer(file := io.StringIO(), **dialect).writerows([("text", "note"), *cells])
    _, *found = csv.reader(io.StringIO(augmented(tmp_path, "a.tsv", file.getvalue()).decode()), **dialect)
    expected = [
        [new, note] for text, note in cells for new in (text, re.sub(r"\ba big$", "an big", text)[:-3] + "enormous")
    ]
    assert [row[:2] for row in found] == expected


def test_one_column_of_texts_with_commas_needs_no_quotes(tmp_path):
    found = augmented(tmp_path, "a.csv", "text\nWell, so big.\n").decode()
    assert found == 'text,source_row,paraphrase\n"Well, so big.",0,0\n"Well, so enormous.",0,1\n'


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.csv", "text,label\nA big one,1\nOne, two,2\n", "a.csv:3: this row has more cells"),
        ("a.csv", 'text,label\n"A big one,1\nSo, "no",2\n', "a.csv:2: the quotes"),
        ("a.csv", "premise,hypothesis\nA big dog ran.,It did not run.\n", "--column with one of: premise, hypothesis"),
        ("a.csv", "This is a big dog,1\nThat is a small cat,0\n", "no header"),
        ("a.tsv", "ham\tOk lar\nham\tThis is a big dog\n", "no header"),
        ("a.csv", 'text,label\n"A big one,1\nA dog,2\n', "a.csv:2: the quotes"),
        ("a.csv", "Sentence,Word,Tag\nNo 1,big,O\n,Ada,B-PER\n", "one token to a row"),
        ("a.csv", "text,label\n", "no rows"),
        ("a.csv", "text\ncafé big\n".encode("cp1252"), "a.csv:2: this is not UTF-8"),
        ("a.jsonl", '{"text": "a"}\n[1]\n', "a.jsonl:2"),
        ("a.xlsx", "text\n", "not a whole Excel workbook"),
        ("a.parquet", "text\n", "not a whole Parquet file"),
        ("a.bio", "Ada\tB-PER\nMoss\n", "a.bio:2"),
        ("a.docx", "text\n", "--format"),
    ],
)
def test_a_file_that_is_broken_or_ambiguous_is_refused_with_its_place(tmp_path, name, content, expected):
    with pytest.raises(KgcompError, match=expected):
        augmented(tmp_path, name, content)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"entities": [[17, 25, "PER"]]}, {"entities": [[23, 31, "PER"]]}),
        ({"s": [{"start": 17, "end": 25, "text": "Ada Moss"}]}, {"s": [{"start": 23, "end": 31, "text": "Ada Moss"}]}),
        (
            {"a": {"start_offset": [6, 17], "end_offset": [10, 25]}},
            {"a": {"start_offset": [12, 23], "end_offset": [16, 31]}},
        ),
        ({"subj_start": "17", "subj_end": "25"}, {"subj_start": "23", "subj_end": "31"}),
        ({"spans": "[(17, 25, 'PER')]"}, {"spans": "[(23, 31, 'PER')]"}),
        ({"answers": {"text": ["Ada"], "answer_start": [17]}}, {"answers": {"text": ["Ada"], "answer_start": [23]}}),
        (
            {"tokens": [{"text": "big", "start": 2, "end": 5}]},
            {"tokens": [{"text": "enormous", "start": 3, "end": 11}]},
        ),
        ({"from": 17, "to": 25, "offset": 6, "length": 4}, {"from": 23, "to": 31, "offset": 12, "length": 4}),
        ({"inclusive": [["PER", 17, 24]]}, {"inclusive": [["PER", 23, 30]]}),
        ({"tokens": str(TEXT.split()).replace(",", "")}, {"tokens": str(EDITED.split()).replace(",", "")}),
        ({"words": re.findall(r"\w+|\.", TEXT)}, {"words": re.findall(r"\w+|\.", EDITED)}),
        (
            {"start": 8, "end": 13, "scores": [0.5, 1], "year": 19},
            {"start": 8, "end": 13, "scores": [0.5, 1], "year": 19},
        ),
    ],
)
def test_spans_and_tokens_move_with_the_text_and_other_numbers_stay(tmp_path, before, after):
    found = augmented(tmp_path, "a.jsonl", json.dumps({"text": TEXT} | before))
    assert list(map(json.loads, found.splitlines())) == [
        {"text": TEXT, **before, "source_row": 0, "paraphrase": 0},
        {"text": EDITED, **after, "source_row": 0, "paraphrase": 1},
    ]


@pytest.mark.parametrize(
    "record",
    [
        {"text": TEXT, "label": [[2, 10, "ORG"]]},
        {"tokens": TEXT.split(), "ner_tags": [0, 3, 4, 0, 1, 2], "pos_tags": [0] * 6},
        {"tokens": str(TEXT.split()), "gold": "['O' 'B-X' 'O' 'O' 'O' 'O']"},
        {"tokens": TEXT.split(), "ner": [[1, 1, "X"]]},
        {"text": TEXT, "tokens": TEXT.split(), "entities": [{"start": 1, "end": 3}]},
        {"text": TEXT, "slots": "O B-ORG I-ORG O B-PER I-PER"},
    ],
)
def test_what_is_annotated_is_never_edited(tmp_path, record):
    assert len(augmented(tmp_path, "a.jsonl", json.dumps(record)).splitlines()) == 1


FRAME = pd.DataFrame(
    {
        "id": pd.array([7, None, 9], "Int64"),
        "text": [TEXT, None, "No change here."],
        "label": pd.Categorical(["a", "b", "a"]),
        "at": pd.to_datetime(["2024-01-02 03:04:05.123456789"] * 3, utc=True),
        "spans": [[{"start": 17, "end": 25}], [], []],
        "paraphrase": [True, False, True],
    }
)


def assert_frame_is_augmented(found):
    assert found.dtypes[:-2].equals(FRAME.dtypes) and list(found.columns[-2:]) == ["source_row", "paraphrase_2"]
    unchanged = ["id", "label", "at", "paraphrase"]
    pd.testing.assert_frame_equal(found[unchanged], FRAME[unchanged].take([0, 0, 1, 2]).reset_index(drop=True))
    assert found.source_row.tolist() == [0, 0, 1, 2] and found.text.isna().tolist() == [False, False, True, False]
    assert (found.text[1], list(found.spans[1])) == (EDITED, [{"start": 23, "end": 31}])


def test_a_frame_keeps_its_types_and_is_not_changed_itself():
    assert_frame_is_augmented(augment_frame(FRAME, None, all_variants))
    assert FRAME.spans[0] == [{"start": 17, "end": 25}] and FRAME.shape == (3, 6)


def test_parquet_keeps_its_types(tmp_path):
    FRAME.to_parquet(tmp_path / "a.parquet")
    assert_frame_is_augmented(pd.read_parquet(io.BytesIO(augmented(tmp_path, "a.parquet"))))


def test_a_batch_of_tokens_keeps_one_tag_to_a_token():
    batch = {"tokens": [TEXT.split()], "ner_tags": [[0, 0, 0, 0, 1, 2]]}
    expected = {"tokens": [TEXT.split(), EDITED.split()], "ner_tags": batch["ner_tags"] * 2, "paraphrase": [0, 1]}
    assert augment_batch(batch, None, None, all_variants) == expected
    assert augment_batch(batch, [40], None, all_variants) == expected | {"source_row": [40, 40]}


def test_a_workbook_keeps_its_types_and_sheets_and_stores_text_as_text(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Reviews"], [], ["id", "Review", "day", "twice"], [7, "=a big mess", datetime(2024, 1, 2), "=A4*2"]):
        book.active.append(row)
    book.active["B4"].data_type, book.active["A4"].number_format = "s", "000"
    book.create_sheet("Notes").append(["kept", True])
    book.save(tmp_path / "a.xlsx")
    written = augmented(tmp_path, "a.xlsx")
    first, notes = openpyxl.load_workbook(io.BytesIO(written))
    assert list(first.values)[2] == (7, "=an enormous mess", datetime(2024, 1, 2), "=A3*2", 0, 1)
    assert (first["B3"].data_type, first["A3"].number_format, list(notes.values)) == ("s", "000", [("kept", True)])
    assert {part.date_time[0] for part in zipfile.ZipFile(io.BytesIO(written)).infolist()} == {1980}
    assert augmented(tmp_path, "a.xlsx") == written


@pytest.mark.parametrize(("name", "gap"), [("a.bio", "\t"), ("train.txt", " NN "), ("a.conll", " "), ("a.tsv", "\t")])
def test_tagged_tokens_keep_their_tags(tmp_path, name, gap):
    def sentence(*tokens):
        return "".join(token.replace(" ", gap) + "\r\n" for token in tokens) + "\r\n"

    first = sentence("#sale O", "a O", "big O", "big B-ORG")
    found = augmented(tmp_path, name, sentence("-DOCSTART- O") + first)
    assert found.decode() == sentence("-DOCSTART- O") + first + sentence("#sale O", "an O", "enormous O", "big B-ORG")


def test_a_treebank_stays_valid_and_each_copy_names_its_source(tmp_path):
    words = conllu("A|a|DET|3|det big|big|ADJ|3|amod firm|firm|NOUN|0|root")
    written = augmented(
        tmp_path, "a.conllu", f"# newdoc id = d\n# sent_id = s\n# text = A big  firm\n# label = 1\n{words}"
    )
    own, copy = read_treebank(write(tmp_path, "out.conllu", written))
    assert (copy.forms, copy.lemmas[1], copy.heads) == (["An", "enormous", "firm"], "enormous", own.heads)
    named = ["sent_id = s-p1", "source_sent_id = s", "source_row = 0", "text = An enormous  firm", "label = 1"]
    assert copy.comments == [f"# {comment}" for comment in named]


def test_an_entity_in_a_treebank_is_never_edited(tmp_path):
    tagged = conllu("big|big|ADJ|2|amod firm|firm|NOUN|0|root").replace("amod\t_\t_", "amod\t_\tNER=B-ORG")
    assert augmented(tmp_path, "a.conllu", tagged).decode() == tagged


def test_plain_text_keeps_every_line(tmp_path):
    assert (
        augmented(tmp_path, "a.txt", "\ufeffSo  big. \r\n\r\n?!")
        == "\ufeffSo  big. \r\nSo  enormous. \r\n\r\n?!\r\n".encode()
    )
