"""Draw figures. Users' labels are drawn as they are, never read as mathematics."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from kgcomp.files import new_file

LABEL_POINTS = 8.5
# Where a point's label may go, nearest first: offsets in points, with the alignment that each needs.
_PLACES = [
    (dx * reach, dy * reach, {1: "left", 0: "center", -1: "right"}[dx], {1: "bottom", 0: "center", -1: "top"}[dy])
    for reach in (4, 12, 21, 31, 42, 54, 68)
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))
]


@contextmanager
def drawing() -> Iterator[None]:
    style = {
        "svg.fonttype": "none",  # the browser has the fonts for every script
        "svg.hashsalt": "kgcomp",
        "text.parse_math": False,
        "axes.spines.top": False,
        "axes.spines.right": False,
    }
    with matplotlib.rc_context(style), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph")
        yield


def new_axes(width: float = 6.4, height: float = 5.4, **labels: str) -> Axes:
    return Figure((width, height), dpi=72, layout="constrained").add_subplot(**labels)


def svg(axes: Axes) -> str:
    text = io.StringIO()
    _figure(axes).savefig(text, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    return "<svg" + text.getvalue().partition("<svg")[2]


def save(axes: Axes, path: Path, overwrite: bool) -> None:
    with new_file(path, overwrite) as file:
        _figure(axes).savefig(file, format=path.suffix[1:].lower(), dpi=150)


def label_points(axes: Axes, points: Sequence[tuple[float, float]], labels: Sequence[str]) -> None:
    """Put each label in the nearest place that covers no point or other label."""
    figure = _figure(axes)
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    taken = [Bbox.from_bounds(x - 2.5, y - 2.5, 5, 5) for x, y in map(axes.transData.transform, points)]
    for point, label in zip(points, labels, strict=True):
        text = axes.annotate(label, point, (0, 0), textcoords="offset points", fontsize=LABEL_POINTS)
        for dx, dy, across, up in _PLACES:
            text.set(position=(dx, dy), ha=across, va=up)
            box = text.get_window_extent()
            if not box.count_overlaps(taken) and axes.bbox.contains(*box.min) and figure.bbox.contains(*box.max):
                break
        taken.append(box)
        if max(abs(dx), abs(dy)) > _PLACES[0][0]:
            line = {"arrowstyle": "-", "color": "0.7", "linewidth": 0.5, "shrinkA": 0, "shrinkB": 2}
            axes.annotate("", point, (dx, dy), textcoords="offset points", arrowprops=line, zorder=1)


def _figure(axes: Axes) -> Figure:
    assert isinstance(axes.figure, Figure)
    return axes.figure
