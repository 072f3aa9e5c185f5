"""Learn which words go together from treebanks, keep that in Neo4j, and paraphrase with a reason for every edit."""

from typing import TYPE_CHECKING

from kgcomp.errors import KgcompError
from kgcomp.progress import Progress
from kgcomp.results import Edit, Example, Paraphrase, Score, Similarity, Status, Substitute, Substitutes

if TYPE_CHECKING:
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


def __getattr__(name: str) -> "type[Store]":
    """Import `Store`, and with it the database driver, on first use."""
    if name != "Store":
        raise AttributeError(f"module 'kgcomp' has no attribute {name!r}")
    from kgcomp.store import Store

    return Store
