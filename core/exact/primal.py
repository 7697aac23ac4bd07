"""The exact SVM for explicit features."""

from contextlib import suppress
from math import sqrt

import numpy as np

from ..arrays import Array
from ..linalg import even_sample, nearest, newton_work
from ..space import Space
from ..work import Budget
from .creases import TIE, follow_creases
from .failure import NoOptimum
from .forms import FeatureForm
from .svm import Guess, best_intercept, is_optimal, minimise_hinge

NARROW = 10  # entries of theta; with more, following the creases takes too many steps
MANY = 10_000  # points; from here on it pays to start from a sample's answer
THINNING = 8  # the sample is one point in this many
NEAR = 8  # a sample misplaces about sqrt(width n) points; solve for this many times more
BUDGET = 6e9
HARD_C = 1e11  # for points of spread 1


def solve_by_features(space: Space, C: float) -> Guess:
    # A hard margin is a soft one at a C so large that no alpha reaches it.
    price = C if np.inf > C else HARD_C * max(space.ridge.max(), 1e-100)
    form = FeatureForm(space.rows, space.ridge)
    budget = Budget(BUDGET, usual=25 * newton_work(space.rows))
    u, alpha = _short_cut(form, C, budget) or minimise_hinge(form, price, budget)
    if price < C and alpha.max() > price / 2:
        raise NoOptimum("inseparable")
    u[0] = 0.0
    pulls_cancel = np.abs(alpha @ space.rows).max() < 1e-9 * alpha.sum()
    if pulls_cancel and np.abs(space.rows @ u).max() < 1e-8:
        u[:] = 0.0
    u[0] = best_intercept(space.sign, space.rows @ u)
    return Guess(u, alpha)


def _short_cut(form: FeatureForm, C: float, budget: Budget) -> Guess | None:
    n, width = form.shape
    if not 1 < width <= NARROW or np.inf == C:
        return None
    # For whitened rows, this is the least-squares fit, made as steep as an SVM tends to be.
    u = 3 * form.rows.sum(axis=0) / n
    if n >= MANY:
        sample = FeatureForm(form.rows[even_sample(n, THINNING)], form.ridge / THINNING)
        if rough := _walk(sample, C, u, budget):
            return _near_the_margin(form, C, rough.u, budget) or _walk(form, C, rough.u, budget)
    return _walk(form, C, u, budget)


def _walk(form: FeatureForm, C: float, start: Array, budget: Budget) -> Guess | None:
    with suppress(NoOptimum, np.linalg.LinAlgError), np.errstate(all="ignore"):
        guess = follow_creases(form, C, start, budget)
        if guess and is_optimal(form, C, guess, 1e-11, 1e-12):
            return guess
    return None


def _near_the_margin(form: FeatureForm, C: float, u: Array, budget: Budget) -> Guess | None:
    """A good u puts most points on the right side of the margin. So solve for those near it, with
    the other alphas held at 0 or C, and take in any point that then changes sides."""
    rows, (n, width) = form.rows, form.shape
    shortfall = 1 - rows @ u
    alpha = np.where(shortfall > 0, C, 0.0)
    # The longer a point's row, the more its margin is in doubt.
    distance = shortfall**2 / np.einsum("ij,ij->i", rows, rows)
    count = int(NEAR * sqrt(width * n))
    near = nearest(distance, count)
    while len(near) < 2 * count:
        if not (guess := _walk(form.part(near, alpha, C), C, u, budget)):
            break
        u, alpha[near] = guess
        # A point that ties with the margin counts too, since it is owed a share of the alphas.
        strays = np.where(alpha > 0, 1.0, -1.0) * (1 - rows @ u) < TIE
        strays[near] = False
        if not strays.any():
            return Guess(u, alpha)
        near = np.concatenate([near, np.flatnonzero(strays)])
    return None
