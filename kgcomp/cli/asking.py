"""The commands that read a store."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from kgcomp.cli import views
from kgcomp.cli.options import Json, Limit, UseDemo, open_store, require_arguments_or_file
from kgcomp.cli.output import print_json, print_records, print_table
from kgcomp.cli.progress import ConsoleProgress
from kgcomp.errors import InputError
from kgcomp.item_files import read_columns
from kgcomp.thesaurus import check_options
from kgcomp.user_queries import Typed

app = Typer()

Word = Annotated[str | None, Argument(help="Typed as buy, bought or buy/VERB.")]


@app.command()
def score(
    head: Word = None,
    relation: Annotated[str | None, Argument(help="A UD relation, such as obj or amod.")] = None,
    tail: Word = None,
    file: Annotated[Path | None, Option(help="A TSV file with the columns head, relation and tail.")] = None,
    json: Json = False,
    demo: UseDemo = False,
) -> None:
    """Say how well two words compose.

    Example: kgcomp score drink obj tea
    """
    require_arguments_or_file(file, [head, relation, tail], "score drink obj tea")
    rows = read_columns(file, ("head", "relation", "tail")) if file else [[head or "", relation or "", tail or ""]]
    with open_store(demo) as store:
        print_records(store.score_many([(head, relation, tail) for head, relation, tail in rows]), json)


@app.command()
def similar(
    word: Word = None,
    other: Word = None,
    file: Annotated[Path | None, Option(help="A TSV file with the columns word1 and word2.")] = None,
    limit: Limit = 10,
    by: Annotated[str, Option(help="similarity, or lymphocyte for the paper's measure alone.")] = "similarity",
    relation: Annotated[str | None, Option(help="Compare the words within this relation only.")] = None,
    side: Annotated[str | None, Option(help="The word's end of it, head or tail; by default its commoner one.")] = None,
    json: Json = False,
    demo: UseDemo = False,
) -> None:
    """List a word's nearest words, or compare two and show the contexts that they share.

    Example: kgcomp similar buy purchase
    """
    require_arguments_or_file(file, [word], "similar buy")
    check_options(by, relation, side)
    if file and relation:
        raise InputError("--relation does not go with --file.\nLeave one of them out.")
    with open_store(demo) as store:
        if file:
            found = store.similar_many([(first, second) for first, second in read_columns(file, ("word1", "word2"))])
        else:
            found = store.similar(word or "", other, limit=limit, by=by, relation=relation, side=side)
    if not found and not file:
        ConsoleProgress().note(f"The store has no word similar to {word!r}{f' in {relation}' if relation else ''}.")
    (print_json if json else views.show_similar)(found)


@app.command()
def affinity(head: str, dependent: str, json: Json = False, demo: UseDemo = False) -> None:
    """Say how strongly a head's paratope binds a dependent's idiotope.

    Example: kgcomp affinity buy car
    """
    with open_store(demo) as store:
        print_records([store.affinity(head, dependent)], json)


@app.command()
def query(
    name: Annotated[str | None, Argument(help="A query from --list.")] = None,
    param: Annotated[list[str] | None, Option("--param", "-p", help="KEY=VALUE, as text or JSON.")] = None,
    cypher: Annotated[str | None, Option(help="Your own read-only Cypher.")] = None,
    list_queries: Annotated[bool, Option("--list", help="List the named queries.")] = False,
    json: Json = False,
    demo: UseDemo = False,
) -> None:
    """Run a read-only query. Parameters that you leave out take the query's example values.

    Example: kgcomp query partners -p word=drink/VERB -p relation=obj
    """
    with open_store(demo) as store:
        if list_queries:
            print_records(store.queries(), json, ("name", "question", "example"))
            return
        table = store.query(name, dict(map(_parameter, param or [])), cypher=cypher)
    if not (rows := table.to_dict("records")):
        ConsoleProgress().note("No rows match.")
    if json:
        print_json(rows)
    else:
        print_table(list(table.columns), (list(row.values()) for row in rows))


def _parameter(assignment: str) -> tuple[str, Typed]:
    key, equals, value = assignment.partition("=")
    if not key or not equals:
        raise InputError(f"{assignment!r} is not a parameter.\nWrite it as -p KEY=VALUE.")
    return key, Typed(value)
