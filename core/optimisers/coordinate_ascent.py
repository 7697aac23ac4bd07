"""Coordinate ascent:  θⱼ ← θⱼ + η gⱼ  for each j in turn, with h recomputed after each."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..problem import Problem
from .base import Ascent, Step
from .rates import GROWTH, first_rate

MOST_UPDATES = 100_000  # of single entries, in an automatic run


@dataclass(frozen=True)
class CoordinateAscent(Ascent):
    key = "coordinate"
    label = "Coordinate ascent"
    rule = "coordinate"
    handles_softmax = False

    def iterate(self, problem: Problem, theta: Array, steps: int) -> Iterator[Step]:
        likelihood, phi = problem.objective, problem.phi
        l2, squares = likelihood.penalty.strength, phi**2
        rate = self.rate or 5 * first_rate(likelihood)
        while True:
            theta, scores = theta.copy(), phi @ theta
            if not self.rate:  # |y - h| is at least h (1 - h), so this bounds each curvature
                curvature = np.abs(likelihood.residuals(scores)) @ squares + l2
                rate = min(GROWTH * rate, 1.5 / (curvature.max() + 1e-12))
            for j, feature in enumerate(phi.T):
                slope = likelihood.residuals(scores).dot(feature) - l2[j] * theta[j]
                theta[j] += rate * slope
                scores += rate * slope * feature
            yield Step(theta, rate)

    def planned_steps(self, problem: Problem) -> int:
        steps = super().planned_steps(problem)
        return steps if self.fixed_steps else min(steps, MOST_UPDATES // problem.phi.shape[1])
