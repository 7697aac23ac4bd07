"""Can a boundary part the classes?

Call a point separable if some boundary has it strictly on its own side, and has no point on the
wrong side. Then:

    separable points    separation    maximum likelihood (λ = 0)    hard margin
    all                 complete      none                          exists
    some                quasi         none                          none
    none                none          exists                        none
"""

import numpy as np

from ..arrays import Array, Indices, Mask
from ..failure import NoOptimum
from ..preconditioning import Preconditioner
from ..training_set import TrainingSet
from .precision import EPSILON, ROUNDING_LIMIT
from .steps import steps

MAX_STEPS = 2000  # of the least-squares method, which usually needs about two for each feature


def places(data: TrainingSet) -> Indices:
    """A number for each point, which coincident points share."""
    return np.unique(data.points, axis=0, return_inverse=True)[1].ravel()


def separable_by_kernel(data: TrainingSet) -> Mask:
    """A universal kernel can give each place any score, so a point is separable unless it
    coincides with one of the other class."""
    place = places(data)
    return (np.abs(np.bincount(place, data.sign)) == np.bincount(place))[place]


def separable_by_features(data: TrainingSet, whitening: Preconditioner) -> Mask:
    return separable_rows(whitening.rows, rounding_error(data, whitening))


def rounding_error(data: TrainingSet, whitening: Preconditioner) -> float:
    """In a whitened row. A margin no larger than this counts as 0."""
    return 1e-13 + 4 * EPSILON * (np.abs(data.phi) @ np.abs(whitening.matrix)).max()


def separable_rows(rows: Array, rounding: float) -> Mask:
    """Find a boundary, set aside the points that are strictly on their own side of it, and repeat
    with those that lie on it. A small enough tilt towards each later boundary keeps the earlier
    points on their sides, so one boundary separates all that were set aside."""
    separable = np.zeros(len(rows), dtype=bool)
    while not separable.all():
        rest = rows[~separable]
        clear = rest @ _separating_direction(rest, rounding) > rounding
        if not clear.any():
            if rounding > ROUNDING_LIMIT:
                raise NoOptimum("budget", "precision")
            break
        separable[~separable] = clear
    return separable


def _separating_direction(rows: Array, rounding: float) -> Array:
    """A unit vector d whose margins, rows @ d, are all at least 0 and not all 0. Or else 0.

    Minimise |d|, where d = Σ (1 + a_i) row_i and every a_i ≥ 0. A negative margin shows that
    raising that a_i would shorten d, so the shortest d has none. This is non-negative least
    squares, solved by Lawson and Hanson's active-set method.
    """
    total = direction = rows.sum(axis=0)
    active, a = np.zeros(0, dtype=np.intp), np.zeros(0)  # the points with a > 0, and their a
    for _ in steps(MAX_STEPS, usual=2 * rows.shape[1]):
        length = np.linalg.norm(direction)
        if len(active) == rows.shape[1] or length <= 10 * EPSILON * (len(rows) + a.sum()):
            return np.zeros_like(direction)
        margins = rows @ direction / length
        if margins.min() >= -rounding:
            return direction / length

        active, a = np.append(active, margins.argmin()), np.append(a, 0.0)
        while True:
            basis, triangle = np.linalg.qr(rows[active].T)
            best = np.linalg.solve(triangle, -total @ basis)
            if (best >= 0).all():
                break
            # Move towards the least-squares solution until an a reaches 0, and drop that point.
            falling = np.flatnonzero(best < 0)
            shares = a[falling] / (a - best)[falling]
            first = falling[shares.argmin()]
            active, a = np.delete(active, first), np.delete(a + shares.min() * (best - a), first)
        a, direction = best, total
        for _ in range(2):  # the second projection removes the first one's rounding error
            direction = direction - basis @ (direction @ basis)
    raise NoOptimum("budget", "precision")  # in exact arithmetic the method cannot cycle
