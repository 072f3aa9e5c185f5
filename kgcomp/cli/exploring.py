"""The commands that describe a store's corpora, or hand them back."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from kgcomp.cli import corpus_views
from kgcomp.cli.options import Json, Overwrite, UseDemo, open_store
from kgcomp.cli.output import print_json, print_records
from kgcomp.cli.progress import ConsoleProgress
from kgcomp.files import STANDARD_OUTPUT

app = Typer()

Relation = Annotated[str | None, Option(help="Only this relation, such as obj.")]


@app.command()
def sketch(
    word: Annotated[str, Argument(help="Typed as buy, bought or buy/VERB.")],
    other: Annotated[str | None, Argument(help="A second word, to compare with the first.")] = None,
    relation: Relation = None,
    min_count: Annotated[int, Option(min=1, help="Leave out collocates seen less often.")] = 1,
    limit: Annotated[int, Option(min=1, help="The most collocates in each list.")] = 5,
    json: Json = False,
    demo: UseDemo = False,
) -> None:
    """List a word's collocates by relation, or compare two words'.

    Example: kgcomp sketch strong powerful
    """
    with open_store(demo) as store:
        found = store.sketch(word, other, relation=relation, min_count=min_count, limit=limit)
    if not found:
        ConsoleProgress().note("No collocate matches.")
    (print_json if json else corpus_views.show_sketch)(found)


@app.command()
def patterns(
    relation: Relation = None,
    word: Annotated[str | None, Option(help="Only subtrees that this word tops or governs.")] = None,
    size: Annotated[int | None, Option(min=1, help="Only subtrees of this many words.")] = None,
    min_size: Annotated[int, Option(min=1, help="Only subtrees of at least this many words.")] = 1,
    limit: Annotated[int, Option(min=1, help="The most patterns to show.")] = 10,
    json: Json = False,
    demo: UseDemo = False,
) -> None:
    """Draw the commonest subtree shapes, with their words and an example.

    Example: kgcomp patterns --relation obj --word buy --min-size 2
    """
    with open_store(demo) as store:
        found = store.patterns(relation=relation, word=word, size=size, min_size=min_size, limit=limit)
    if not found:
        ConsoleProgress().note("No pattern matches.")
    (print_json if json else corpus_views.show_patterns)(found)


@app.command()
def stats(
    output: Annotated[Path, Option("--output", "-o", help="The HTML report.")] = Path("kgcomp-stats.html"),
    no_report: Annotated[bool, Option("--no-report", help="Only print the figures.")] = False,
    overwrite: Overwrite = False,
    json: Json = False,
    demo: UseDemo = False,
) -> None:
    """Show each relation's entropies, meta type and subtrees, and write them up with plots."""
    with open_store(demo) as store:
        found = store.stats(None if no_report else output, overwrite=overwrite)
    if output != STANDARD_OUTPUT:
        (print_json if json else corpus_views.show_stats)(found)
        if not no_report:
            ConsoleProgress().note(f"The report is in {output}.")


@app.command()
def export(
    what: Annotated[str, Argument(help="sentences, triplets, scores or vectors.")],
    output: Annotated[
        Path, Option("--output", "-o", help="A .conllu, .tsv, .jsonl or .parquet file; - is standard output.")
    ] = STANDARD_OUTPUT,
    file_format: Annotated[str | None, Option("--format", help="The format, if not the file's ending.")] = None,
    corpus: Annotated[str | None, Option(help="Only this corpus's sentences.")] = None,
    overwrite: Overwrite = False,
    json: Json = False,
    demo: UseDemo = False,
) -> None:
    """Write the sentences as CoNLL-U, or triplets, scores or vectors as a table.

    Example: kgcomp export triplets -o triplets.parquet
    """
    if json and output == STANDARD_OUTPUT:
        file_format = file_format or "jsonl"
    with open_store(demo) as store:
        done = store.export(what, output, format=file_format, corpus=corpus, overwrite=overwrite)
    if output != STANDARD_OUTPUT:
        print_records([done], json)
