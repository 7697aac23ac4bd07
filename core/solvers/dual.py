"""The kernel SVM in terms of its alphas alone:

    maximise  Σ α - ½ αᵀ Q α,    where Q_ij = s_i s_j k(x_i, x_j),  0 ≤ α ≤ C  and  Σ α s = 0

The margins are  Q α + s b.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Indices, Mask
from ..features import Kernel
from ..linalg import weighted_sum
from .banded import solve_bordered
from .kkt import Iterate


@dataclass(frozen=True, eq=False)
class Dual:
    """The whole problem. Q is too large to keep, so its parts are computed when needed."""

    x: Array  # (n, 1 or 2)
    sign: Array  # (n,)
    C: Array  # (n,): each point's bound
    kernel: Kernel

    def margins(self, alpha: Array, points: Indices | slice = slice(None)) -> Array:
        """Q α for these points: their margins without b."""
        support = np.flatnonzero(alpha)
        centres, heights = self.x[support], (alpha * self.sign)[support]
        return self.sign[points] * weighted_sum(self.kernel.gram, self.x[points], centres, heights)

    def is_feasible(self, alpha: Array) -> bool:
        in_bounds = alpha.min() >= 0 and (alpha <= self.C).all()
        return bool(in_bounds and abs(self.sign.dot(alpha)) <= 1e-8 * alpha.sum())

    def subproblem(self, chosen: Indices, alpha: Array, margins: Array) -> "KernelForm":
        """The problem for the chosen alphas with the rest fixed, given Q α at the chosen points."""
        x, s, own = self.x[chosen], self.sign[chosen], alpha[chosen]
        Q = self.kernel.gram(x, x) * s * s[:, None]
        balance = s.dot(own) - self.sign.dot(alpha)
        return KernelForm(Q, s, margins - Q.dot(own), balance, alpha.sum() - own.sum())


@dataclass(frozen=True, eq=False)
class KernelForm:
    """A `kkt.Form` for m of the points, where u is [b]. A step solves a system of size m + 1."""

    Q: Array  # (m, m)
    sign: Array  # (m,)
    offset: Array  # (m,): what the fixed alphas add to each margin
    balance: float  # the Σ α s over these points that cancels the fixed alphas' sum
    fixed_total: float  # Σ α over the fixed alphas

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.sign), 1

    def margins(self, at: Iterate) -> Array:
        return self.Q.dot(at.alpha) + self.offset + self.sign * at.u

    def rounding_error(self, at: Iterate) -> float:
        return 2e-16 * at.alpha.sum()

    def penalty_size(self, at: Iterate) -> float:
        return (at.alpha.sum() + self.fixed_total) / 2  # ½ |w|² at an optimum with no slack

    def residual(self, at: Iterate) -> Array:
        return np.array([self.sign.dot(at.alpha) - self.balance])

    def newton(self, at: Iterate, weights: Array) -> Callable[[Array], Iterate]:
        return self._system(at, self.Q, self.sign, 1 / weights)

    def solve_free(self, at: Iterate, free: Mask, damping: Array | float = 0.0) -> Iterate:
        """With damping, the free margins move only part of the way to 1."""
        if not free.any():
            return at
        solve = self._system(at, self.Q[free].compress(free, 1), self.sign[free], damping)
        step, change = solve(1 - self.margins(at)[free])
        alpha = at.alpha.copy()
        alpha[free] += change
        return Iterate(at.u + step, alpha)

    def _system(
        self, at: Iterate, Q: Array, sign: Array, diagonal: Array | float
    ) -> Callable[[Array], Iterate]:
        """Solves  (Q + diagonal) Δα + s Δb = target,  with  Σ s Δα = -residual."""
        # Coincident points make Q singular, so add about its rounding error to the diagonal.
        padded, residual = diagonal + 2e-15 * len(sign), self.residual(at)

        def changes(target: Array) -> Iterate:
            solution = solve_bordered(Q, sign, padded, np.concatenate([target, -residual]))
            return Iterate(solution[-1:], solution[:-1])

        return changes
