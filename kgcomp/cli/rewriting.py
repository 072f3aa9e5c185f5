"""The commands that work on the user's texts."""

from collections import Counter, defaultdict
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from kgcomp.cli import views
from kgcomp.cli.options import (
    Column,
    GraphOnly,
    Json,
    Limit,
    Overwrite,
    Scheduler,
    UseDemo,
    open_store,
    require_arguments_or_file,
)
from kgcomp.cli.output import print_json, print_records
from kgcomp.cli.progress import ConsoleProgress
from kgcomp.cli.rewriting_options import Options, with_rewriting_options
from kgcomp.corpus.inputs import read_texts
from kgcomp.errors import InputError
from kgcomp.item_files import read_marked_words

app = Typer()

TEXTS_HELP = "Texts, each in quotes."
FILE_HELP = "A file of one text a line, or CoNLL-U; - is standard input."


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
            found = list(store.substitutes_many(read_marked_words(file), limit=limit, graph_only=graph_only))
        else:
            found = [store.substitutes(text or "", word or "", limit=limit, graph_only=graph_only)]
    (print_json if json else views.show_substitutes)(found)


@app.command()
@with_rewriting_options
def paraphrase(
    options: Options,
    texts: Annotated[list[str] | None, Argument(help=TEXTS_HELP)] = None,
    file: Annotated[Path | None, Option(help=FILE_HELP)] = None,
    json: Json = False,
    demo: UseDemo = False,
) -> None:
    """Replace a few words of each text, and say why.

    Example: kgcomp paraphrase "She bought a big house." -n 3
    """
    require_arguments_or_file(file, [texts or None], 'paraphrase "She bought a big house."')
    inputs = read_texts(file) if file else texts or []
    with open_store(demo) as store:
        found = store.paraphrase(inputs, **options)
    (print_json if json else views.show_paraphrases)(found)
    made = Counter(result.index for result in found)
    _note_shortfall(len(inputs), len(inputs) - len(made), sum(n < options["n"] for n in made.values()), options["n"])


@app.command()
@with_rewriting_options
def augment(
    options: Options,
    data: Annotated[Path, Argument(help="A CSV, TSV, XLSX, JSONL, Parquet, text, CoNLL-U or BIO file.")],
    output: Annotated[Path, Option("--output", "-o", help="The file to write, in the same format.")],
    column: Column = None,
    format: Annotated[str | None, Option(help="The input's format, if its name does not tell.")] = None,
    report: Annotated[Path | None, Option(help="Also write an HTML page of the edits and their reasons.")] = None,
    overwrite: Overwrite = False,
    scheduler: Scheduler = None,
    json: Json = False,
    demo: UseDemo = False,
) -> None:
    """Write a data set with paraphrases after each row. If it is interrupted, run it again to carry on.

    Example: kgcomp augment train.csv -o augmented.csv -n 2
    """
    with open_store(demo) as store:
        done = store.augment(
            data,
            output,
            column=column,
            format=format,
            report=report,
            overwrite=overwrite,
            scheduler=scheduler,
            **options,
        )
    print_records([done], json)
    _note_shortfall(done.rows, done.unchanged, done.short, options["n"])


@app.command()
def check(
    texts: Annotated[list[str] | None, Argument(help=TEXTS_HELP)] = None,
    file: Annotated[list[Path] | None, Option(help=f"{FILE_HELP} Give it twice or more to compare files.")] = None,
    group: Annotated[str | None, Option(help="Read --file as a table, and compare its rows by this column.")] = None,
    column: Column = None,
    limit: Annotated[int, Option(min=1, help="The most combinations to list for each text.")] = 5,
    json: Json = False,
    demo: UseDemo = False,
) -> None:
    """List a text's most unusual combinations of words, or compare groups of texts.

    Example: kgcomp check "She drank powerful tea."
    """
    require_arguments_or_file(file[0] if file else None, [texts or None], 'check "She drank powerful tea."')
    groups = _groups(file or [], group, column) or {"": texts or []}
    with open_store(demo) as store:
        if group is not None or len(groups) > 1:
            print_records(store.check_groups(groups), json)
            return
        found = store.check(*groups.values(), limit=limit)
    (print_json if json else views.show_combinations)(found)
    total = len(list(*groups.values()))
    if unjudged := total - len({combination.index for combination in found}):
        ConsoleProgress().note(f"{unjudged:,} of {total:,} texts had no pair of content words that the store knows.")


def _groups(files: list[Path], group: str | None, column: str | None) -> dict[str, list[Any]]:
    from kgcomp.augment.formats import TABLES, named_format, open_table
    from kgcomp.augment.text_column import find_column

    if not files and (group, column) != (None, None):
        raise InputError("--group and --column name columns of a table.\nGive the table as --file.")
    groups: dict[str, list[Any]] = {}
    by_value = defaultdict(list)
    for path in files:
        if (group, column) == (None, None) and named_format(path) not in TABLES:
            groups[str(path)] = read_texts(path)
            continue
        entries = list(open_table(path, column).entries())
        name = None if group is None else find_column(list(entries[0].kept), group, str(path))
        for entry in entries:
            by_value[str(path if name is None else entry.kept.get(name))].append(str(entry.text))
    return groups | by_value


def _note_shortfall(texts: int, without: int, short: int, n: int) -> None:
    if without:
        ConsoleProgress().note(f"No substitute was safe enough for {without:,} of {texts:,} texts.")
    if short:
        ConsoleProgress().note(f"{short:,} of {texts:,} texts had some paraphrases, but fewer than {n}.")
