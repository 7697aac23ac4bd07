"""The maximum of the penalised likelihood by Newton's method, or a proof that there is none."""

import numpy as np

from ..arrays import Array
from ..linalg import newton_system, newton_work
from ..models import Logistic, sigmoid
from ..space import Space
from ..work import Budget
from .failure import NoOptimum


def maximise_likelihood(space: Space, l2: float) -> Array:
    rows, ridge = space.rows, l2 * space.ridge
    u = np.zeros(len(ridge))
    u[0] = np.log(np.sum(space.sign > 0) / np.sum(space.sign < 0))
    margins = u[0] * space.sign
    if np.abs(sigmoid(-margins) @ rows).max() <= 1e-14 * len(rows):
        return u  # the best w is 0

    def cost(u: Array, margins: Array) -> float:
        return Logistic.loss(margins).sum() + ridge @ u**2 / 2

    budget = Budget(9e9, usual=12 * newton_work(rows))
    for _ in range(500):
        if not budget.spend(newton_work(rows)):
            break
        miss = sigmoid(-margins)
        gradient = miss @ rows - ridge * u
        step = newton_system(rows, miss * (1 - miss), ridge)(gradient)
        change, promised = rows @ step, gradient @ step
        # Near a maximum the steps vanish. With none, each adds 1 or more to some margin.
        running_away = l2 == 0 and change.max() > 0.5
        if running_away and (margins.min() > 0 or change.min() > -1e-11 * change.max()):
            raise NoOptimum("separable")
        if promised <= 1e-12 * (miss.sum() + ridge.dot(u**2)):
            if running_away:
                raise NoOptimum("separable")
            return u + step
        rate = 1.0
        if np.abs(change).max() > 1:  # a step that moves no margin further always gains
            now = cost(u, margins)
            while cost(u + rate * step, margins + rate * change) > now and rate > 1e-12:
                rate /= 2
        u, margins = u + rate * step, margins + rate * change
    raise NoOptimum("budget")
