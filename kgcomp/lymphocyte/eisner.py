"""Eisner's algorithm: the projective tree with the highest sum of arc scores. Place 0 is the root."""

import numpy as np
from numba import njit
from numpy.typing import NDArray


@njit()
def best_tree(scores: NDArray[np.float64]) -> NDArray[np.int64]:
    """Each place's head, from scores as [head, dependent]."""
    size = len(scores)
    # Spans as [head's end, other end]. `ending` is `whole` transposed, so that every inner loop reads along a row.
    whole, ending, open_ = np.zeros((size, size)), np.zeros((size, size)), np.zeros((size, size))
    for width in range(1, size):
        for left in range(size - width):
            right = left + width
            joined = _best_sum(whole[left], whole[right], left, right, 1)
            open_[left, right], open_[right, left] = joined + scores[left, right], joined + scores[right, left]
            whole[left, right] = ending[right, left] = _best_sum(open_[left], ending[right], left + 1, right + 1, 0)
            whole[right, left] = ending[left, right] = _best_sum(open_[right], ending[left], left, right, 0)

    heads = np.zeros(size, np.int64)
    spans = [(0, size - 1, True)]
    while spans:
        head, end, is_whole = spans.pop()
        left, right = min(head, end), max(head, end)
        if head == end:
            continue
        if is_whole:
            shift = int(head < end)
            split = _place_of(whole[head, end], open_[head], ending[end], left + shift, 0)
            spans.append((head, split, False))
            spans.append((split, end, True))
        else:
            heads[end] = head
            split = _place_of(_best_sum(whole[left], whole[right], left, right, 1), whole[left], whole[right], left, 1)
            spans.append((left, split, True))
            spans.append((right, split + 1, True))
    return heads


@njit(inline="always")
def _best_sum(first: NDArray[np.float64], second: NDArray[np.float64], start: int, stop: int, gap: int) -> float:
    best = -np.inf
    for at in range(np.uint64(start), np.uint64(stop)):  # unsigned, which spares the checks for negative indices
        best = max(best, first[at] + second[at + np.uint64(gap)])
    return best


@njit(inline="always")
def _place_of(total: float, first: NDArray[np.float64], second: NDArray[np.float64], at: int, gap: int) -> int:
    while first[at] + second[at + gap] < total:
        at += 1
    return at
