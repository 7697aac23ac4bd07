"""The exact SVM for explicit features. A step solves a system of the size of theta."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Mask
from ..linalg import newton_system, newton_work
from ..space import Space
from ..work import Budget
from .failure import NoOptimum
from .svm import Guess, best_intercept, minimise_hinge


def solve_by_features(space: Space, C: float) -> Guess:
    # A hard margin is a soft one at a C so large that no alpha reaches it.
    price = C if np.inf > C else 1e11 * max(space.ridge.max(), 1e-100)
    form = FeatureForm(space.rows, space.ridge)
    u, alpha = minimise_hinge(form, price, Budget(6e9, usual=25 * newton_work(space.rows)))
    if price < C and alpha.max() > price / 2:
        raise NoOptimum("inseparable")
    u[0] = 0.0
    pulls_cancel = np.abs(alpha @ space.rows).max() < 1e-9 * alpha.sum()
    if pulls_cancel and np.abs(space.rows @ u).max() < 1e-8:
        u[:] = 0.0
    u[0] = best_intercept(space.sign, space.rows @ u)
    return Guess(u, alpha)


@dataclass(frozen=True, eq=False)
class FeatureForm:
    rows: Array
    ridge: Array

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.ridge)

    def work(self, count: int) -> float:
        return newton_work(self.rows[:count])

    def margins(self, guess: Guess) -> Array:
        return self.rows @ guess.u

    def rounding(self, guess: Guess) -> float:
        return min(1e-14 * np.abs(guess.u).max(), 1e-5)

    def penalty(self, guess: Guess, margins: Array) -> float:
        return self.ridge.dot(guess.u**2) / 2

    def imbalance(self, guess: Guess) -> Array:
        return guess.alpha @ self.rows - self.ridge * guess.u

    def newton(self, guess: Guess, weights: Array) -> Callable[[Array], Guess]:
        solve, imbalance = newton_system(self.rows, weights, self.ridge), self.imbalance(guess)

        def changes(target: Array) -> Guess:
            step = solve(imbalance + (weights * target) @ self.rows)
            return Guess(step, weights * (target - self.rows @ step))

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
