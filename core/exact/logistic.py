"""The maximum of the penalised likelihood by Newton's method, or a proof that there is none."""

from contextlib import suppress

import numpy as np

from ..arrays import Array
from ..linalg import even_sample, newton_system, newton_work
from ..models import Logistic, miss
from ..space import Space
from ..work import Budget
from .failure import NoOptimum

MANY = 4000  # points; from here on it pays to start from a sample's answer
THINNING = 12  # the sample is one point in this many
SAFE_CHANGE = 1.75  # a Newton step that moves no margin further than this always gains
TOLERANCE = 1e-12  # the gain, as a share of the cost, that is not worth another step


def maximise_likelihood(space: Space, l2: float) -> Array:
    rows, ridge = space.rows, l2 * space.ridge
    n, positives = len(rows), np.count_nonzero(space.sign > 0)
    u: Array = np.zeros(len(ridge))
    u[0] = np.log(positives / (n - positives))
    if np.abs(((space.sign > 0) - positives / n) * space.sign @ rows).max() <= 1e-14 * n:
        return u  # the best w is 0

    if n >= MANY:
        sample = np.asfortranarray(rows[even_sample(n, THINNING)])
        with suppress(NoOptimum):
            guess = _newton(sample, ridge / THINNING, u, tolerance=1e-2, steps=12)
            # A sample can be far too sure of itself. Its mistakes must cost less than w = 0 does.
            if -np.minimum(rows @ guess, 0).sum() < min(positives, n - positives):
                u = guess
    return _newton(rows, ridge, u, TOLERANCE, steps=500)


def _newton(rows: Array, ridge: Array, u: Array, tolerance: float, steps: int) -> Array:
    margins, penalised = rows @ u, ridge.any()

    def cost(u: Array, margins: Array) -> float:
        return Logistic.loss(margins).sum() + ridge @ u**2 / 2

    budget = Budget(9e9, usual=12 * newton_work(rows))
    for _ in range(steps):
        if not budget.spend(newton_work(rows)):
            break
        misses = miss(margins)
        gradient = misses @ rows - ridge * u
        step = newton_system(rows, misses * (1 - misses), ridge)(gradient)
        change, promised = rows @ step, gradient @ step
        # Near a maximum the steps vanish. With none, each adds 1 or more to some margin.
        running_away = not penalised and change.max() > 0.5
        if running_away and (margins.min() > 0 or change.min() > -1e-11 * change.max()):
            raise NoOptimum("separable")
        if promised <= tolerance * (misses.sum() + ridge.dot(u**2)):
            if running_away:
                raise NoOptimum("separable")
            return u + step
        rate = 1.0
        if np.abs(change).max() > SAFE_CHANGE:
            now = cost(u, margins)
            while cost(u + rate * step, margins + rate * change) > now and rate > 1e-12:
                rate /= 2
        u, margins = u + rate * step, margins + rate * change
    raise NoOptimum("budget")
