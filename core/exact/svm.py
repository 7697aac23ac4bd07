"""The exact SVM: an interior-point method finds which points lie on the margin, and one linear
solve then puts them exactly there.

At the optimum (the KKT conditions), with margins m = rows @ u:
    ridge * u = rowsᵀ alpha              w is a sum of the points, and sum(alpha s) = 0
    m + slack - surplus = 1
    alpha * surplus = 0                  a point beyond the margin has alpha = 0
    (C - alpha) * slack = 0              a point inside it has alpha = C
"""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array
from ..linalg import newton_system, newton_work
from ..space import Space
from ..work import Budget
from .failure import NoOptimum


def minimise_hinge(space: Space, C: float) -> tuple[Array, Array]:
    """The optimal position and the alphas."""
    rows, ridge = space.rows, space.ridge
    budget = Budget(8e9)
    best = None
    for count, (u, state, gap) in enumerate(_interior_points(rows, ridge, C)):
        if not budget.spend(newton_work(rows), count / 25) or count > 200:
            break
        if gap < 1e-6:
            alpha, room, surplus, slack = state
            zero, full = alpha < surplus * alpha.max(), room < slack * C
            best = u, np.where(zero, 0.0, np.where(full, C, alpha))
            if polished := _polish(rows, ridge, C, u, best[1]):
                best = polished
                break
            if gap < 1e-13:
                break
    if best is None:
        raise NoOptimum("budget")
    u, alpha = best
    if np.abs(rows[:, 1:] @ u[1:]).max() < 1e-8 and (
        np.abs(alpha @ rows).max() < 1e-9 * alpha.sum()
    ):
        u = np.zeros_like(u)
    u[0] = best_intercept(space.sign, rows[:, 1:] @ u[1:])
    return u, alpha


def widest_margin(space: Space) -> tuple[Array, Array]:
    """The hard margin: the soft one at a C so large that no alpha reaches it."""
    C = 1e11 * max(space.ridge.max(), 1e-200)
    u, alpha = minimise_hinge(space, C)
    if alpha.max() >= C / 2:
        raise NoOptimum("inseparable")
    return u, alpha


def best_intercept(sign: Array, margins_without_b: Array) -> float:
    """The b with the least hinge loss; the midpoint, where a whole interval ties.

    Each point's hinge bends at one value of b, and each bend raises the slope by 1 from
    -(the number of positives). So the floor lies between two neighbouring bends.
    """
    positives = np.count_nonzero(sign > 0)
    bends = np.sort(sign * (1 - margins_without_b))
    return (bends[positives - 1] + bends[positives]) / 2


def _interior_points(rows: Array, ridge: Array, C: float) -> Iterator[tuple[Array, Array, float]]:
    """Mehrotra's predictor-corrector method: Newton steps that shrink both products towards 0."""
    u = np.zeros(len(ridge))
    state = np.empty((4, len(rows)))
    state[:2], state[2:] = C / 2, 2.0
    alpha, room, surplus, slack = state  # views; room is C - alpha
    prices, distances = state[:2], state[2:]
    infeasible = 1.0
    while True:
        margins = rows @ u
        products = prices * distances
        total = products.sum()
        yield u, state, max(total / (ridge @ u**2 / 2 + C * slack.sum()), infeasible)
        ratios = distances / prices
        weights = 1 / (ratios[0] + ratios[1])
        solve = newton_system(rows, weights, ridge)
        shortfall = 1 - margins - slack + surplus
        wanted = -distances  # the predictor aims straight at products of 0
        change = np.empty_like(state)
        for predicting in (True, False):
            push = weights * (shortfall + wanted[0] - wanted[1])
            step = solve((alpha + push) @ rows - ridge * u)
            change[0] = push - weights * (rows @ step)
            change[1] = -change[0]
            change[2:] = wanted - ratios * change[:2]
            reach = 1 / max(1.0, -(change / state).min() / 0.995)
            if predicting:
                ahead = state + reach * change
                aim = (np.vdot(ahead[:2], ahead[2:]) / total) ** 3 * total / products.size
                wanted = (aim - change[:2] * change[2:]) / prices - distances
        u = u + reach * step
        state += reach * change
        infeasible *= 1 - reach


def _polish(
    rows: Array, ridge: Array, C: float, u: Array, alpha: Array
) -> tuple[Array, Array] | None:
    """Put the points with 0 < alpha < C exactly on the margin. None if that is not optimal."""
    free = (alpha > 0) & (alpha < C)
    alpha = alpha.copy()
    edge = rows[free]
    if len(edge) > 1500:
        return None
    scale = alpha.max()
    system = np.block([[np.diag(ridge / scale), -edge.T], [edge, np.zeros((len(edge),) * 2)]])
    system[np.diag_indices_from(system)] += 1e-12
    for _ in range(2):
        residual = np.concatenate([(alpha @ rows - ridge * u) / scale, 1 - edge @ u])
        change = np.linalg.solve(system, residual)
        u = u + change[: len(u)]
        alpha[free] += scale * change[len(u) :]
    alpha[alpha < 1e-10 * scale] = 0.0
    alpha[alpha > C * (1 - 1e-10)] = C
    margins = rows @ u
    balanced = np.abs(alpha @ rows - ridge * u).max() <= 1e-9 * alpha.sum()
    if balanced and (margins[alpha > 0] < 1 + 1e-8).all() and (margins[alpha < C] > 1 - 1e-8).all():
        return u, alpha
    return None
