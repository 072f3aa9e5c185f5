"""Learn which words go together from treebanks, keep that in Neo4j, and paraphrase with a reason for every edit."""

from kgcomp.errors import KgcompError
from kgcomp.progress import Progress
from kgcomp.results import Edit, Example, Paraphrase, Score, Similarity, Status, Substitute, Substitutes
from kgcomp.store import Store

__all__ = [
    "Edit",
    "Example",
    "KgcompError",
    "Paraphrase",
    "Progress",
    "Score",
    "Similarity",
    "Status",
    "Store",
    "Substitute",
    "Substitutes",
]
