"""The automatic rates. Each chooses only the number η, never the direction."""

import math

import numpy as np

from ..arrays import Array
from ..objective import Objective
from ..penalties import L1Penalty

GROWTH = 1.15  # a rate starts small, so that the first moves can be watched, and grows by this


def mean_square(objective: Objective) -> float:
    """The weighted mean of |(1, φ)|². A step moves scores in proportion to it."""
    squares = np.einsum("ij,ij->i", objective.phi, objective.phi)
    return float(squares.dot(objective.weights) / objective.weights.sum())


def first_rate(objective: Objective) -> float:
    """A rate at which the first step moves a typical score by a few hundredths."""
    return 0.06 / (float(objective.weights.sum()) * mean_square(objective))


def backtrack(objective: Objective, theta: Array, direction: Array, last_rate: float) -> float:
    """Try a larger rate than last time, and halve it while the step would pass the top."""
    rate = min(GROWTH * last_rate, 1e100)
    while not objective.gradient(theta + rate * direction).dot(direction) >= 0 and rate > 1e-200:
        rate /= 2
    return rate


def backtrack_proximal(
    objective: Objective, l1: L1Penalty, theta: Array, gradient: Array, last_rate: float
) -> float:
    """The same for a step that ends by shrinking. Where it ends, the penalty's slope is the
    amount shrunk over η, and the likelihood's slope along the move must still outweigh that."""
    rate = min(GROWTH * last_rate, 1e100)
    while rate > 1e-200:
        ahead = theta + rate * gradient
        shrunk = l1.shrink(ahead, rate)
        if (objective.gradient(shrunk) - (ahead - shrunk) / rate).dot(shrunk - theta) >= 0:
            break
        rate /= 2
    return rate


class StepLength:
    """The rate for a subgradient, which does not shrink near the optimum as a gradient does.

    So choose the length of the step, and set η = length / |g|. The length grows while recent steps
    agree in direction, and shrinks while they cancel out, as they do around the optimum.
    """

    MEMORY = 50  # steps in the running mean of the direction

    def __init__(self, objective: Objective) -> None:
        root_mean_square = math.sqrt(mean_square(objective))
        self._length = 0.03 / root_mean_square  # moves a typical score by about 0.03
        self._rounding = 1e-15 * objective.weights.sum() * root_mean_square  # in a subgradient
        self._heading, self._count = np.zeros(objective.phi.shape[1]), 0

    def rate(self, subgradient: Array) -> float:
        size = math.sqrt(subgradient.dot(subgradient))
        if size <= self._rounding:
            return 0.0
        self._count += 1
        self._heading += (subgradient / size - self._heading) / min(self._count, self.MEMORY)
        agreement = math.sqrt(self._heading.dot(self._heading))  # 1 if all point the same way
        if agreement > 0.9:  # nearly a straight line
            self._length *= GROWTH
        elif agreement < 0.9 / self.MEMORY:  # less than one step is left uncancelled
            self._length *= 0.99
        return self._length / size
