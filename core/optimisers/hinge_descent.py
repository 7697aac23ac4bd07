"""Hinge descent:  θ ← θ - η g,  where g = (0, w) - C Σ s (1, φ), over the points with s f < 1."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..arrays import Array
from ..problem import Problem
from .base import Descent, Step
from .rates import StepLength


@dataclass(frozen=True)
class HingeDescent(Descent):
    key = "hinge"
    label = "Hinge descent"
    tolerance = 0.05

    def iterate(self, problem: Problem, theta: Array, steps: int) -> Iterator[Step]:
        objective = problem.objective
        automatic = StepLength(objective)
        while True:
            subgradient = objective.gradient(theta)
            rate = self.rate or automatic.rate(subgradient)
            theta = theta - rate * subgradient
            yield Step(theta, rate)

    def has_converged(self, problem: Problem, taken: Sequence[Step]) -> bool:
        """The steps have become too short to matter."""
        if len(taken) % 10:
            return False
        theta, move = taken[-1].theta, taken[-1].theta - taken[-2].theta
        return move.dot(move) <= 1e-10 * theta.dot(theta)
