"""The exact SVM for explicit features."""

from contextlib import suppress

import numpy as np

from ..linalg import newton_work
from ..space import Space
from ..work import Budget
from .creases import follow_creases
from .failure import NoOptimum
from .forms import FeatureForm
from .svm import Guess, best_intercept, is_optimal, minimise_hinge

NARROW = 10  # entries of theta; with more, following the creases takes too many steps
BUDGET = 6e9
HARD_C = 1e11  # for points of spread 1


def solve_by_features(space: Space, C: float) -> Guess:
    # A hard margin is a soft one at a C so large that no alpha reaches it.
    price = C if np.inf > C else HARD_C * max(space.ridge.max(), 1e-100)
    form = FeatureForm(space.rows, space.ridge)
    budget = Budget(BUDGET, usual=25 * newton_work(space.rows))
    u, alpha = _short_cut(form, C) or minimise_hinge(form, price, budget)
    if price < C and alpha.max() > price / 2:
        raise NoOptimum("inseparable")
    u[0] = 0.0
    pulls_cancel = np.abs(alpha @ space.rows).max() < 1e-9 * alpha.sum()
    if pulls_cancel and np.abs(space.rows @ u).max() < 1e-8:
        u[:] = 0.0
    u[0] = best_intercept(space.sign, space.rows @ u)
    return Guess(u, alpha)


def _short_cut(form: FeatureForm, C: float) -> Guess | None:
    if not 1 < len(form.ridge) <= NARROW or np.inf == C:
        return None
    with suppress(np.linalg.LinAlgError), np.errstate(all="ignore"):
        guess = follow_creases(form.rows, form.ridge, C)
        if guess and is_optimal(form, C, guess, 1e-11, 1e-12):
            return guess
    return None
