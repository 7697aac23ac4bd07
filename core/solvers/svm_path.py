"""The kernel SVM at one C after another, on a kernel matrix that is worked out once.

The unknowns are the heights s α, so that the scores are  K heights + b.  The optimum at the last C
is a good guess at which points are free, and damped Newton steps correct that guess. An answer is
given only if it meets the KKT conditions.
"""

import numpy as np

from ..arrays import Array, Indices
from .banded import solve_bordered
from .intercept import best_intercept
from .steps import steps

MAX_STEPS = 60  # it usually needs 3 to 10
TOLERANCE = 3e-8  # in a margin

# These affect only speed. They were tuned on seeded data sets.
FIRST_DAMPING, MAX_DAMPING = 0.3, 2.0
NEWCOMERS = 40  # points that may become free in a step, beyond half as many as are free


class SVMPath:
    """A point of weight 0 takes no part, but gets a score. So folds can share one matrix.

    A narrow kernel is quicker with the points in order along an axis.
    """

    def __init__(self, gram: Array, sign: Array, weights: Array) -> None:
        self._gram, self._sign, self._weights = gram, sign, weights
        self._C = 0.0
        self._heights: Array = np.zeros(len(sign))

    def start_from(self, C: float, alpha: Array) -> None:
        self._C, self._heights = C, alpha * self._sign

    def scores(self, C: float) -> Array | None:
        """Every point's score at the optimum. None if the steps do not reach it soon."""
        sign, bound = self._sign, C * self._weights
        heights, free = self._guess(C)
        if (without_b := settle(self._gram, sign, bound, heights, free)) is None:
            return None
        self._C, self._heights = C, heights
        return without_b + best_intercept(sign, sign * without_b, bound)

    def _guess(self, C: float) -> tuple[Array, Indices]:
        sign, weights = self._sign, self._weights
        if not self._C:  # at a small C, the lighter class has α = C and the other balances it
            totals = np.array([weights.dot(sign < 0), weights.dot(sign > 0)])
            share = (totals.min() / totals)[(sign > 0).astype(np.intp)]
            return C * weights * sign * share, np.flatnonzero((share < 1) & (weights > 0))
        alpha = np.abs(self._heights)
        inside = alpha < self._C * weights
        alpha = np.where(inside, np.minimum(alpha, C * weights), C * weights)
        return alpha * sign, np.flatnonzero(inside & (alpha > 0))


def settle(K: Array, sign: Array, C: Array, heights: Array, free: Indices) -> Array | None:
    """Moves `heights` to the optimum, and gives the scores without b. None if it is too slow."""
    low, high = np.minimum(sign * C, 0), np.maximum(sign * C, 0)
    error = K.dot(heights) - sign  # of the scores without b: f - s
    stiffness, damping = 3 * C.max() ** 0.75, FIRST_DAMPING
    for count in steps(MAX_STEPS, usual=6):
        # At the optimum, some b leaves no height that can fall above one that can rise.
        falling, rising = (
            np.where(heights > low, error, -np.inf),
            np.where(heights < high, error, np.inf),
        )
        highest, lowest, total = falling.max(), rising.min(), heights.sum()
        size = np.abs(heights).sum()
        if highest - lowest <= TOLERANCE + 1e-15 * size and abs(total) <= 1e-12 * size:
            return error + sign
        if not len(free):  # b needs a free point to fix it
            free = np.unique([falling.argmax(), rising.argmin()])

        # (K + diagonal) Δheights + b = s - f,  with  Σ heights = 0 afterwards.
        rows, old = K[free], heights[free]
        diagonal = max(damping / stiffness, 2e-15 * len(free))
        target = np.concatenate([-error[free], [-total]])
        step = solve_bordered(rows.take(free, axis=1), np.ones(len(free)), diagonal, target)
        unclipped = old + step[:-1]
        heights[free] = new = np.minimum(np.maximum(unclipped, low[free]), high[free])
        # The next step makes up for the clipping, so look for violators in the unclipped scores.
        expected = error + step[:-1].dot(rows) + step[-1]
        error += (new - old).dot(rows)

        violation = np.maximum(expected * (heights > low), -expected * (heights < high))
        violation[free] = 0.0
        violators = (violation > TOLERANCE / 2).nonzero()[0]
        kept, most = free[new == unclipped], NEWCOMERS + len(free) // 2
        if len(violators) > most:  # freeing many at once overshoots
            violators = violators[(-violation[violators]).argsort()[:most]]
        if len(kept) == len(free) and not len(violators):
            damping *= 1e-6
        else:
            floor = 0.4 * violation.max() ** (2 / 3) * (1 + (count / 15) ** 2)
            damping = min(max(damping * (1.2 - len(kept) / len(free)), floor), MAX_DAMPING)
        free = np.sort(np.concatenate([kept, violators]))
    return None
