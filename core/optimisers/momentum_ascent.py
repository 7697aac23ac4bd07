"""Polyak's heavy ball:  θ ← θ + η g + β v,  where v is the last move."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, require_positive
from ..problem import Problem
from ..settings import Range
from .base import RATE, STEPS, Ascent, Step
from .rates import backtrack, first_rate

MOMENTUM = Range(
    "momentum", "Momentum β", "The share of the last move that carries on.", 0.9, 0, 0.99
)


@dataclass(frozen=True)
class MomentumAscent(Ascent):
    momentum: float = 0.9
    key = "momentum"
    label = "Momentum"
    settings = (RATE, STEPS, MOMENTUM)
    tolerance = 0.05

    def __post_init__(self) -> None:
        super().__post_init__()
        require_positive("momentum", self.momentum, zero=True)
        if self.momentum >= 1:
            raise ValueError(f"momentum must be below 1, not {self.momentum!r}.")

    def iterate(self, problem: Problem, theta: Array, steps: int) -> Iterator[Step]:
        likelihood = problem.objective
        rate, move = first_rate(likelihood), np.zeros_like(theta)
        while True:
            gradient = likelihood.gradient(theta)
            rate = self.rate or backtrack(likelihood, theta, gradient, rate)
            move = rate * gradient + self.momentum * move
            theta = theta + move
            yield Step(theta, rate, self.momentum)
