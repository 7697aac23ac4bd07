"""The Karush-Kuhn-Tucker (KKT) conditions, which hold at the SVM's optimum and nowhere else.

Stationarity:  w = Σ α s φ  and  Σ α s = 0,  with each α in [0, C].
Complementarity, for each point's margin m = s f:

    α = 0        m ≥ 1    beyond the margin
    0 < α < C    m = 1    on it; such a point is called free
    α = C        m ≤ 1    inside it

Once it is known which points are free, these are linear equations. Here C is each point's own
bound: the model's C times the point's weight.
"""

from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np

from ..arrays import Array, Mask

MARGIN_TOLERANCE = 1e-9  # how far an exact answer's margins may break the conditions
MAX_CORRECTIONS = 4  # of the choice of free points


class Iterate(NamedTuple):
    u: Array  # b, then the weights if the form has any
    alpha: Array  # (n,)


class Form(Protocol):
    """The linear algebra of one way to write the problem: by features, or by a kernel."""

    @property
    def shape(self) -> tuple[int, int]:
        """The lengths of alpha and of u."""

    def margins(self, at: Iterate) -> Array: ...

    def rounding_error(self, at: Iterate) -> float:
        """The error that floating point can leave in a margin."""

    def penalty_size(self, at: Iterate) -> float:
        """About ½ |w|², to judge the duality gap by."""

    def residual(self, at: Iterate) -> Array:
        """The error in the stationarity conditions, with the shape of u."""

    def newton(self, at: Iterate, weights: Array) -> Callable[[Array], Iterate]:
        """target -> the changes that solve  Δα / weights + Δm = target  and zero the residual."""

    def solve_free(self, at: Iterate, free: Mask) -> Iterate:
        """Change u and the free alphas so that the free margins are 1 and the residual is 0."""


def kkt_violation(alpha: Array, margins: Array, C: Array) -> Array:
    """How far each margin is on the wrong side of 1 for its alpha."""
    return np.maximum((margins - 1) * (alpha > 0), (1 - margins) * (alpha < C))


def is_optimal(form: Form, C: Array, at: Iterate, tolerance: float) -> bool:
    worst = kkt_violation(at.alpha, form.margins(at), C).max()
    return worst < tolerance + form.rounding_error(at) and _is_stationary(form, at, tolerance)


def polish(form: Form, C: Array, at: Iterate, free: Mask) -> Iterate | None:
    """The optimum, from a good guess at the free points: solve for them, and correct the guess
    until the KKT conditions hold. None if they do not hold soon."""
    fewest_faults = np.inf
    for _ in range(MAX_CORRECTIONS):
        try:
            solved = form.solve_free(at, free)
        except np.linalg.LinAlgError:
            break
        alpha, margins = solved.alpha, form.margins(solved)
        # A free alpha balances all the others, so it inherits the rounding error of their sum.
        error = 1e-13 * np.minimum(C, np.abs(alpha).max()) + 1e-14 * at.alpha.sum()
        out_of_bounds = (alpha < -error) | (alpha > C + error)
        alpha = np.where(alpha <= error, 0.0, np.where(alpha >= C - error, C, alpha))
        at = Iterate(solved.u, alpha)
        wrong = kkt_violation(alpha, margins, C) > MARGIN_TOLERANCE + form.rounding_error(solved)
        faults = int(np.count_nonzero(out_of_bounds | wrong))
        if not faults:
            return at if _is_stationary(form, at, 1e-10) else None
        if faults >= fewest_faults:
            break
        free, fewest_faults = (free & ~out_of_bounds) | wrong, faults
    return None


def _is_stationary(form: Form, at: Iterate, tolerance: float) -> bool:
    residual, total = form.residual(at), at.alpha.sum()
    duality_gap = abs(residual.dot(at.u))
    return np.abs(residual).max() <= tolerance * total and duality_gap <= 1e-7 * total
