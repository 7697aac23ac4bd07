"""Stochastic hinge descent:  θ ← θ - η g,  where g comes from one point."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..arrays import Array
from ..problem import Problem
from .base import RATE, STEPS, Descent, Step
from .batches import SHUFFLE, batches, fading_rates, require_seed


@dataclass(frozen=True)
class StochasticHingeDescent(Descent):
    shuffle: int = 0
    key = "stochastic"
    label = "Stochastic hinge descent"
    settings = (RATE, STEPS, SHUFFLE)
    max_steps = 3000
    tolerance = 0.5
    stochastic = True

    def __post_init__(self) -> None:
        super().__post_init__()
        require_seed(self.shuffle)

    def iterate(self, problem: Problem, theta: Array, steps: int) -> Iterator[Step]:
        objective = problem.objective
        fading = fading_rates(objective, steps)
        for t, point in enumerate(batches(problem.weights, 1, self.shuffle)):
            subgradient = objective.batch(point).gradient(theta)
            rate = self.rate or fading[t]
            theta = theta - rate * subgradient
            yield Step(theta, rate, batch=point)
