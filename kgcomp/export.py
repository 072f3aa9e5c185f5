"""Write the store's sentences as CoNLL-U, and its triplets, scores and vectors as tables. All of it streams."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from kgcomp.errors import InputError
from kgcomp.files import STANDARD_OUTPUT, ending_of
from kgcomp.graph.bulk import PAGE_WORDS, read_sentences, read_words, sentence_ids
from kgcomp.graph.connection import Graph, Row
from kgcomp.progress import Progress

_TRIPLETS = {"head": "string", "relation": "string", "deprel": "string", "tail": "string", "count": "int64"}
# Each table's query, and its columns with their Arrow types.
TABLES = {
    "triplets": ("build/triplet_rows", _TRIPLETS),
    "scores": ("build/triplet_rows", _TRIPLETS | {"score": "double", "association": "double"}),
    "vectors": ("build/vector_rows", {"word": "string", "count": "int64", "vector": "list"}),
}
TABLE_FORMATS = ("tsv", "jsonl", "parquet")
# A key that a spreadsheet would compute. Bare punctuation, such as -/PUNCT, is no formula.
_FORMULA = re.compile(r"""'*[\s"]*[=+\-@].*\w.*/""")


def choose_format(what: str, path: Path, asked: str | None, corpus: str | None) -> str:
    if what != "sentences" and what not in TABLES:
        raise InputError(f"Cannot export {what!r}.\nChoose sentences, {', '.join(TABLES)}.")
    if corpus is not None and what != "sentences":
        raise InputError(f"The {what} belong to all the corpora together.\nLeave out --corpus, or export sentences.")
    formats = TABLE_FORMATS if what in TABLES else ("conllu",)
    ending = ending_of(path)
    chosen = (asked or (formats[0] if path == STANDARD_OUTPUT else ending)).lower()
    if chosen not in formats:
        raise InputError(
            f"Cannot write {what} as {chosen or path.name!r}.\n"
            f"End the file's name in .{' or .'.join(formats)}, or pass that as --format."
        )
    return chosen


def export(graph: Graph, what: str, file: IO[bytes], file_format: str, corpus: str | None, progress: Progress) -> int:
    """Returns the number of rows."""
    if what == "sentences":
        return _write_sentences(graph, corpus, file, progress)
    query, columns = TABLES[what]
    keys = [key for key, count in read_words(graph).items() if count or what == "vectors"]
    pages = (graph.read(query, keys=page) for page in progress.batches(f"Exporting {what}", keys, PAGE_WORDS))
    return sum(_WRITERS[file_format](pages, columns, file))


def _write_sentences(graph: Graph, corpus: str | None, file: IO[bytes], progress: Progress) -> int:
    ids = sentence_ids(graph, corpus)
    with progress.task("Exporting sentences", len(ids)) as advance:
        for _, sentence in read_sentences(graph, ids):
            file.write(sentence.to_conllu().encode())
            advance(1)
    return len(ids)


def _write_tsv(pages: Iterable[list[Row]], columns: dict[str, str], file: IO[bytes]) -> Iterator[int]:
    file.write(("\t".join(columns) + "\n").encode())
    for rows in pages:
        file.write("".join("\t".join(_cell(row[name]) for name in columns) + "\n" for row in rows).encode())
        yield len(rows)


def _cell(value: object) -> str:
    if isinstance(value, str):
        return "'" + value if _FORMULA.match(value) else value
    return "" if value is None else json.dumps(value)


def _write_jsonl(pages: Iterable[list[Row]], columns: dict[str, str], file: IO[bytes]) -> Iterator[int]:
    for rows in pages:
        lines = (json.dumps({name: row[name] for name in columns}, ensure_ascii=False) + "\n" for row in rows)
        file.write("".join(lines).encode())
        yield len(rows)


def _write_parquet(pages: Iterable[list[Row]], columns: dict[str, str], file: IO[bytes]) -> Iterator[int]:
    import pyarrow as pa
    from pyarrow import parquet

    schema = pa.schema([(name, pa.list_(pa.float32()) if kind == "list" else kind) for name, kind in columns.items()])
    with parquet.ParquetWriter(file, schema) as writer:
        for rows in pages:
            writer.write_table(pa.Table.from_pylist(rows, schema))
            yield len(rows)


_WRITERS = {"tsv": _write_tsv, "jsonl": _write_jsonl, "parquet": _write_parquet}
