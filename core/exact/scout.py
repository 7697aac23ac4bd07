"""A quick guess at a kernel SVM's alphas, from a rough kernel.

Each step moves the free points towards the margin, by a damped Newton step. Those whose alphas
reach 0 or C stop being free, and some that break the KKT conditions take their place.

It proves nothing, and may give up: the exact solver only takes it as a place to start.
"""

from math import sqrt

import numpy as np

from ..arrays import Array, Indices
from ..work import CALL, MATMUL, Budget
from .rough import Bumps, RoughKernel

# The constants affect only speed. They were tuned on seeded data sets.
STEPS = 150
FEW, MOST_FREE = 40, 2500  # free points; the most bounds the memory
TOUCHING, NEARBY = 0.2, 0.8  # cell sizes, in kernel widths
SLIGHT, SETTLED = 3e-6, 1e-4  # errors in a margin: of a point at 0 or C, and of a free one
FIRST_DAMPING, MOST_DAMPING = 0.8, 2.0


def scout(kernel: RoughKernel, sign: Array, C: float, budget: Budget) -> Array | None:
    size = min(NEARBY, 0.23 * kernel.spread) or NEARBY  # enough cells, however close the points
    small_cells, cells, large_cells = (
        2 * kernel.cells(width) + (sign > 0) for width in (TOUCHING, size, 1.5 * size)
    )
    paired = _paired(small_cells)
    heights, floor = np.zeros(len(sign)), np.minimum(C * sign, 0)  # s alpha, and its lower bound
    heights[paired] = C * sign[paired]
    w, b = kernel.weights(heights), 0.0
    free, damping = _first_in_each_cell(large_cells, np.arange(len(sign))), FIRST_DAMPING
    for count in range(STEPS):
        before, give = len(free), max(damping / sqrt(10 * C), 1e-7)
        work = MATMUL * (before**3 + len(sign) * w.size) + 60 * CALL
        if before > MOST_FREE or not budget.spend(work):
            break
        # A second solve, without the points that left, gives truer scores. It does not pay where
        # few points are free, or many are bound for C.
        for _ in range(1 if before < FEW or len(paired) > before / 2 else 2):
            moved, phi, old = free, kernel.features(free), heights[free]
            change, shift = _newton_step(phi, sign[free] - b - phi.scores(w), -heights.sum(), give)
            wanted, low = old + change, floor[free]
            heights[free] = new = np.minimum(np.maximum(wanted, low), low + C)
            w, b, free = w + phi.weights(new - old), b + shift, free[new == wanted]
            if not 2 < len(free) < len(moved):
                break

        # Clipping jolts the scores, but the next step undoes that. So judge by the whole step.
        error = kernel.scores(w + phi.weights(wanted - new)) + (b - sign)
        violation = np.where(heights > floor, error, -error)
        violation[moved] = 0.0
        violators = (violation > SLIGHT).nonzero()[0]
        if not len(violators) and len(free) == len(moved) and give * abs(change).max() < SETTLED:
            return heights * sign

        damping = _next_damping(damping, 1 - len(free) / before, violation.max(), count)
        # Neighbours share one cure, and a crowd that enters together overshoots.
        keenest = _first_in_each_cell(cells, violators[(-violation[violators]).argsort()])
        free = np.concatenate([free, keenest[: FEW + len(free) // 6]])
        if not len(free):  # b needs a point to fix it
            free = moved
    return None


def _newton_step(phi: Bumps, shortfall: Array, owed: float, give: float) -> tuple[Array, float]:
    """Solves  (gram + give) Δheights + Δb = shortfall,  with sum(Δheights) = owed."""
    n = len(shortfall)
    matrix = np.empty((n + 1, n + 1))
    matrix[:n, :n], matrix[n], matrix[:, n], matrix[n, n] = phi.gram(), 1.0, 1.0, 0.0
    matrix.ravel()[: -1 : n + 2] += give
    solution = np.linalg.solve(matrix.T, np.concatenate([shortfall, [owed]]))
    return solution[:n], solution[n]


def _next_damping(damping: float, share_left: float, violation: float, count: int) -> float:
    """Ease off as the free points settle and the violations fade, as in Levenberg-Marquardt.
    Bold steps can go round in circles, so a long search grows more careful."""
    least = 0.4 * violation ** (2 / 3) * (1 + (count / 30) ** 2)
    return min(max(damping * (0.2 + share_left), least), MOST_DAMPING)


def _paired(cells: Indices) -> Indices:
    """As many points of each class as a cell can pair off. Most such points end at alpha = C,
    where their pulls nearly cancel. The last bit of a cell's number is the class."""
    rivals = np.bincount(cells, minlength=cells.max() + 2)[cells ^ 1]
    mixed = rivals.nonzero()[0]
    mixed = mixed[cells[mixed].argsort(kind="stable")]
    place_in_cell = np.arange(len(mixed)) - cells[mixed].searchsorted(cells[mixed])
    return mixed[place_in_cell < rivals[mixed]]


def _first_in_each_cell(cells: Indices, points: Indices) -> Indices:
    own = cells[points]
    first = np.empty(own.max(initial=0) + 1, np.intp)
    first[own[::-1]] = points[::-1]  # the last write wins
    return points[first[own] == points]
