"""The SVM's alphas for the approximate kernel, by an active-set method.

Each step is a damped Newton step that moves the free points' margins towards 1. Points whose
alphas reach 0 or C stop being free, and some that break the KKT conditions become free.

The unknowns are the heights s α, so that  f(x) = b + Σ heights_j k(x, x_j).
"""

from math import sqrt

import numpy as np

from ...arrays import Array, Indices
from ...failure import NoOptimum
from ...linalg import bordered
from ..steps import steps
from .approximate_kernel import ApproximateKernel

MAX_STEPS = 150
MAX_FREE = 1500  # points
LARGE, MAX_LARGE_STEPS = 800, 50  # with more free points than LARGE, each step is slow

# These affect only speed. They were tuned on seeded data sets.
FEW = 40  # free points
PAIRING_CELL, CELL = 0.2, 0.8  # sizes of grid cells, in kernel widths
BOUND_TOLERANCE, FREE_TOLERANCE = 3e-6, 1e-4  # in the margin of a point at 0 or C, and a free one
FIRST_DAMPING, MAX_DAMPING = 0.8, 2.0


def approximate_alphas(kernel: ApproximateKernel, sign: Array, C: Array) -> Array:
    """Raises NoOptimum if the steps do not converge."""
    size = min(CELL, 0.23 * kernel.spread) or CELL  # enough cells, however close the points
    small_cells, cells, large_cells = (
        2 * kernel.cells(width) + (sign > 0) for width in (PAIRING_CELL, size, 1.5 * size)
    )
    paired = _paired(small_cells)
    heights, lower_bound = np.zeros(len(sign)), np.minimum(C * sign, 0)
    heights[paired] = C[paired] * sign[paired]
    w, b = kernel.weights(heights), 0.0
    free, damping = _first_in_each_cell(large_cells, np.arange(len(sign))), FIRST_DAMPING
    stiffness = sqrt(10 * C.mean())
    for count in steps(MAX_STEPS, usual=20):
        before, diagonal = len(free), max(damping / stiffness, 1e-7)
        if before > MAX_FREE or (before > LARGE and count >= MAX_LARGE_STEPS):
            break
        # A second solve, without the points that were clipped, gives more accurate scores. It is
        # not worth its time where few points are free, or many end at C.
        for _ in range(1 if before < FEW or len(paired) > before / 2 else 2):
            # (K + diagonal) Δheights + Δb = s - f,  with  Σ heights = 0 afterwards.
            moved, phi, old = free, kernel.features(free), heights[free]
            target = np.concatenate([sign[free] - b - phi.scores(w), [-heights.sum()]])
            step = np.linalg.solve(bordered(phi.gram(), 1.0, diagonal), target)
            unclipped, low = old + step[:-1], lower_bound[free]
            heights[free] = new = np.minimum(np.maximum(unclipped, low), low + C[free])
            w, b, free = w + phi.weights(new - old), b + step[-1], free[new == unclipped]
            if not 2 < len(free) < len(moved):
                break

        # The next step makes up for the clipping, so look for violators in the unclipped scores.
        error = kernel.scores(w + phi.weights(unclipped - new)) + (b - sign)
        violation = np.where(heights > lower_bound, error, -error)
        violation[moved] = 0.0
        violators = (violation > BOUND_TOLERANCE).nonzero()[0]
        unchanged = not len(violators) and len(free) == len(moved)
        if unchanged and diagonal * abs(step[:-1]).max() < FREE_TOLERANCE:
            return heights * sign

        damping = _next_damping(damping, 1 - len(free) / before, violation.max(), count)
        # One alpha corrects the margins of all the points near it, and freeing many at once
        # overshoots. So free only the worst violator in each cell, and a limited number of those.
        worst = _first_in_each_cell(cells, violators[(-violation[violators]).argsort()])
        free = np.concatenate([free, worst[: FEW + len(free) // 6]])
        if not len(free):  # b needs a free point to fix it
            free = moved
    raise NoOptimum("budget", "work")


def _next_damping(damping: float, share_clipped: float, violation: float, count: int) -> float:
    """Less damping as fewer points are clipped and the violations shrink, as in the
    Levenberg-Marquardt method. Lightly damped steps can cycle, so its floor rises with time."""
    floor = 0.4 * violation ** (2 / 3) * (1 + (count / 30) ** 2)
    return min(max(damping * (0.2 + share_clipped), floor), MAX_DAMPING)


def _paired(cells: Indices) -> Indices:
    """The points that can be paired with one of the other class in their own cell. Most of them
    end at α = C, where a pair's terms nearly cancel. The last bit of a cell's number is the class.
    """
    opposite = np.bincount(cells, minlength=cells.max() + 2)[cells ^ 1]
    mixed = opposite.nonzero()[0]
    mixed = mixed[cells[mixed].argsort(kind="stable")]
    rank_in_cell = np.arange(len(mixed)) - cells[mixed].searchsorted(cells[mixed])
    return mixed[rank_in_cell < opposite[mixed]]


def _first_in_each_cell(cells: Indices, points: Indices) -> Indices:
    own = cells[points]
    first = np.empty(own.max(initial=0) + 1, np.intp)
    first[own[::-1]] = points[::-1]  # of several writes to one cell, the last one stays
    return points[first[own] == points]
