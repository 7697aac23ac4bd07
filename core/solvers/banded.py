"""The linear system of a kernel SVM's Newton step, solved quickly where the kernel is narrow.

With the points in order along an axis, a narrow kernel's matrix is all but 0 away from its
diagonal. Cut into blocks that touch only their neighbours, it is solved a block at a time.
"""

from itertools import pairwise

import numpy as np

from ..arrays import Array, Indices
from ..linalg import bordered

NEGLIGIBLE = 1e-14  # beside a diagonal of 1
SMALLEST_BLOCK, FEWEST_BLOCKS = 40, 4  # with less, one dense solve is as quick


def along_widest_axis(x: Array) -> Indices:
    return x[:, x.std(axis=0).argmax()].argsort(kind="stable")


def solve_bordered(Q: Array, border: Array, diagonal: Array | float, target: Array) -> Array:
    """[u, b], where  (Q + diagonal) u + border b = target[:-1]  and  border·u = target[-1]."""
    blocks = _blocks(Q)
    if len(blocks) < FEWEST_BLOCKS:
        return np.linalg.solve(bordered(Q, border, diagonal), target)
    sides = np.column_stack([target[:-1], border])
    u, per_b = _solve_tridiagonal(Q, np.broadcast_to(diagonal, len(Q)), blocks, sides).T
    b = (border.dot(u) - target[-1]) / border.dot(per_b)
    return np.append(u - b * per_b, b)


def _blocks(Q: Array) -> list[slice]:
    """Each block reaches as far as the rows of the one before it do."""
    n, cuts = len(Q), [0, SMALLEST_BLOCK]
    if n < SMALLEST_BLOCK * FEWEST_BLOCKS:
        return []
    while (end := cuts[-1]) < n:
        reached = np.flatnonzero(np.abs(Q[cuts[-2] : end, end:]).max(axis=0) > NEGLIGIBLE)
        cuts.append(end + max(SMALLEST_BLOCK, reached.max(initial=0) + 1))
    return [slice(start, end) for start, end in pairwise(cuts)]


def _solve_tridiagonal(Q: Array, diagonal: Array, blocks: list[slice], sides: Array) -> Array:
    """Gaussian elimination down the blocks, then substitution back up. It overwrites `sides`."""
    pivot, couplings = Q[blocks[0], blocks[0]], []
    for this, below in pairwise(blocks):
        link = Q[this, below]
        solved = np.linalg.solve(pivot + np.diag(diagonal[this]), np.hstack([link, sides[this]]))
        coupling, sides[this] = np.hsplit(solved, [link.shape[1]])
        couplings.append((this, below, coupling))
        pivot = Q[below, below] - link.T.dot(coupling)
        sides[below] -= link.T.dot(sides[this])
    last = blocks[-1]
    sides[last] = np.linalg.solve(pivot + np.diag(diagonal[last]), sides[last])
    for this, below, coupling in reversed(couplings):
        sides[this] -= coupling.dot(sides[below])
    return sides
