"""The SVM by a primal-dual interior-point method.

Write each margin as  m = 1 + surplus - slack,  with both at least 0. The KKT conditions then ask
for two products to be 0:

    α · surplus = 0    and    (C - α) · slack = 0

Newton steps shrink the products while all four factors stay positive. When it is clear which
factors are heading for 0, `polish` solves for the free points exactly.
"""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array
from ..failure import NoOptimum
from .kkt import Form, Iterate, is_optimal, polish
from .steps import steps

MAX_STEPS = 200  # it usually needs 10 to 20
POLISH_GAP = 1e-4  # the relative duality gap below which the free points are usually clear
LAST_GAP = 1e-20  # below this, only rounding error is left


def interior_point(form: Form, C: Array, max_steps: int = MAX_STEPS) -> Iterate:
    """The optimum, checked against the KKT conditions. Raises NoOptimum."""
    nearly_exact = None
    before: Array = np.ones((4, form.shape[0]))
    for _, (at, factors, gap) in zip(steps(max_steps, usual=10), _iterates(form, C), strict=False):
        if gap < POLISH_GAP:
            # In each product, the factor that shrinks faster is the one heading for 0.
            shrinkage = factors / before
            at_zero, at_C = shrinkage[:2] < shrinkage[2:]
            rounded = Iterate(at.u, np.where(at_zero, 0.0, np.where(at_C, C, at.alpha)))
            if exact := polish(form, C, rounded, ~(at_zero | at_C)):
                return exact
            # Where that system is too ill-conditioned, the iterate itself may be good enough.
            if is_optimal(form, C, rounded, tolerance=1e-8):
                nearly_exact = rounded
            if gap < LAST_GAP:
                break
        before = factors
    if nearly_exact is None:
        # Only rounding errors keep the method from converging within MAX_STEPS.
        cut_short = max_steps < MAX_STEPS and gap >= LAST_GAP
        raise NoOptimum("budget", "work" if cut_short else "precision")
    return nearly_exact


def _iterates(form: Form, C: Array) -> Iterator[tuple[Iterate, Array, float]]:
    """Mehrotra's predictor-corrector steps. Yields the iterate, the factors and the relative gap.

    The factors have shape (4, n). Their rows are the multipliers α and C - α, and then the
    distances surplus and slack.
    """
    n, width = form.shape
    factors, change = np.empty((2, 4, n))
    factors[:2], factors[2:] = C / 2, 2.0
    u, taken = np.zeros(width), 0
    infeasibility = 1.0  # the share that is left of the first error in the linear conditions
    while True:
        multipliers, distances = factors[:2], factors[2:]
        at, surplus, slack = Iterate(u, factors[0]), factors[2], factors[3]
        gap = np.vdot(multipliers, distances)
        yield at, factors, max(gap / (form.penalty_size(at) + C.dot(slack)), infeasibility)

        ratios = distances / multipliers
        solve = form.newton(at, 1 / (ratios[0] + ratios[1]))
        margin_error = 1 + surplus - slack - form.margins(at)
        # Mehrotra's steps can cycle, so a long solve mixes in shorter, more central ones.
        cautious = taken > 20 and taken % 3 == 0
        wanted = -distances  # the predictor aims at products of 0
        for predicting in (True, False):
            step, change[0] = solve(margin_error + wanted[0] - wanted[1])
            change[1] = -change[0]
            change[2:] = wanted - ratios * change[:2]
            # Stop short of where the first factor would reach 0.
            rate = 1 / max(1.0, -(change / factors).min() / (0.8 if cautious else 0.995))
            if predicting:
                # The corrector aims lower the further the predictor got, and allows for the
                # second-order term that the predictor left out.
                second_order, mean = change[:2] * change[2:], gap / (2 * n)
                gap_left = 1 - rate + rate**2 * second_order.sum() / gap
                aim = 0.3 * mean if cautious else gap_left**3 * mean - second_order
                wanted = aim / multipliers - distances
        u, factors = u + rate * step, factors + rate * change
        infeasibility, taken = infeasibility * (1 - rate), taken + 1
