"""Linear algebra that several solvers share."""

from collections.abc import Callable, Iterator

import numpy as np

from .arrays import Array

Gram = Callable[[Array, Array], Array]  # two sets of points -> the matrix of k(a, b)


def squared_distances(a: Array, b: Array) -> Array:
    """The matrix of |a_i - b_j|²."""
    squares = np.square(a[:, :1] - b[:, 0])
    if a.shape[1] == 2:
        squares += np.square(a[:, 1:] - b[:, 1])
    return squares


def hessian_of(rows: Array, weights: Array, ridge: Array) -> Array:
    """rowsᵀ diag(weights) rows + diag(ridge)."""
    if rows.shape[1] <= 6 and rows.flags.f_contiguous:  # too thin for a matrix product to pay
        matrix = np.vecdot((rows.T * weights)[:, None], rows.T)
    else:
        weighted = rows * np.sqrt(weights)[:, None]
        matrix = weighted.T.dot(weighted)
    return with_ridge(matrix, ridge)


def with_ridge(matrix: Array, ridge: Array) -> Array:
    """Add to the diagonal, in place."""
    diagonal = np.einsum("ii->i", matrix)
    # Adding about its rounding error to the diagonal keeps a singular matrix solvable.
    diagonal[:] = (diagonal + ridge) * (1 + 1e-14) + 1e-200
    return matrix


def newton_system(rows: Array, weights: Array, ridge: Array) -> Callable[[Array], Array]:
    """A function that solves (rowsᵀ diag(weights) rows + diag(ridge)) step = target."""
    matrix = hessian_of(rows, weights, ridge)
    return lambda target: np.linalg.solve(matrix, target)


def bordered(square: Array, border: Array | float, diagonal: Array | float) -> Array:
    """[[square + diag(diagonal), border], [borderᵀ, 0]], for a symmetric (n, n) `square`."""
    n = len(square)
    matrix = np.empty((n + 1, n + 1))
    matrix[:n, :n], matrix[n, :n], matrix[:n, n], matrix[n, n] = square, border, border, 0.0
    matrix.ravel()[: -1 : n + 2] += diagonal
    return matrix.T  # the same matrix, in the memory order that LAPACK reads


def weighted_sum(gram: Gram, x: Array, centres: Array, heights: Array) -> Array:
    """sum over j of heights[j] k(x, centres[j]), without holding the whole matrix."""
    total = np.empty(len(x))
    for some in blocks(len(x), len(centres)):
        total[some] = heights @ gram(centres, x[some])
    return total


def blocks(count: int, width: int) -> Iterator[slice]:
    """Cut `count` rows of `width` numbers into slices that are small in memory."""
    size = max(16, 50_000 // max(width, 1))
    return (slice(start, start + size) for start in range(0, count, size))
