"""Gradient ascent:  θ ← θ + η g,  where g = Σ (y - h) (1, φ) - λ (0, w)."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..arrays import Array
from ..problem import Problem
from .base import Ascent, Step
from .rates import backtrack, first_rate


@dataclass(frozen=True)
class GradientAscent(Ascent):
    key = "gradient"
    label = "Gradient ascent"

    def iterate(self, problem: Problem, theta: Array, steps: int) -> Iterator[Step]:
        likelihood = problem.objective
        rate = first_rate(likelihood)
        while True:
            gradient = likelihood.gradient(theta)
            rate = self.rate or backtrack(likelihood, theta, gradient, rate)  # None is automatic
            theta = theta + rate * gradient
            yield Step(theta, rate)
