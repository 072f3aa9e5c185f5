"""Every reader that we wrote, on damaged files: it reads them or refuses them, and never crashes."""

import io
import json
import struct
from contextlib import suppress

import pandas as pd
import pytest
from helpers import TEA, conllu, write
from hypothesis import given, settings
from hypothesis import strategies as st

from kgcomp.augment.formats import open_dataset
from kgcomp.corpus.inputs import read_texts
from kgcomp.errors import InputError
from kgcomp.item_files import read_columns, read_marked_words, read_pairs
from kgcomp.lexicon.vector_files import read_vectors

ROW = {"text": "Ada has a big house", "spans": [[0, 3, "PER"]], "tokens": ["Ada", "has", "a", "big", "house"]}
FRAME = pd.DataFrame(
    [ROW | {"spans": json.dumps(ROW["spans"]), "tokens": str(ROW["tokens"]), "start": 0, "end": 3}] * 2
)
MARKS = [
    *b"\t ,;| \" ' [ ] { } # _ - . 0 -1 99999999999 1e999 null NaN \xff \x00 \xef\xbb\xbf".split(b" "),
    b"\n",
    b"\r",
    b" ",
]
DAMAGE = st.lists(
    st.tuples(st.integers(0, 999), st.integers(0, 6), st.sampled_from([b"", *MARKS])), min_size=1, max_size=3
)


def saved(save):
    save(file := io.BytesIO(), index=False)
    return file.getvalue()


def copy_dataset(path):
    dataset = open_dataset(path)
    dataset.write(io.BytesIO(), ((entry, []) for entry in dataset.entries()))
    return list(dataset.entries())


READERS = {
    "a.csv": (saved(FRAME.to_csv), copy_dataset),
    "a.tsv": (FRAME.to_csv(sep="\t", index=False), copy_dataset),
    "a.xlsx": (saved(FRAME.to_excel), copy_dataset),
    "a.parquet": (saved(pd.DataFrame([ROW | {"spans": [[0, 3]]}]).to_parquet), copy_dataset),
    "a.jsonl": (f"{json.dumps(ROW)}\n" * 2, copy_dataset),
    "a.bio": ("Ada B-PER\nhas O\ntea O\n\nIt O\nis O\n", copy_dataset),
    "a.conllu": ("# text = She drank strong tea .\n" + conllu(TEA), copy_dataset),
    "a.txt": ("One line.\nAnother line.\n", read_texts),
    "pairs.tsv": ("word1\tword2\ntea\tcoffee\n", lambda path: read_columns(path, ("word1", "word2"))),
    "pairs.csv": ('word1,word2\ntea,"a, b"\n', lambda path: read_columns(path, ("word1", "word2"))),
    "marked.jsonl": ('{"context": "A big house.", "offset": 2}\n', read_marked_words),
    "outputs.jsonl": ('{"source": "A big house.", "text": "A large house."}\n', read_pairs),
    "a.vec": ("2 2\ntea 0.5 1\ncar 1 0\n", lambda path: read_vectors(path, ["tea", "car"])),
    "a.bin": (b"1 2\ntea " + struct.pack("2f", 0.5, 1) + b"\n", lambda path: read_vectors(path, ["tea"])),
}


@pytest.mark.parametrize("name", READERS)
def test_a_damaged_file_is_read_or_refused(name, tmp_path):
    whole, read = READERS[name]
    whole = whole if isinstance(whole, bytes) else whole.encode()
    assert len(read(write(tmp_path, name, whole)))

    @settings(max_examples=60)
    @given(DAMAGE)
    def survives(damage):
        content = whole
        for share, cut, mark in damage:
            at = share * 619 % 1000 * len(content) // 1000  # spreads the small numbers that Hypothesis favours
            content = content[:at] + mark + content[at + (len(mark) if name.endswith(("xlsx", "parquet")) else cut) :]
        with suppress(InputError):
            read(write(tmp_path, name, content))

    survives()
