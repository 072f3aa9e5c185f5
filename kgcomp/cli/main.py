"""The `kgcomp` command: the one place that prints an error and exits."""

import gc
import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from kgcomp.cli import asking, building, evaluating, exploring, rewriting, serving, training
from kgcomp.cli.output import printable
from kgcomp.corpus.lines import check_text
from kgcomp.errors import KgcompError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.add_typer(building.app)
app.add_typer(training.app)
app.add_typer(asking.app)
app.add_typer(rewriting.app)
app.add_typer(exploring.app)
app.add_typer(serving.app)
app.add_typer(evaluating.app, name="evaluate")
app.add_typer(serving.db, name="db")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"kgcomp {version('kgcomp')}")
        raise typer.Exit


@app.callback()
def options(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Learn which words go together from treebanks, and paraphrase with a reason for every edit.

    Start with: kgcomp demo
    """


def main() -> None:
    gc.set_threshold(200_000)  # builds hold millions of long-lived objects, which the default rescans too often
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    arguments = sys.argv[1:]
    if arguments[:1] == ["--demo"] and len(arguments) > 1:  # also accepted before the command's name
        after = 3 if arguments[1] in ("db", "evaluate") else 2
        arguments = [*arguments[1:after], "--demo", *arguments[after:]]
    try:
        for number, argument in enumerate(arguments, 1):
            check_text(argument, f"Argument {number}")
        app(arguments, prog_name="kgcomp")
    except KgcompError as error:
        sys.exit(f"Error: {printable(str(error))}")
    except OSError as error:
        sys.exit(
            f"Error: {printable(str(error))}\n"
            "Check that KGCOMP_HOME and KGCOMP_CACHE are folders you can write to, with space free."
        )
