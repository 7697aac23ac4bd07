"""What one point pays for its score f, with the derivatives in f directly beneath.

A label is y = 0 or 1, and its sign is s = 2y - 1. The log loss and the hinge loss depend only on
the margin s f. With more classes, a point has a score and a sign for each.
"""

from abc import ABC, abstractmethod

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array

Sign = Array | float


def sigmoid(score: ArrayLike) -> Array:
    """h = 1 / (1 + exp(-f)). The cap keeps exp from overflowing."""
    return np.reciprocal(1.0 + np.exp(np.minimum(np.negative(score), 700.0)))


def softmax(scores: Array) -> Array:
    """h_k = exp(f_k) / Σ exp(f), with a row a class. The shift keeps exp from overflowing."""
    powers = np.exp(scores - scores.max(axis=0))
    return powers / powers.sum(axis=0)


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


class SoftmaxLoss(Loss):
    """The log loss for K classes. Scores and signs are (K, n); s = +1 at a point's own class."""

    def value(self, score: Array, sign: Sign = 1.0) -> Array:
        """-log h_y = log(1 + Σ exp(f_k - f_y)) over the other classes, arranged not to overflow."""
        own = np.greater(sign, 0)
        leads = score - (score * own).sum(axis=-2, keepdims=True)
        top = leads.max(axis=-2)
        others = (np.exp(leads - top[..., None, :]) * ~own).sum(axis=-2)
        return top + np.log1p(others + np.expm1(-top))

    def derivative(self, score: Array, sign: Sign = 1.0) -> Array:
        """h_k - y_k. With 1 - h_y as the sum of the other h, it keeps its digits near h_y = 1."""
        own = np.greater(sign, 0)
        others = softmax(score) * ~own
        return others - own * others.sum(axis=0)

    def curvature(self, score: Array) -> Array:
        """(K, K, n): -h_j h_k, and on the diagonal h_k (1 - h_k), so that each row sums to 0."""
        h = softmax(score)
        matrix = -h[:, None] * h
        diagonal = np.einsum("kki->ki", matrix)
        diagonal[:] = 0.0
        diagonal -= matrix.sum(axis=0)
        return matrix
