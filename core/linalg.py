"""Linear algebra that several solvers share."""

from collections.abc import Callable

import numpy as np

from .arrays import Array, Indices
from .work import CALL, MATMUL, blocks

Gram = Callable[[Array, Array], Array]  # two sets of points -> the matrix of k(a, b)


def squared_distances(a: Array, b: Array) -> Array:
    """The matrix of |a_i - b_j|²."""
    squares = np.square(a[:, :1] - b[:, 0])
    if a.shape[1] == 2:
        squares += np.square(a[:, 1:] - b[:, 1])
    return squares


def even_sample(n: int, thinning: int) -> Indices:
    """One row in `thinning`. Steps of the golden ratio fall in with no pattern in their order."""
    return (np.arange(n // thinning) * (5**0.5 - 1) / 2 % 1 * n).astype(np.intp)


def nearest(distance: Array, count: int) -> Indices:
    """Where the `count` least distances are."""
    last = min(count, len(distance)) - 1
    return np.sort(distance.argpartition(last)[: last + 1])


def newton_system(rows: Array, weights: Array, ridge: Array) -> Callable[[Array], Array]:
    """A function that solves (rowsᵀ diag(weights) rows + diag(ridge)) step = target."""
    if rows.shape[1] <= 6 and rows.flags.f_contiguous:  # too thin for a matrix product to pay
        matrix = np.vecdot((rows.T * weights)[:, None], rows.T)
    else:
        weighted = rows * np.sqrt(weights)[:, None]
        matrix = weighted.T.dot(weighted)
    diagonal = np.einsum("ii->i", matrix)
    # The nudge keeps a singular matrix solvable.
    diagonal[:] = (diagonal + ridge) * (1 + 1e-14) + 1e-200
    return lambda target: np.linalg.solve(matrix, target)


def newton_work(rows: Array) -> float:
    n, width = rows.shape
    return MATMUL * (n / 2 + width) * width**2 + n * (4 * width + 40) + 40 * CALL


def weighted_sum(gram: Gram, x: Array, centres: Array, heights: Array) -> Array:
    """sum over j of heights[j] k(x, centres[j]), without holding the whole matrix."""
    total = np.empty(len(x))
    for some in blocks(len(x), len(centres)):
        total[some] = heights @ gram(centres, x[some])
    return total
