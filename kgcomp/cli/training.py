"""The command that trains the composition model."""

from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from kgcomp.cli.options import Json, Overwrite, Teacher, UseDemo, open_store
from kgcomp.cli.output import print_records

app = Typer()

PAPER = "With --preset paper"


@app.command()
def train(
    preset: Annotated[str | None, Option(help="default, or paper for the model as published.")] = None,
    teacher: Teacher = None,
    vectors: Annotated[str | None, Option(help="A sentence encoder, or a GloVe, word2vec or fastText file.")] = None,
    epochs: Annotated[int | None, Option(help="The most passes over the triplets; 30 by default.")] = None,
    seed: Annotated[int | None, Option(help="The same seed gives the same model; 0 by default.")] = None,
    device: Annotated[str, Option(help="auto, cpu or cuda.")] = "auto",
    plot: Annotated[Path | None, Option(help="Draw the learning curve in this .png, .svg or .pdf file.")] = None,
    overwrite: Overwrite = False,
    energy: Annotated[
        str | None, Option(help="bilinear, biaffine, linear or euclidean.", rich_help_panel=PAPER)
    ] = None,
    shared_energy: Annotated[
        bool, Option("--shared-energy", help="One energy, not one for each meta type.", rich_help_panel=PAPER)
    ] = False,
    ks: Annotated[int | None, Option(help="Negatives to a triplet; 6.", rich_help_panel=PAPER)] = None,
    kr: Annotated[int | None, Option(help="Other relations in the second loss; 3.", rich_help_panel=PAPER)] = None,
    alpha: Annotated[float | None, Option(help="The second loss's weight; 3.", rich_help_panel=PAPER)] = None,
    weight_decay: Annotated[float | None, Option("--lambda", help="Weight decay; 1e-7.", rich_help_panel=PAPER)] = None,
    json: Json = False,
    demo: UseDemo = False,
) -> None:
    """Learn which words compose, and score every edge.

    Example: kgcomp train --teacher none --plot curve.png
    """
    with open_store(demo) as store:
        trained = store.train(
            preset=preset,
            teacher=teacher,
            vectors=vectors,
            epochs=epochs,
            seed=seed,
            device=device,
            plot=plot,
            overwrite=overwrite,
            energy=energy,
            shared_energy=shared_energy or None,
            ks=ks,
            kr=kr,
            alpha=alpha,
            weight_decay=weight_decay,
        )
    print_records(
        [trained], json, ("model", "preset", "teacher", "words", "triplets", "epochs", "loss", "mrr", "device")
    )
