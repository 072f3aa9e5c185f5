"""Options that several commands share, and the store that they select."""

from pathlib import Path
from typing import Annotated

from typer import Option

from kgcomp.cli.progress import ConsoleProgress
from kgcomp.errors import InputError
from kgcomp.store import Store

Json = Annotated[bool, Option("--json", help="Print one JSON object a line.")]
UseDemo = Annotated[bool, Option("--demo", help="Use the demo's store.")]
Limit = Annotated[int, Option(min=1, help="The most words to list.")]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace the output file if it exists.")]
Teacher = Annotated[
    str | None, Option(help="A masked language model to learn from, or none; DistilBERT for English by default.")
]
Scheduler = Annotated[str | None, Option(help="Parse raw text on the Dask cluster at this address.")]
Column = Annotated[str | None, Option(help="The table's column of texts, if its name does not tell.")]
GraphOnly = Annotated[
    bool, Option("--graph-only", help="Rank in Cypher alone, with no language model: faster, less accurate.")
]


def open_store(demo: bool) -> Store:
    return Store(demo=demo, progress=ConsoleProgress())


def require_arguments_or_file(file: Path | None, arguments: list[object], usage: str) -> None:
    if any(a is not None for a in arguments) if file else any(a is None for a in arguments):
        raise InputError(f"Give either the arguments or --file.\nFor example: kgcomp {usage}")
