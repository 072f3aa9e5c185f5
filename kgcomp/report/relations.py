"""Figures 1, 2 and 4 of the composition paper, drawn from a store's own analysis."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.patches import Arc
from matplotlib.ticker import LogLocator, NullFormatter

from kgcomp.corpus.analysis import HIGH_ENTROPY, META_TYPES
from kgcomp.report.plots import label_points, new_axes, svg
from kgcomp.results import Pattern, RelationStats

COLOURS = dict(zip(META_TYPES, ("#0072b2", "#009e73", "#e69f00", "#cc3377"), strict=True))
MAX_TAGS = 20

Relations = Sequence[RelationStats]


def tail_tags(relations: Relations) -> str:
    counts = [Counter(dict(zip(r.tailTags, r.tailTagCounts, strict=True))) for r in relations]
    tags = [tag for tag, _ in sum(counts, Counter[str]()).most_common(MAX_TAGS)]
    table = np.array([[row[tag] for row in counts] for tag in tags])
    axes = new_axes(12.8, 1.6 + 0.24 * len(tags), ylabel="part of speech of the tail")
    cells = axes.pcolormesh(np.ma.masked_equal(table, 0), cmap="YlGnBu", norm=LogNorm(1, max(table.max(), 10)))
    axes.set_xticks(np.arange(len(relations)) + 0.5, [r.relation for r in relations], rotation=60, ha="right")
    axes.set_yticks(np.arange(len(tags)) + 0.5, tags)
    axes.invert_yaxis()
    bar = axes.figure.colorbar(cells, label="count", format="{x:,.0f}", pad=0.01)
    bar.ax.yaxis.set_minor_formatter(NullFormatter())
    bar.solids.set_rasterized(False)  # type: ignore[union-attr]
    return svg(axes)


def entropies(relations: Relations, x: str, y: str, xlabel: str, ylabel: str, cut: bool = False) -> str:
    axes = new_axes(xlabel=f"{xlabel} (bits)", ylabel=f"{ylabel} (bits)")
    if cut:
        for line in (axes.axhline, axes.axvline):
            line(HIGH_ENTROPY, color="0.6", linestyle="--", linewidth=0.8)
    return _scatter(axes, relations, x, y)


def sizes(relations: Relations) -> str:
    ordered = sorted(relations, key=lambda r: r.meanSize)
    axes = new_axes(height=max(1 + 0.15 * len(ordered), 3), xlabel="words in the subtree")
    boxes = [
        dict(zip(("whislo", "q1", "med", "q3", "whishi"), r.sizePercentiles, strict=True), mean=r.meanSize)
        | {"label": r.relation}
        for r in ordered
    ]
    mean = {"marker": "o", "markersize": 3, "markerfacecolor": "black", "markeredgecolor": "black"}
    axes.bxp(boxes, orientation="horizontal", showfliers=False, showmeans=True, meanprops=mean)
    axes.tick_params(axis="y", labelsize=8.5)
    return svg(axes)


def frequency_and_size(relations: Relations) -> str:
    axes = new_axes(xlabel="subtrees under the relation", ylabel="mean words in a subtree", xscale="log")
    return _scatter(axes, relations, "count", "meanSize")


def variety(relations: Relations) -> str:
    axes = new_axes(
        xlabel="different root words of a pattern, mean",
        ylabel="different governing words of a pattern, mean",
        xscale="log",
        yscale="log",
    )
    axes.axline((1, 1), (2, 2), color="darkorange", linewidth=1)
    return _scatter(axes, [r for r in relations if r.patterns], "meanRoots", "meanGovernors")


def pattern_tree(pattern: Pattern) -> str:
    """Arcs over the tags, with the example's words beneath."""
    words = pattern.tree
    widths = np.array([max(len(word.form[:16]), 8) * 0.1 for word in words])
    at = widths.cumsum() - widths / 2
    top = 0.2 * len(words) + 0.25
    axes = new_axes(widths.sum(), top + 0.55)
    axes.set(xlim=(0, widths.sum()), ylim=(-0.5, top))
    axes.set_axis_off()
    for place, word in enumerate(words):
        x = at[place]
        axes.text(x, -0.17, word.upos, ha="center", weight="bold")
        axes.text(x, -0.37, word.form[:16], ha="center", style="italic", color="0.35")
        height = 0.2 * abs(word.head - 1 - place) + 0.05 if word.head else top - 0.15
        middle = (x + at[word.head - 1]) / 2 if word.head else x
        if word.head:
            axes.add_patch(Arc((middle, 0.03), 2 * abs(x - middle), 2 * height, theta2=180, color="0.45"))
        else:
            axes.plot([x, x], [0.03, height], color="0.45", linewidth=1)
        axes.plot(x, 0.05, "v", color="0.45", markersize=4)
        backing = {"color": "white", "pad": 1}
        axes.text(middle, height + 0.03, word.relation, ha="center", va="center", fontsize=8.5, bbox=backing)
    return svg(axes)


def _scatter(axes: Axes, relations: Relations, x: str, y: str) -> str:
    points = [(getattr(r, x), getattr(r, y)) for r in relations]
    axes.scatter([p[0] for p in points], [p[1] for p in points], 18, [COLOURS[r.metaType] for r in relations], zorder=2)
    axes.margins(0.1)
    for axis in (axes.xaxis, axes.yaxis):
        if axis.get_scale() == "log":
            axis.set_major_locator(LogLocator(subs=(1, 3)))
            axis.set_major_formatter("{x:,g}")
            axis.set_minor_formatter(NullFormatter())
    label_points(axes, points, [r.relation for r in relations])
    return svg(axes)
