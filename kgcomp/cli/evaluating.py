"""The commands that measure quality."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from kgcomp.cli.options import Json, UseDemo, open_store
from kgcomp.cli.output import print_json, print_table
from kgcomp.results import Measure

app = Typer(help="Measure quality on your own files.", no_args_is_help=True)


@app.command()
def composition(
    test: Annotated[Path, Argument(help="A treebank that the model was not trained on.")],
    dev: Annotated[Path | None, Option(help="Another, on which to choose the three-way test's thresholds.")] = None,
    seed: Annotated[int, Option(min=0, max=2**63 - 1, help="Fixes the replaced words.")] = 0,
    json: Json = False,
    demo: UseDemo = False,
) -> None:
    """Run the three-way and ranking tests, beside word frequency alone.

    Example: kgcomp evaluate composition en_ewt-ud-test.conllu --dev en_ewt-ud-dev.conllu
    """
    with open_store(demo) as store:
        _print(store.evaluate_composition(test, dev=dev, seed=seed), json, "frequency alone")


@app.command()
def similarity(
    ratings: Annotated[list[Path] | None, Argument(help="Tables with the columns word1, word2 and score.")] = None,
    json: Json = False,
    demo: UseDemo = False,
) -> None:
    """Correlate each signal and the blend with people's ratings. With no file, judge neighbours by WordNet.

    Example: kgcomp evaluate similarity simlex999.tsv
    """
    with open_store(demo) as store:
        _print(store.evaluate_similarity(*ratings or []), json)


def _print(measures: Sequence[Measure], json: bool, baseline: str | None = None) -> None:
    if json:
        print_json(measures)
        return
    columns = ("measure", "subset", "items", "value", *([baseline] if baseline else []))
    print_table(columns, ((m.measure, m.subset, m.items, m.value, m.baseline)[: len(columns)] for m in measures), 3)
