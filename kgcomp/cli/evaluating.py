"""The commands that measure quality."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from kgcomp.cli.options import Column, GraphOnly, Json, UseDemo, open_store
from kgcomp.cli.output import print_json, print_table
from kgcomp.cli.rewriting_options import Options, with_rewriting_options
from kgcomp.results import Measure
from kgcomp.store.evaluating import FRACTIONS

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


@app.command()
def substitution(
    items: Annotated[Path, Argument(help="JSON Lines with context, offset and the substitutes that people gave.")],
    min_score: Annotated[float | None, Option(help="The lowest score of a swap that is accepted.")] = None,
    graph_only: GraphOnly = False,
    json: Json = False,
    demo: UseDemo = False,
) -> None:
    """Say how often the first substitute is one that people gave, in both modes.

    Example: kgcomp evaluate substitution coinco-test.jsonl
    """
    with open_store(demo) as store:
        _print(store.evaluate_substitution(items, min_score=min_score, graph_only=graph_only), json, "meaning alone")


@app.command()
@with_rewriting_options
def paraphrase(
    options: Options,
    texts: Annotated[Path, Argument(help="A file of one text a line, or CoNLL-U.")],
    limit: Annotated[int, Option(min=1, help="How many of its texts to use.")] = 300,
    against: Annotated[list[Path] | None, Option(help="Another system's JSON Lines of source and text.")] = None,
    entailment: Annotated[bool, Option(help="Ask BART, which is slow and a download of 1.6 GB.")] = True,
    json: Json = False,
    demo: UseDemo = False,
) -> None:
    """Judge paraphrases by BERTScore, Self-BLEU, flipped sentiment and entailment, beside the nearest-vector baseline.

    Example: kgcomp evaluate paraphrase sentences.txt
    """
    with open_store(demo) as store:
        _print(
            store.evaluate_paraphrase(texts, limit=limit, against=against or (), entailment=entailment, **options), json
        )


@app.command()
@with_rewriting_options
def augmentation(
    options: Options,
    data: Annotated[Path, Argument(help="A table of texts and labels.")],
    test: Annotated[Path | None, Option(help="Another to test on; by default a quarter is held out.")] = None,
    column: Column = None,
    label: Annotated[str, Option(help="The column of labels.")] = "label",
    fraction: Annotated[list[float] | None, Option(help="A share of the rows to train on; 0.1, 0.4 and 1.")] = None,
    json: Json = False,
    demo: UseDemo = False,
) -> None:
    """Train a quick classifier with and without paraphrases, and say whether they helped.

    Example: kgcomp evaluate augmentation train.csv -n 2
    """
    with open_store(demo) as store:
        gains = store.evaluate_augmentation(
            data, test=test, column=column, label=label, fractions=fraction or FRACTIONS, **options
        )
    if json:
        print_json(gains)
    else:
        print_table(list(vars(gains[0])), (list(vars(gain).values()) for gain in gains), 3)


def _print(measures: Sequence[Measure], json: bool, baseline: str | None = None) -> None:
    if json:
        print_json(measures)
        return
    columns = ("measure", "subset", "items", "value", *([baseline] if baseline else []))
    print_table(columns, ((m.measure, m.subset, m.items, m.value, m.baseline)[: len(columns)] for m in measures), 3)
