"""Keep each word's strongest entries."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def best_of_each(
    owners: NDArray[np.int64], scores: NDArray[Any], tie_breaks: NDArray[np.int64], limit: int
) -> NDArray[np.int64]:
    """The positions of each owner's `limit` highest scores, in order of owner and then best first."""
    order = np.lexsort((tie_breaks, -scores, owners))
    rank = np.arange(len(order)) - np.searchsorted(owners[order], owners[order])
    return order[rank < limit]


def best_of_rows(
    scores: NDArray[np.float32], limit: int, above: float = -np.inf
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The rows and columns of each row's `limit` highest scores, best first. NumPy's partition is slow on ties."""
    rows, width = scores.shape
    groups = min(16 * limit, width)
    # Each group's maximum is a different score, so the `limit`th of those is a floor for the best.
    maxima = scores[:, : width - width % groups].reshape(rows, -1, groups).max(axis=1)
    floors = np.sort(maxima)[:, -min(limit, groups), None].clip(min=np.nextafter(np.float32(above), np.float32(np.inf)))
    row, column = np.divmod(np.flatnonzero(scores >= floors), width)
    kept = best_of_each(row, scores[row, column], column, limit)
    return row[kept], column[kept]
