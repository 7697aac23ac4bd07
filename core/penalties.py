"""What the weights pay for their size, with the derivatives directly beneath."""

from dataclasses import dataclass

import numpy as np

from .arrays import Array


def on_weights(size: int, count: int = 1) -> Array:
    """1 for each w and 0 for b, which is never penalised, in `count` thetas [b, w...] in a row."""
    return np.sign(np.arange(size * count, dtype=float) % size)


@dataclass(frozen=True, eq=False)
class L2Penalty:
    strength: Array  # one λ for each entry of theta

    def value(self, theta: Array) -> Array:
        """(λ / 2) |w|², for one theta or for each row of a stack of them."""
        return (theta * theta).dot(self.strength) / 2

    def gradient(self, theta: Array) -> Array:
        """λ (0, w)."""
        return self.strength * theta

    def curvature(self) -> Array:
        """The diagonal of the Hessian, λ (0, 1, 1, ...)."""
        return self.strength


@dataclass(frozen=True, eq=False)
class L1Penalty:
    """It has a kink at 0, and so no gradient there. That is what holds weights at exactly 0."""

    strength: Array  # one λ₁ for each entry of theta

    def value(self, theta: Array) -> Array:
        """λ₁ Σ |w|, for one theta or for each row of a stack of them."""
        return np.abs(theta).dot(self.strength)

    def shrink(self, theta: Array, rate: float) -> Array:
        """The proximal step, or soft threshold: each w moves η λ₁ towards 0, and stops there."""
        return theta - np.clip(theta, -rate * self.strength, rate * self.strength)

    def net_slope(self, theta: Array, gradient: Array) -> Array:
        """What is left of the likelihood's gradient against this penalty. It is 0 at the optimum:
        g = λ₁ sign(w) where w is not 0, and |g| ≤ λ₁ where it is."""
        return np.where(theta, gradient - self.strength * np.sign(theta), self.shrink(gradient, 1))
