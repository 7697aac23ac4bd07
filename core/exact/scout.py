"""A quick guess at a kernel SVM's alphas, from a rough kernel.

It proves nothing, and may give up: the exact solver only takes it as a place to start.
"""

import numpy as np

from ..arrays import Array, Indices, Mask
from ..work import CALL, MATMUL, Budget
from .rough import RoughGram

# The constants affect only speed. They were tuned on the seeded data sets.
ROUNDS, STEPS = 30, 20
PATIENCE = 5  # rounds without a new low in the number of violators
LARGEST_ROUND = 600  # points
COARSE, FINE = 0.9, 0.5  # cell sizes, in kernel widths
SLIGHT, DEEP = 1e-4, 0.3  # violations of the KKT conditions, in units of margin
DEEP_SAMPLE = 60  # points a round
FEW = 15  # violators, below which a round is worth finishing


def scout(gram: RoughGram, sign: Array, C: float, budget: Budget) -> Array | None:
    """Each round improves some alphas and holds the rest, as in the exact solver."""
    n = len(sign)
    heights, b, scores = np.zeros(n), 0.0, np.zeros(n)  # heights = s alpha
    low, high = np.minimum(C * sign, 0), np.maximum(C * sign, 0)
    cells = 2 * gram.cells(FINE) + (sign > 0)
    chosen = _first_in_each_cell(2 * gram.cells(COARSE) + (sign > 0), np.arange(n))
    history: list[int] = []  # the number of violators before each round
    for count in range(ROUNDS):
        error, free = scores + b - sign, (low < heights) & (heights < high)
        violation = np.where(free, -np.inf, np.where(heights > low, error, -error))
        violators = int(np.count_nonzero(violation > SLIGHT))
        history.append(violators)
        stalled = count - np.argmin(history) > PATIENCE
        if stalled or (count and violators <= 1):
            return heights * sign if violators <= FEW else None
        if count:
            chosen = _working_set(violation, free, np.abs(heights) == C, chosen, cells)
        work = STEPS * (MATMUL * len(chosen) ** 3 / 8 + 30 * CALL) + 2 * n * len(chosen)
        if len(chosen) > LARGEST_ROUND or not budget.spend(work):
            break

        # b rides along as a last, unbounded height, whose equation is sum(s alpha) = 0.
        matrix = np.ones((len(chosen) + 1,) * 2)
        matrix[:-1, :-1], matrix[-1, -1] = gram.among(chosen), 0.0
        old = np.append(heights[chosen], b)
        new = _damped_newton(
            matrix,
            matrix.dot(old) - np.append(error[chosen], heights.sum()),
            old,
            (np.append(low[chosen], -np.inf), np.append(high[chosen], np.inf)),
            np.append((free | (violation > 0))[chosen], True),
            damping=np.clip(7 * violation.max(), 1e-3, 1) ** 0.7,
            thorough=violators <= FEW,
        )
        heights[chosen], b = new[:-1], new[-1]
        scores += gram.weighted_sum(chosen, (new - old)[:-1])
    return None


def _working_set(
    violation: Array, free: Mask, full: Mask, before: Indices, cells: Indices
) -> Indices:
    """The free points, some that want to move, and those that might then have to give way."""
    worst = np.argsort(-violation)
    violators, undecided = np.count_nonzero(violation > SLIGHT), np.count_nonzero(free)
    chosen, some = free.copy(), undecided * 2 // 3
    # Neighbours share one cure, so take the worst in each cell, unless they are far out.
    chosen[_first_in_each_cell(cells, worst[: violators + 2 * undecided])] = True
    deep = np.count_nonzero(violation > DEEP)
    chosen[worst[: deep : 1 + deep // DEEP_SAMPLE]] = True
    if violators < 2 * DEEP_SAMPLE:
        chosen[worst[: violators + some]] = True
    for others in (before, np.flatnonzero(full)):
        others = others[~chosen[others]]
        chosen[others[np.argsort(-violation[others])[:some]]] = True
    return np.flatnonzero(chosen)


def _first_in_each_cell(cells: Indices, points: Indices) -> Indices:
    return points[np.unique(cells[points], return_index=True)[1]]


def _damped_newton(
    matrix: Array,
    target: Array,
    heights: Array,
    bounds: tuple[Array, Array],
    free: Mask,
    damping: float,
    thorough: bool,
) -> Array:
    """Solve  matrix @ heights = target  for the free heights, drop those that leave their bounds,
    free those that want to move, and repeat."""
    low, high = bounds
    C = high[0] - low[0]
    for count in range(STEPS):
        some = free.nonzero()[0]
        if len(some) == 1:  # b alone has no equation that it can solve
            some = np.arange(len(free))
        rows = matrix.take(some, axis=0)
        system = rows.take(some, axis=1)
        system.ravel()[: -1 : len(some) + 1] += max(damping / C, RoughGram.ERROR)
        wanted = heights.copy()
        wanted[some] += np.linalg.solve(system.T, target[some] - rows.dot(heights))
        heights = np.minimum(np.maximum(wanted, low), high)

        entering: Indices = some[:0]
        if thorough or count < STEPS // 3:  # otherwise wind up, by only dropping points
            error = matrix.dot(wanted) - target
            violation = np.where(heights > low, error, -error)
            violation[some] = 0.0
            entering = (violation > 0).nonzero()[0]
            most = 1 + len(some) // 5  # a crowd that enters together overshoots
            if len(entering) > most:
                entering = entering[np.argsort(-violation[entering])][:: 1 + len(entering) // most]
        leaving = (wanted != heights).nonzero()[0]
        free[some], free[leaving], free[entering] = True, False, True

        changes = (len(entering) + len(leaving)) / len(some)
        damping *= 0.75 if changes > 0.07 else 0.33
        if (not changes and damping < 0.003) or (changes < 0.02 and not thorough):
            break
    return heights
