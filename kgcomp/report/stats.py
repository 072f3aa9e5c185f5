"""The page that `stats` writes."""

from pathlib import Path

import jinja2

from kgcomp.corpus.analysis import HIGH_ENTROPY
from kgcomp.files import new_file
from kgcomp.graph.connection import Graph
from kgcomp.report import plots
from kgcomp.report import relations as figures
from kgcomp.results import RelationStats, Status
from kgcomp.subtrees import find_patterns

MAX_PLOTTED = 60
PATTERNS_DRAWN = 6
SIGNATURE = b'<!DOCTYPE html>\n<html lang="en" data-generator="kgcomp stats">'


def write_report(graph: Graph, status: Status, relations: list[RelationStats], path: Path, overwrite: bool) -> None:
    """An earlier report is replaced, and any other file only if asked."""
    # The paper draws nmod and amod. A corpus with other labels gets its own commonest relations.
    drawn = sorted((r for r in relations if r.patterns), key=lambda r: r.relation not in ("nmod", "amod"))[:2]
    patterns = {
        r.relation: find_patterns(graph, r.relation, None, range(2, 7), PATTERNS_DRAWN)
        for r in sorted(drawn, key=lambda r: r.relation, reverse=True)
    }
    pages = jinja2.Environment(loader=jinja2.PackageLoader("kgcomp.report", ""), autoescape=True)
    with new_file(path, overwrite or _is_report(path)) as file, plots.drawing():
        page = pages.get_template("stats.html").render(
            status=status,
            relations=relations,
            plotted=relations[:MAX_PLOTTED],
            patterns=patterns,
            figures=figures,
            cut=HIGH_ENTROPY,
        )
        file.write(SIGNATURE + page.encode())


def _is_report(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(SIGNATURE)) == SIGNATURE
