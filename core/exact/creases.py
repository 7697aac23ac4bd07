"""A short cut to the SVM's optimum, for a few features.

The objective is a bowl with one crease a point, where that point's margin is 1. Walk downhill along
the creases, as the simplex method walks along edges. Ties can stall the walk, so it may give up.
"""

import numpy as np

from ..arrays import Array, Indices, Mask
from ..linalg import nearest
from ..work import CALL, Budget
from .forms import FeatureForm
from .svm import Guess, minimise_hinge

TIE = 1e-7  # margins closer than this count as equal
_NEIGHBOURS = 100  # points beside a tie, which keep its small problem bounded


def follow_creases(form: FeatureForm, C: float, u: Array, budget: Budget) -> Guess | None:
    """The optimum, starting from u. None if the walk stalls or very many points tie."""
    rows, ridge, (n, width) = form.rows, form.ridge, form.shape
    shortfall = 1 - rows.dot(u)
    inside = shortfall > 0
    on: list[int] = []  # the points held on the margin
    steps = 30 * width
    progress = Budget(steps * (n * (width + 20) + 30 * CALL))
    for _ in range(steps):
        progress.spend(progress.allowed / steps)
        downhill = C * inside.dot(rows) + form.held - ridge * u
        step, alpha = _lowest_point(rows[on], ridge, downhill)
        change = rows.dot(step)
        if len(on) < width and np.abs(change).max() > TIE:
            change[on] = 0.0
            rate, crossed, met = _line_search(shortfall, change, inside, step.dot(downhill) / C)
            u, shortfall = u + rate * step, shortfall - rate * change
            inside[crossed] ^= True
            if met is not None:
                on.append(met)
                inside[met] = False
            if met is not None or len(crossed) or not on:
                continue
        else:
            u, shortfall = u + step, shortfall - change
        if not on:
            break
        # This is the lowest point on these creases. Leave one whose alpha is outside [0, C].
        worst = int(np.abs(alpha - C / 2).argmax())
        if 0 <= alpha[worst] <= C:
            every = np.where(inside, C, 0.0)
            every[on] = alpha
            return _share_ties(form, C, Guess(u, every), on, budget)
        inside[on.pop(worst)] = alpha[worst] > C
    return None


def _lowest_point(edge: Array, ridge: Array, downhill: Array) -> tuple[Array, Array]:
    """The step there that keeps the margins of the rows `edge`, and the alphas of those rows."""
    width, size = len(ridge), len(ridge) + len(edge)
    system, target = np.zeros((size, size)), np.zeros(size)
    system.ravel()[: width * size : size + 1] = ridge
    system[width:, :width], system[:width, width:] = edge, -edge.T
    if not len(edge):
        system[0, 0] = ridge[1]  # nothing else bounds the step in b
    target[:width] = downhill
    solution = np.linalg.solve(system, target)
    return solution[:width], solution[width:]


def _line_search(
    shortfall: Array, change: Array, inside: Mask, fall: float
) -> tuple[float, Indices, int | None]:
    """The best rate, the points whose creases it crosses, and the one on whose crease it stops.

    The slope starts at -fall and would reach 0 at a rate of 1, but each crease adds |change|.
    """
    ahead = ((shortfall > change) != inside).nonzero()[0]
    jumps = np.abs(change[ahead])
    real = jumps > TIE  # a copy of a point on the margin moves only by rounding
    ahead, jumps = ahead[real], jumps[real]
    rates = shortfall[ahead] / change[ahead]
    order = rates.argsort()
    ahead, rates, risen = ahead[order], rates[order], jumps[order].cumsum() / fall
    count = int((rates + risen).searchsorted(1.0))
    rate = 1 - risen[count - 1] if count else 1.0
    if count < len(ahead) and rates[count] < rate:
        return rates[count], ahead[:count], int(ahead[count])
    return rate, ahead[:count], None


def _share_ties(
    form: FeatureForm, C: float, best: Guess, on: list[int], budget: Budget
) -> Guess | None:
    """Where other points lie on the margin too, many alphas are optimal. Choose some that favour
    no point over its equals, as the interior-point method does. None if that would save no work."""
    rows, (u, alpha) = form.rows, best
    distance = np.abs(1 - rows.dot(u))
    distance[on] = 0.0
    tied = (distance < TIE).nonzero()[0]
    copies = np.abs(rows[on][:, None] - rows[tied]).max(axis=2) < 1e-12
    if copies.any(axis=0).all() and np.abs(alpha[on] / C - 0.5).max() < 0.5 - 1e-9:
        for same in copies[copies.sum(axis=1) > 1]:
            alpha[tied[same]] = alpha[tied[same]].mean()
        return best
    if len(tied) + _NEIGHBOURS > len(rows) / 4:
        return None
    near = nearest(distance, len(tied) + _NEIGHBOURS)
    u, alpha[near] = minimise_hinge(form.part(near, alpha, C), C, budget)
    return Guess(u, alpha)
