import gzip
import struct

import pytest
from helpers import write

from kgcomp import KgcompError
from kgcomp.lexicon.vector_files import read_vectors

TABLE = {"Tea": (9, 9), "tea": (1, 2), "nan": (3, 4), "Paris": (5, 6), "other": (7, 8)}
GLOVE = "".join(f"{word} {a} {b}\n" for word, (a, b) in TABLE.items())
BINARY = b"5 2\n" + b"".join(word.encode() + b" " + struct.pack("<2f", *v) + b"\n" for word, v in TABLE.items())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("glove.txt", GLOVE),
        ("windows.txt", "\ufeff" + GLOVE.replace("\n", "\r\n") + "\r\n"),
        ("fasttext.vec", "5 2\n" + GLOVE.replace("\n", " \n")),
        ("word2vec.bin", BINARY),
        ("word2vec.bin.gz", gzip.compress(BINARY, mtime=0)),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_every_format_gives_the_same_vectors(tmp_path, name, content):
    found = read_vectors(write(tmp_path, name, content), ["tea", "nan", "paris", "absent"])
    assert found.tolist() == [[1, 2], [3, 4], [5, 6], [0, 0]]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", GLOVE + "cut 1", r"a\.txt:6: expected a word and 2"),
        ("a.txt", "Some prose here.\n", r"a\.txt:1"),
        ("a.txt", "", "not a file of vectors"),
        ("a.txt", "tea nan 1\n", "finite"),
        ("a.bin", BINARY[:-5], "ends at word 5"),
        ("a.bin", b"\xba\x16O/", "not a word2vec"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused(tmp_path, name, content, cause):
    with pytest.raises(KgcompError, match=cause):
        read_vectors(write(tmp_path, name, content), ["tea"])
