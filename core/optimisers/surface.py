"""The objective as an optimiser sees it, with its derivatives."""

import math

import numpy as np

from ..arrays import Array, Indices
from ..linalg import newton_system
from ..models import EXP_CAP, Logistic, miss
from ..problem import Problem
from ..space import Space


class Surface:
    """In the coordinates u of a space, where the margins are rows @ u."""

    def __init__(self, problem: Problem, where: Space) -> None:
        self.space = where
        self.rows = where.rows
        self.ridge = problem.l2 * where.ridge
        self.C = problem.C
        self.n = len(where.rows)
        self._ridge_each = self.ridge * (1 / self.n)

    @property
    def mean_square(self) -> float:
        """The mean of |[1, phi]|² over the points."""
        return float(np.mean(np.sum(self.rows**2, axis=1)))

    def likelihood(self, u: Array) -> float:
        return -Logistic.loss(self.rows @ u).sum() - self.ridge @ u**2 / 2

    def misses(self, u: Array) -> Array:
        return miss(self.rows.dot(u))

    def gradient(self, u: Array) -> Array:
        """Of the likelihood: sum (y - h) [1, phi] - l2 w."""
        return self.misses(u).dot(self.rows) - self.ridge * u

    def batch_gradient(self, u: Array, batch: Indices) -> Array:
        """The same sum over a few points, with their share of the penalty."""
        if len(batch) == 1:  # plain numbers are several times faster than arrays of one
            row = self.rows[batch[0]]
            return 1 / (1 + math.exp(min(row.dot(u), EXP_CAP))) * row - self._ridge_each * u
        rows = self.rows[batch]
        return miss(rows.dot(u)).dot(rows) - self.ridge * (len(batch) / self.n) * u

    def against_curvature(self, u: Array, target: Array) -> Array:
        """H⁻¹ target, where H = sum h (1 - h) [1, phi] [1, phi]ᵀ + l2 is minus the Hessian."""
        misses = self.misses(u)
        bend = np.maximum(misses * (1 - misses), 1e-12 * misses)  # a floor, for hopeless starts
        return newton_system(self.rows, bend, self.ridge)(target)

    def hinge(self, u: Array) -> tuple[float, Array]:
        """The SVM's objective and its subgradient, w - C sum s [1, phi] over margins below 1."""
        shortfall, w = 1.0 - self.rows.dot(u), self.ridge * u
        inside = (shortfall > 0.0).astype(float)
        return w.dot(u) / 2 + self.C * inside.dot(shortfall), w - self.C * inside.dot(self.rows)

    def point_subgradient(self, u: Array, point: int) -> Array:
        """One point's term of that subgradient, with its share of the penalty."""
        row, share = self.rows[point], self._ridge_each * u
        return share - self.C * row if row.dot(u) < 1 else share
