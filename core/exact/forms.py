"""The SVM's linear algebra, written two ways. `svm.Form` says what each method does."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Indices, Mask
from ..linalg import newton_system, newton_work
from ..work import CALL, MATMUL
from .svm import Guess


@dataclass(frozen=True, eq=False)
class FeatureForm:
    """By features: a step solves a system of the size of theta."""

    rows: Array
    ridge: Array
    held: Array | float = 0.0  # sum(alpha row) over other points, whose alphas are held still

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.ridge)

    def part(self, chosen: Indices, alpha: Array, C: float) -> "FeatureForm":
        """The problem for the chosen points. Each other alpha, which is 0 or C, is held still."""
        full = alpha == C
        full[chosen] = False
        held = self.held + C * full.dot(self.rows)  # counting first keeps sum(alpha s) exact
        return FeatureForm(np.asfortranarray(self.rows[chosen]), self.ridge, held)

    def work(self, count: int) -> float:
        return newton_work(self.rows[:count])

    def margins(self, guess: Guess) -> Array:
        return self.rows.dot(guess.u)

    def rounding(self, guess: Guess) -> float:
        return min(1e-14 * np.abs(guess.u).max(), 1e-5)

    def penalty(self, guess: Guess, margins: Array) -> float:
        return self.ridge.dot(guess.u**2) / 2

    def imbalance(self, guess: Guess) -> Array:
        return guess.alpha.dot(self.rows) + self.held - self.ridge * guess.u

    def newton(self, guess: Guess, weights: Array) -> Callable[[Array], Guess]:
        solve, imbalance = newton_system(self.rows, weights, self.ridge), self.imbalance(guess)

        def changes(target: Array) -> Guess:
            step = solve(imbalance + (weights * target).dot(self.rows))
            return Guess(step, weights * (target - self.rows.dot(step)))

        return changes

    def pin(self, guess: Guess, free: Mask) -> Guess:
        u, alpha = guess.u, guess.alpha.copy()
        edge, width, scale = self.rows[free], len(u), alpha.max() or 1.0
        # Any number of points can share the margin, but their rows span few directions.
        left, sizes, _ = np.linalg.svd(edge, full_matrices=False)
        spread = left[:, sizes > 1e-13 * sizes.max(initial=0)]
        system = np.diag(np.concatenate([self.ridge / scale, np.zeros(spread.shape[1])]))
        system[0, 0] = not len(edge)  # with no point to fix b, it stays
        system[width:, :width] = spread.T @ edge
        system[:width, width:] = -system[width:, :width].T
        for _ in range(2):  # the second pass removes what rounding left
            errors = [self.imbalance(Guess(u, alpha)) / scale, (1 - edge @ u) @ spread]
            change = np.linalg.solve(system, np.concatenate(errors))
            u = u + change[:width]
            alpha[free] += scale * spread @ change[width:]
        return Guess(u, alpha)


@dataclass(frozen=True, eq=False)
class KernelForm:
    """By a kernel: a step solves a system with one row a point."""

    gram: Array  # s_i s_j k(x_i, x_j)
    sign: Array
    offset: Array  # what the points held still add to each margin
    balance: float  # the sum(alpha s) that they leave to these points

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.sign), 1

    def work(self, count: int) -> float:
        return MATMUL * count**3 * 2 / 3 + 20 * count**2 + 60 * CALL

    def margins(self, guess: Guess) -> Array:
        return self.gram @ guess.alpha + self.offset + self.sign * guess.u

    def rounding(self, guess: Guess) -> float:
        return 2e-16 * guess.alpha.sum()

    def penalty(self, guess: Guess, margins: Array) -> float:
        return guess.alpha.sum() / 2  # what it comes to, if no point has slack

    def newton(self, guess: Guess, weights: Array) -> Callable[[Array], Guess]:
        return self._system(guess, self.gram, self.sign, 1 / weights)

    def pull(self, guess: Guess, free: Mask, damping: float) -> Guess:
        """Move the free points towards the margin; with no damping, onto it."""
        solve = self._system(guess, self.gram[free].compress(free, 1), self.sign[free], damping)
        step, change = solve(1 - self.margins(guess)[free])
        alpha = guess.alpha.copy()
        alpha[free] += change
        return Guess(guess.u + step, alpha)

    def pin(self, guess: Guess, free: Mask) -> Guess:
        return self.pull(guess, free, 0.0) if free.any() else guess

    def imbalance(self, guess: Guess) -> Array:
        return np.array([self.sign @ guess.alpha - self.balance])

    def _system(
        self, guess: Guess, gram: Array, sign: Array, give: Array | float
    ) -> Callable[[Array], Guess]:
        """Solves  (gram + give) Δalpha + s Δb = target,  while restoring the balance."""
        n = len(sign)
        matrix = np.empty((n + 1, n + 1))
        matrix[:n, :n], matrix[n, :n], matrix[:n, n], matrix[n, n] = gram, sign, sign, 0.0
        matrix.ravel()[: -1 : n + 2] += give + 2e-15 * n  # the nudge copes with repeated points
        owed = -self.imbalance(guess)

        def changes(target: Array) -> Guess:
            solution = np.linalg.solve(matrix.T, np.append(target, owed))
            return Guess(solution[n:], solution[:n])

        return changes
