"""The SVM for features that can be written down. Each step solves a system of the size of theta."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Mask
from ..failure import NoOptimum
from ..linalg import newton_system
from ..penalties import L2Penalty
from ..preconditioning import Preconditioner
from .intercept import best_intercept
from .interior_point import MAX_STEPS, interior_point
from .kkt import Iterate

HARD_C = 1e11  # for features of variance 1; with larger alphas, rounding swamps the margins


def solve_by_features(coordinates: Preconditioner, C: Array, max_steps: int = MAX_STEPS) -> Iterate:
    """The best u and alphas, each at most its own C. For C = inf, the points must be separable."""
    rows, ridge = coordinates.rows, coordinates.ridge
    # A hard margin is a soft one at a C so large that no alpha reaches it.
    hard = math.isinf(C[0])
    bound = np.full(len(C), HARD_C * max(ridge.max(), 1e-100)) if hard else C
    u, alpha = interior_point(FeatureForm(rows, L2Penalty(ridge)), bound, max_steps)
    if hard and alpha.max() > bound[0] / 2:
        raise NoOptimum("budget", "precision")

    u[0] = 0.0
    if np.abs(alpha.dot(rows)).max() < 1e-9 * alpha.sum() and np.abs(rows.dot(u)).max() < 1e-8:
        u[:] = 0.0  # w = Σ α s φ is 0, but for rounding
    u[0] = best_intercept(coordinates.sign, rows.dot(u), bound)
    return Iterate(u, alpha)


@dataclass(frozen=True, eq=False)
class FeatureForm:
    """A `kkt.Form` whose margins are rows @ u."""

    rows: Array  # (n, size of u): s (1, φ)
    penalty: L2Penalty  # ½ |w|², as a function of u

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), self.rows.shape[1]

    def margins(self, at: Iterate) -> Array:
        return self.rows.dot(at.u)

    def rounding_error(self, at: Iterate) -> float:
        return min(1e-14 * np.abs(at.u).max(), 1e-5)

    def penalty_size(self, at: Iterate) -> float:
        return float(self.penalty.value(at.u))

    def residual(self, at: Iterate) -> Array:
        return at.alpha.dot(self.rows) - self.penalty.gradient(at.u)

    def newton(self, at: Iterate, weights: Array) -> Callable[[Array], Iterate]:
        solve = newton_system(self.rows, weights, self.penalty.curvature())
        residual = self.residual(at)

        def changes(target: Array) -> Iterate:
            step = solve(residual + (weights * target).dot(self.rows))
            return Iterate(step, weights * (target - self.rows.dot(step)))

        return changes

    def solve_free(self, at: Iterate, free: Mask) -> Iterate:
        u, alpha = at.u, at.alpha.copy()
        free_rows, width, scale = self.rows[free], len(u), alpha.max() or 1.0
        # Any number of points can be free, but their rows span at most `width` directions.
        # Changing the alphas only along those keeps the system small and not singular.
        left, singular_values, _ = np.linalg.svd(free_rows, full_matrices=False)
        basis = left[:, singular_values > 1e-13 * singular_values.max(initial=0)]
        diagonal = np.concatenate([self.penalty.curvature() / scale, np.zeros(basis.shape[1])])
        system = np.diag(diagonal)
        system[0, 0] = not len(free_rows)  # with no free point to fix b, it stays
        system[width:, :width] = basis.T.dot(free_rows)
        system[:width, width:] = -system[width:, :width].T
        for _ in range(2):  # the second pass removes the first one's rounding error
            errors = self.residual(Iterate(u, alpha)) / scale, (1 - free_rows.dot(u)).dot(basis)
            change = np.linalg.solve(system, np.concatenate(errors))
            u = u + change[:width]
            alpha[free] += scale * basis.dot(change[width:])
        return Iterate(u, alpha)
