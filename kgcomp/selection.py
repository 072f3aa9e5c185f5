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
