"""Newton's method with a line search, for any likelihood. With an L1 penalty it is the proximal
Newton method, whose step maximises the likelihood's quadratic model less that penalty."""

from collections.abc import Callable

import numpy as np

from ..arrays import Array
from ..failure import NoOptimum
from ..objective import Objective
from .feature_sign import feature_sign_step
from .steps import steps

TOLERANCE = 1e-12  # a gain this small, as a share of the objective, is not worth another step
FAR = 0.2  # a gain this large, as a share of the objective, is far from the top
MAX_STEPS = 500  # it usually needs 5 to 10
WIDE, MAX_WIDE_STEPS = 500, 50  # with more unknowns than WIDE, each step is slow
MAX_UNKNOWNS = 2500
MAX_HALVINGS = 60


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
            # A weight at 0 whose slope is well short of its penalty sits this step out.
            some = np.flatnonzero((u != 0) | (np.abs(gradient) >= 0.9 * l1.strength))
            H, step = hessian[np.ix_(some, some)], np.zeros_like(u)
            step[some] = feature_sign_step(H, gradient[some], u[some], l1.strength[some])
            gain = gradient.dot(step) - (l1.value(u + step) - l1.value(u))
        else:
            step = np.linalg.solve(hessian, gradient)
            gain = gradient.dot(step)
        if gain <= TOLERANCE * cost:
            return u + step
        # Far from the top, the curvature falls along the way, so Newton's step is too short.
        lengthen = not l1 and gain > FAR * cost
        u, cost = _line_search(objective, u, step, cost, lengthen)
        if inspect:
            inspect(u)
    # Only rounding errors keep the method from converging within MAX_STEPS.
    raise NoOptimum("budget", "precision" if len(u) <= WIDE else "work")


def _line_search(
    objective: Objective, u: Array, step: Array, cost: Array, lengthen: bool
) -> tuple[Array, Array]:
    """Twice the step if that gains more, or else the first of 1, 1/2, 1/4, ... that gains."""
    after = objective.cost(u + step)
    if lengthen and (further := objective.cost(u + 2 * step)) < min(after, cost):
        return u + 2 * step, further
    for _ in range(MAX_HALVINGS):
        if after <= cost * (1 + TOLERANCE):
            return u + step, after
        step = step / 2
        after = objective.cost(u + step)
    raise NoOptimum("budget", "precision")
