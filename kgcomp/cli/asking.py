"""The commands that read a store."""

from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from kgcomp.cli import views
from kgcomp.cli.options import GraphOnly, Json, Limit, UseDemo, open_store, require_arguments_or_file
from kgcomp.cli.output import print_json, print_records, print_table
from kgcomp.cli.progress import ConsoleProgress
from kgcomp.corpus.inputs import read_texts
from kgcomp.errors import InputError
from kgcomp.item_files import read_columns, read_marked_words
from kgcomp.store.asking import DEFAULT_MIN_SCORE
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

    Example: kgcomp affinity drink/VERB tea
    """
    with open_store(demo) as store:
        print_records([store.affinity(head, dependent)], json)


@app.command()
def substitutes(
    text: Annotated[str | None, Argument(help="A sentence.")] = None,
    word: Annotated[str | None, Argument(help="The word in it to replace.")] = None,
    file: Annotated[Path | None, Option(help="A JSON Lines file with the keys context and offset.")] = None,
    limit: Limit = 10,
    graph_only: GraphOnly = False,
    json: Json = False,
    demo: UseDemo = False,
) -> None:
    """Rank the words that could replace one word of a sentence.

    Example: kgcomp substitutes "She bought a big house." big
    """
    require_arguments_or_file(file, [text, word], 'substitutes "She bought a big house." big')
    with open_store(demo) as store:
        if file:
            found = store.substitutes_many(read_marked_words(file), limit=limit, graph_only=graph_only)
        else:
            found = [store.substitutes(text or "", word or "", limit=limit, graph_only=graph_only)]
    (print_json if json else views.show_substitutes)(found)


@app.command()
def paraphrase(
    texts: Annotated[list[str] | None, Argument(help="Texts, each in quotes.")] = None,
    file: Annotated[Path | None, Option(help="A file of one text a line, or CoNLL-U; - is standard input.")] = None,
    n: Annotated[int, Option("-n", min=1, help="The most paraphrases of each text.")] = 1,
    seed: Annotated[int, Option(help="The same seed gives the same paraphrases.")] = 0,
    min_score: Annotated[
        float, Option(min=0, max=1, help="The lowest score of an edit. Higher gives fewer and safer paraphrases.")
    ] = DEFAULT_MIN_SCORE,
    graph_only: GraphOnly = False,
    json: Json = False,
    demo: UseDemo = False,
) -> None:
    """Replace a few words of each text, and say why.

    Example: kgcomp paraphrase "She bought a big house." -n 3
    """
    require_arguments_or_file(file, [texts or None], 'paraphrase "She bought a big house."')
    inputs = read_texts(file) if file else texts or []
    with open_store(demo) as store:
        found = store.paraphrase(inputs, n=n, seed=seed, min_score=min_score, graph_only=graph_only)
    (print_json if json else views.show_paraphrases)(found)
    made = Counter(result.index for result in found)
    if none := len(inputs) - len(made):
        ConsoleProgress().note(f"No substitute was safe enough for {none:,} of {len(inputs):,} texts.")
    if short := sum(count < n for count in made.values()):
        ConsoleProgress().note(f"{short:,} of {len(inputs):,} texts had some paraphrases, but fewer than {n}.")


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
            print_records(store.queries(), json, ("name", "question"))
            return
        table = store.query(name, dict(map(_parameter, param or [])), cypher=cypher)
    rows = table.to_dict("records")
    if json:
        print_json(rows)
    else:
        print_table(list(table.columns), (list(row.values()) for row in rows))


def _parameter(assignment: str) -> tuple[str, Typed]:
    key, equals, value = assignment.partition("=")
    if not key or not equals:
        raise InputError(f"{assignment!r} is not a parameter.\nWrite it as -p KEY=VALUE.")
    return key, Typed(value)
