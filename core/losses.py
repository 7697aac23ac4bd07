"""What one point pays for its score f, with the derivatives in f directly beneath.

A label is y = 0 or 1, and its sign is s = 2y - 1. Both losses depend only on the margin s f.
"""

from abc import ABC, abstractmethod

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array

Sign = Array | float


def sigmoid(score: ArrayLike) -> Array:
    """h = 1 / (1 + exp(-f)). The cap keeps exp from overflowing."""
    return np.reciprocal(1.0 + np.exp(np.minimum(np.negative(score), 700.0)))


class Loss(ABC):
    """Each method takes scores and signs of one shape, and gives a number for each point."""

    @abstractmethod
    def value(self, score: Array, sign: Sign = 1.0) -> Array: ...

    @abstractmethod
    def derivative(self, score: Array, sign: Sign = 1.0) -> Array: ...

    @abstractmethod
    def curvature(self, score: Array) -> Array: ...


class LogLoss(Loss):
    def value(self, score: Array, sign: Sign = 1.0) -> Array:
        """-[y log h + (1 - y) log(1 - h)] = log(1 + exp(-s f)), arranged not to overflow."""
        return np.maximum(-sign * score, 0.0) + np.log1p(np.exp(-np.abs(score)))

    def derivative(self, score: Array, sign: Sign = 1.0) -> Array:
        """h - y. Written as -s sigmoid(-s f), it keeps its digits where h is close to y."""
        opposite = -sign
        return opposite * sigmoid(opposite * score)

    def curvature(self, score: Array) -> Array:
        """h (1 - h)."""
        smaller = sigmoid(-np.abs(score))
        return smaller * (1 - smaller)


class HingeLoss(Loss):
    ROUNDING = 1e-11  # a slack this small is rounding in a margin of exactly 1

    def value(self, score: Array, sign: Sign = 1.0) -> Array:
        """max(0, 1 - s f)."""
        slack = 1.0 - sign * score
        return np.where(slack > self.ROUNDING, slack, 0.0)

    def derivative(self, score: Array, sign: Sign = 1.0) -> Array:
        """-s inside the margin, where s f < 1, and 0 elsewhere. At the kink, 0 is a subgradient."""
        return (sign * score < 1.0) * -sign

    def curvature(self, score: Array) -> Array:
        """0 on both sides of the kink."""
        return np.zeros_like(score)
