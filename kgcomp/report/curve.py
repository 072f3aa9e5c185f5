"""A training run's learning curve."""

from pathlib import Path

from matplotlib.ticker import MaxNLocator

from kgcomp.errors import InputError
from kgcomp.files import check_new
from kgcomp.report.plots import drawing, new_axes, save
from kgcomp.results import Trained

FORMATS = (".png", ".svg", ".pdf")


def check_path(path: Path, overwrite: bool) -> None:
    """Refuse now what would otherwise fail after the training."""
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"Cannot draw the curve as {path.name!r}.\nEnd its name in {' or '.join(FORMATS)}.")
    check_new(path, overwrite)


def write_curve(trained: Trained, path: Path, overwrite: bool) -> None:
    with drawing():
        axes = new_axes(7, 4.2, xlabel="epoch", ylabel="loss")
        epochs = [e.epoch for e in trained.history]
        lines = axes.plot(epochs, [e.loss for e in trained.history], ".-", label="training loss")
        if trained.mrr is not None:
            lines += axes.plot(epochs, [e.held_out_loss or 0 for e in trained.history], ".-", label="held-out loss")
            right = axes.twinx()
            right.set_ylabel("MRR")
            right.spines.right.set_visible(True)
            lines += right.plot(epochs, [e.mrr or 0 for e in trained.history], ".-C2", label="held-out MRR")
        lines.append(axes.axvline(trained.epochs, color="0.6", linestyle="--", label="epoch kept"))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.figure.legend(handles=lines, loc="outside upper center", ncols=4, frameon=False)
        save(axes, path, overwrite)
