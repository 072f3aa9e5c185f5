"""Row-wise operations on the matrices that describe words."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from kgcomp.selection import best_of_each

Matrix = Any  # a SciPy sparse array


def matrix_of(entries: Sequence[tuple[int, int, float]], shape: tuple[int, int]) -> Matrix:
    rows, columns, values = np.array(entries).reshape(-1, 3).T
    return sparse.csr_array((values, (rows.astype(int), columns.astype(int))), shape, np.float32)


def scaled_rows(matrix: Matrix, size: Callable[[Matrix], NDArray[Any]]) -> Matrix:
    sizes = size(matrix.copy())  # SciPy may reorder the entries of what it measures
    return (sparse.diags_array(1 / np.where(sizes > 0, sizes, 1)) @ matrix).tocsr().astype(np.float32)


def unit_rows(matrix: Matrix) -> Matrix:
    return scaled_rows(matrix, lambda rows: np.sqrt(rows.power(2).sum(axis=1)))


def strongest(matrix: Matrix, limit: int) -> Matrix:
    """Each row's entries that are furthest from 0, strongest first."""
    entries = matrix.tocoo()
    kept = best_of_each(entries.row, np.abs(entries.data), entries.col, limit)
    kept = kept[entries.data[kept] != 0]
    row_starts = np.searchsorted(entries.row[kept], np.arange(matrix.shape[0] + 1))
    return sparse.csr_array((entries.data[kept], entries.col[kept], row_starts), matrix.shape)


def row_of(matrix: Matrix, row: int) -> tuple[list[int], list[float]]:
    """A row's columns and values, in their stored order."""
    entries = slice(matrix.indptr[row], matrix.indptr[row + 1])
    return matrix.indices[entries].tolist(), matrix.data[entries].tolist()


def coded(vectors: NDArray[np.float32]) -> NDArray[np.int8]:
    """The vectors' directions, in a byte for each number."""
    largest = np.maximum(vectors.max(axis=1), -vectors.min(axis=1)).clip(min=1e-12)
    scaled: NDArray[np.float32] = vectors * (127 / largest[:, None])
    return np.rint(scaled, out=scaled).astype(np.int8)


def unit(vectors: NDArray[Any]) -> NDArray[np.float32]:
    """Zeros stay zeros."""
    floats = vectors.astype(np.float32)
    floats /= np.sqrt(np.einsum("ij,ij->i", floats, floats)).clip(min=1e-12)[:, None]
    return floats


def paired_dots(
    first: NDArray[np.float32], rows: NDArray[np.int64], second: NDArray[np.float32], others: NDArray[np.int64]
) -> NDArray[np.float32]:
    """`first[rows[i]] · second[others[i]]`, a few pairs at a time so that they stay in the processor's cache."""
    parts = (slice(start, start + 256) for start in range(0, len(rows) + 1, 256))
    return np.concatenate([np.einsum("ij,ij->i", first[rows[part]], second[others[part]]) for part in parts])
