"""Newton's method with step halving, for any likelihood. With an L1 penalty it is the proximal
Newton method, whose step maximises the likelihood's quadratic model less that penalty."""

from collections.abc import Callable

import numpy as np

from ..arrays import Array
from ..failure import NoOptimum
from ..objective import Objective
from .feature_sign import feature_sign_step
from .steps import steps

TOLERANCE = 1e-12  # a gain this small, as a share of the objective, is not worth another step
MAX_STEPS = 500  # it usually needs 5 to 10
WIDE, MAX_WIDE_STEPS = 500, 50  # with more unknowns than WIDE, each step is slow
MAX_UNKNOWNS = 2500


def maximise(
    objective: Objective, u: Array, inspect: Callable[[Array], None] | None = None
) -> Array:
    """The maximum, from u. `inspect` sees each iterate, and may raise NoOptimum."""
    if len(u) > MAX_UNKNOWNS:
        raise NoOptimum("budget", "work")
    cost, l1 = objective.cost(u), objective.l1
    for _ in steps(MAX_STEPS if len(u) <= WIDE else MAX_WIDE_STEPS, usual=5):
        gradient, hessian = objective.gradient(u), objective.hessian(u)
        if l1:
            step = feature_sign_step(hessian, gradient, u, l1.strength)
            gain = gradient.dot(step) - (l1.value(u + step) - l1.value(u))
        else:
            step = np.linalg.solve(hessian, gradient)
            gain = gradient.dot(step)
        if gain <= TOLERANCE * cost:
            return u + step
        u, cost = _halve_until_it_gains(objective, u, step, cost)
        if inspect:
            inspect(u)
    raise NoOptimum("budget", "work")


def _halve_until_it_gains(
    objective: Objective, u: Array, step: Array, cost: Array
) -> tuple[Array, Array]:
    for _ in range(60):
        if (after := objective.cost(u + step)) <= cost * (1 + TOLERANCE):
            return u + step, after
        step = step / 2
    raise NoOptimum("budget", "precision")
