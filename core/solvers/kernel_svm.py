"""The SVM for a kernel, by decomposition.

Most alphas end at 0 or C. So each round solves exactly for a working set, which is the free points
and some that break the KKT conditions, with the other alphas fixed. It ends when no point breaks
the conditions.
"""

import math

import numpy as np

from ..arrays import Array, Indices, Mask
from ..failure import NoOptimum
from ..features import Kernel
from ..progress import stage
from .banded import along_widest_axis
from .dual import Dual, KernelForm
from .intercept import best_intercept
from .interior_point import MAX_STEPS, interior_point
from .kkt import Iterate, kkt_violation
from .steps import steps
from .warm_starts.damped_newton import damped_newton
from .warm_starts.first_alphas import first_alphas

HARD_C = 1e10  # with larger alphas, rounding swamps the margins
ONE_ROUND = 256  # with no more points than this, the working set is all of them

# A step's time grows as the cube of the working set's size, so larger sets get fewer of them.
MAX_ROUNDS = 100
MAX_ROUNDS_ABOVE = {500: 30, 1000: 15, 2000: 5, 3000: 0}  # size: rounds
LARGE, MAX_LARGE_STEPS = 600, 40  # for the interior-point method
MAX_INTERIOR_POINT = 1200  # points


def solve_by_kernel(x: Array, sign: Array, C: Array, kernel: Kernel) -> tuple[Array, Array]:
    """The best alphas, and the margins without b. For C = inf, the points must be separable."""
    # A hard margin is a soft one at a C so large that no alpha reaches it.
    hard = math.isinf(C[0])
    dual = Dual(x, sign, np.full(len(C), HARD_C) if hard else C, kernel)
    alpha: Array = np.zeros(len(x))
    if len(x) > ONE_ROUND and not hard:
        with stage(0.0, 0.5):
            guess = first_alphas(dual)
        alpha = guess if dual.is_feasible(guess) else alpha
    margins = dual.margins(alpha)
    sizes: list[int] = []

    for count in steps(MAX_ROUNDS, usual=1):
        b = best_intercept(sign, margins, dual.C)
        violators = kkt_violation(alpha, margins + sign * b, dual.C) > 3e-8 + 1e-15 * alpha.sum()
        if not violators.any() and dual.is_feasible(alpha):
            return alpha, margins

        chosen = _working_set(dual, alpha, margins, violators)
        chosen = chosen[along_widest_axis(x[chosen])]  # so that a narrow kernel is banded
        sizes.append(len(chosen))
        if any(sum(s > size for s in sizes) > most for size, most in MAX_ROUNDS_ABOVE.items()):
            break
        form, before = dual.subproblem(chosen, alpha, margins[chosen]), alpha.copy()
        with stage(count / (count + 1), (count + 1) / (count + 2)):
            start = Iterate(np.array([b]), alpha[chosen])
            alpha[chosen] = _solve_round(form, dual.C[chosen], start).alpha
        if (hard and alpha.max() > HARD_C / 2) or (alpha == before).all():
            raise NoOptimum("budget", "precision")
        margins += dual.margins(alpha - before)
    raise NoOptimum("budget", "work")


def _solve_round(form: KernelForm, C: Array, start: Iterate) -> Iterate:
    size = len(start.alpha)
    # Damped Newton steps may fail, but on a large set they are all that there is time for.
    if size > LARGE and (solved := damped_newton(form, C, start)):
        return solved
    if size > MAX_INTERIOR_POINT:
        raise NoOptimum("budget", "work")
    return interior_point(form, C, MAX_LARGE_STEPS if size > LARGE else MAX_STEPS)


def _working_set(dual: Dual, alpha: Array, margins: Array, violators: Mask) -> Indices:
    """The free points, and a sample of those that gain most if s α rises, and if it falls."""
    if len(alpha) <= ONE_ROUND:
        return np.arange(len(alpha))
    chosen = (alpha > 0) & (alpha < dual.C)
    count, error = max(60, int(chosen.sum()) * 2 // 3), dual.sign * (margins - 1)
    for direction in (1, -1):
        has_room = np.where(direction * dual.sign > 0, alpha < dual.C, alpha > 0)
        movable = np.flatnonzero(has_room & ~chosen)
        worst_first = movable[np.argsort(direction * error[movable])]
        # The worst violators tend to lie together, where one alpha corrects all their margins.
        # So take them at intervals.
        stride = max(1, int(violators[movable].sum()) // (2 * count))
        chosen[worst_first[::stride][:count]] = True
    return np.flatnonzero(chosen)
