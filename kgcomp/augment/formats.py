"""Tell a data set's format, by its name and where that is not enough by how it starts."""

from itertools import islice
from pathlib import Path

from kgcomp.augment.dataset import Dataset
from kgcomp.augment.delimited import Delimited
from kgcomp.augment.sentences import TAG, Lines, Tagged, Treebank
from kgcomp.augment.tables import JsonLines, Parquet, Table
from kgcomp.corpus.lines import numbered_lines
from kgcomp.corpus.prose import open_lines
from kgcomp.errors import InputError
from kgcomp.files import ending_of

_BY_ENDING = {
    "csv": "csv",
    "tsv tab": "tsv",
    "xlsx": "xlsx",
    "jsonl ndjson json": "jsonl",
    "parquet pq": "parquet",
    "txt text": "text",
    "conllu conll": "conllu",
    "bio iob iob2": "bio",
}
FORMATS = tuple(_BY_ENDING.values())
TABLES = FORMATS[:5]


def named_format(path: Path) -> str | None:
    return next((kind for endings, kind in _BY_ENDING.items() if ending_of(path) in endings.split()), None)


def open_dataset(path: Path, asked: str | None = None, column: str | None = None) -> Dataset:
    if (path.exists() and not path.is_file()) or str(path) == "-":
        raise InputError(f"{path} is not a file, and a data set is read more than once.\nGive the name of a file.")
    kind = asked.lower() if asked else _detected(path)
    if kind not in FORMATS:
        raise InputError(
            f"Cannot read {path} as {kind or 'any known format'}.\nPass --format with one of: {', '.join(FORMATS)}."
        )
    if kind not in TABLES and column is not None:
        raise InputError(f"{path} is read as {kind}, which has no columns.\nLeave out --column, or pass --format.")
    if kind == "xlsx":
        from kgcomp.augment.workbook import Workbook

        return Workbook(path, column)
    if kind in ("csv", "tsv"):
        return Delimited(path, column, ",;\t|" if kind == "csv" else "\t,;|")
    if kind in TABLES:
        return (JsonLines if kind == "jsonl" else Parquet)(path, column)
    return Lines(path) if kind == "text" else Treebank(path) if kind == "conllu" else Tagged(path)


def open_table(path: Path, column: str | None) -> Table:
    if not isinstance(table := open_dataset(path, None, column), Table):
        raise InputError(f"{path} is not a table.\nGive a file in one of these formats: {', '.join(TABLES)}.")
    return table


def _detected(path: Path) -> str | None:
    kind = named_format(path)
    if kind not in ("tsv", "text", "conllu", None) or (kind is None and "." in path.name and not _is_split(path)):
        return kind
    rows = [line.split() for _, line in islice(numbered_lines(path), 200) if line.strip() and not line.startswith("# ")]
    if rows and sum(1 < len(row) < 7 and bool(TAG.fullmatch(row[-1])) for row in rows) > 0.9 * len(rows):
        return "bio"
    if kind == "tsv":
        return kind
    if open_lines(path)[1]:
        return "conllu"
    tabs = [line.count("\t") for _, line in islice(numbered_lines(path), 200) if line.strip()]
    return "tsv" if len(tabs) > 1 and min(tabs) > 0 else "text"  # Excel saves its tables with tabs as .txt


def _is_split(path: Path) -> bool:
    return path.suffix.lower().startswith((".train", ".dev", ".valid", ".test"))
