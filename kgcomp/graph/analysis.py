"""The `stats` step: analyse the stored sentences, and keep the result on the relations."""

from collections.abc import Iterator

from kgcomp.corpus.analysis import Tree, analyse
from kgcomp.graph.bulk import PAGE_SENTENCES, sentence_ids
from kgcomp.graph.connection import Graph
from kgcomp.graph.state import finish
from kgcomp.progress import Progress

NO_PATTERNS = {"patterns": 0, "meanRoots": 0.0, "meanGovernors": 0.0}


def write_analysis(graph: Graph, progress: Progress) -> None:
    analysis = analyse(_trees(graph, progress))
    variety = {row.pop("relation"): row for row in graph.read("build/pattern_variety")}
    properties = [found | variety.get(relation, NO_PATTERNS) for relation, found in analysis.items()]
    graph.write("write/relation_stats", name=list(analysis), properties=properties)
    finish(graph, "stats")


def _trees(graph: Graph, progress: Progress) -> Iterator[Tree]:
    for ids in progress.batches("Analysing relations", sentence_ids(graph), PAGE_SENTENCES):
        yield from graph.read("build/trees", ids=ids)[0]["trees"]
