"""The commands that fill a store."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from kgcomp.cli import views
from kgcomp.cli.options import Json, Scheduler, Teacher, UseDemo, open_store
from kgcomp.cli.output import print_json, print_records
from kgcomp.lymphocyte.settings import Weighting

app = Typer()

SOURCES_HELP = "Treebanks or raw text: files, gzipped or not, folders, or ud:en_ewt; - is standard input."
CorpusName = Annotated[str | None, Option(help="Load all the sources as one corpus of this name.")]
Language = Annotated[str | None, Option(help="Language code; by default the store's, a UD file name's, or en.")]
Replace = Annotated[bool, Option("--replace", help="Replace a corpus that has the same name and other content.")]
SkipInvalid = Annotated[bool, Option("--skip-invalid", help="Leave out broken sentences, and count them.")]


@app.command()
def demo(json: Json = False) -> None:
    """Run the whole job on a bundled sample, in a store of its own."""
    result = open_store(True).demo()
    if json:
        print_json([result])
    else:
        views.show_demo(result)


@app.command()
def build(
    sources: Annotated[list[Path] | None, Argument(help=SOURCES_HELP)] = None,
    corpus: CorpusName = None,
    lang: Language = None,
    replace: Replace = False,
    skip_invalid: SkipInvalid = False,
    scheduler: Scheduler = None,
    teacher: Teacher = None,
    json: Json = False,
    demo: UseDemo = False,
) -> None:
    """Import corpora, then run each derived step that is out of date.

    Example: kgcomp build ud:en_ewt
    """
    with open_store(demo) as store:
        built = store.build(
            *sources or [],
            corpus=corpus,
            lang=lang,
            replace=replace,
            skip_invalid=skip_invalid,
            scheduler=scheduler,
            teacher=teacher,
        )
    views.print_status(built, json)


@app.command("import")
def load(
    sources: Annotated[list[Path], Argument(help=SOURCES_HELP)],
    corpus: CorpusName = None,
    lang: Language = None,
    replace: Replace = False,
    skip_invalid: SkipInvalid = False,
    scheduler: Scheduler = None,
    json: Json = False,
    demo: UseDemo = False,
) -> None:
    """Store corpora's sentences, words, triplets and subtree patterns.

    Example: kgcomp import treebanks/ --corpus news
    """
    with open_store(demo) as store:
        imported = store.load(
            *sources, corpus=corpus, lang=lang, replace=replace, skip_invalid=skip_invalid, scheduler=scheduler
        )
    print_records(imported, json)


@app.command()
def remove(name: str, json: Json = False, demo: UseDemo = False) -> None:
    """Take a corpus out of the store."""
    with open_store(demo) as store:
        store.remove(name)
        views.print_status(store.status(), json)


@app.command()
def lymphocytes(
    weights: Annotated[str, Option(help="ppmi, or clonal for the paper's clonal selection.")] = "ppmi",
    sentences: Annotated[int, Option(help="How many sentences clonal selection learns from.")] = Weighting.sentences,
    seed: Annotated[int, Option(help="The same seed gives the same clonal weights.")] = 0,
    json: Json = False,
    demo: UseDemo = False,
) -> None:
    """Write each word's profiles as head and as dependent, and its nearest words.

    Example: kgcomp lymphocytes --weights clonal
    """
    with open_store(demo) as store:
        print_records([store.lymphocytes(weights=weights, sentences=sentences, seed=seed)], json)


@app.command()
def candidates(json: Json = False, demo: UseDemo = False) -> None:
    """Add common dictionary words, and link each word to its possible substitutes."""
    with open_store(demo) as store:
        print_records([store.candidates()], json)


@app.command()
def status(json: Json = False, demo: UseDemo = False) -> None:
    """Show what is stored and what is out of date."""
    with open_store(demo) as store:
        views.print_status(store.status(), json)
