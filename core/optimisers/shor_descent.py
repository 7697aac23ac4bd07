"""Shor's r-algorithm:  θ ← θ - η M g,  with M = B Bᵀ.

Plain steps zigzag across the kinks of the hinge. So whenever the subgradient turns back, B is
changed to shorten all later steps across that kink, but not along it.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..models import SVM
from ..problem import Problem
from .base import Optimiser, Step
from .coordinates import LARGEST_PRINTED, precondition, printable
from .rates import GROWTH

FIRST_LENGTH = 0.02
CALM_STEPS = 12
MOST_UPDATES = 1e9  # entries of B, over an automatic run


@dataclass(frozen=True)
class ShorDescent(Optimiser):
    steps: int | None = None
    key = "shor"
    label = "Shor's r-algorithm"
    model = SVM
    rule = "shor"
    max_steps = 8000

    def iterate(self, problem: Problem, theta: Array, steps: int) -> Iterator[Step]:
        coordinates = precondition(problem)
        objective, u = coordinates.transform(problem.objective), coordinates.position(theta)
        B, length = np.eye(len(u)), FIRST_LENGTH
        stopping = StoppingRule(problem, coordinates.ridge[1:])
        cost, cost_before, previous = float(objective.cost(u)), math.inf, None
        while True:
            slope = objective.gradient(u).dot(B)
            if previous is None or slope.dot(previous) > 0:
                length *= GROWTH
            else:
                across = slope - previous
                across /= math.sqrt(across.dot(across)) or 1.0
                B -= np.outer(B.dot(across), across / 2)
                slope -= slope.dot(across) * across / 2
                length *= 0.9 if cost > cost_before else 1.0
            steepness = math.sqrt(slope.dot(slope))
            predicted = length * steepness / cost  # the share of the cost that the step should save
            rate = length / steepness if predicted > 1e-15 else 0.0
            u = u - rate * B.dot(slope)
            previous, cost_before, cost = slope, cost, float(objective.cost(u))
            matrix = printable(coordinates, B.dot(B.T)) if len(u) <= LARGEST_PRINTED else None
            done = stopping.is_met(predicted, cost)
            yield Step(coordinates.theta(u), rate, matrix=matrix, converged=done)

    def planned_steps(self, problem: Problem) -> int:
        steps = super().planned_steps(problem)
        return (
            steps if self.fixed_steps else min(steps, int(MOST_UPDATES / len(problem.names) ** 2))
        )


class StoppingRule:
    """Stop when many steps in a row predict almost no gain, and the cost is at its lowest."""

    def __init__(self, problem: Problem, ridge: Array) -> None:
        self._C, self._calm, self._lowest = problem.C, 0, math.inf
        # Powers of very different sizes make long, gentle valleys, which need a stricter test.
        uneven = len(ridge) > len(problem.centre) and not problem.features.universal
        self._strictness = max((ridge.min() / ridge.max()) ** 0.5, 1e-4) if uneven else 1.0

    def is_met(self, predicted: float, cost: float) -> bool:
        # Where one mistake would outweigh the whole cost, gains come in smaller pieces.
        negligible = self._strictness * min(max(1e-5 * cost / self._C, 1e-6), 1e-4)
        self._calm = self._calm + 1 if predicted < negligible else 0
        self._lowest = min(self._lowest, cost)
        has_risen = cost > self._lowest * (1 + 1e-4) and self._calm < 10 * CALM_STEPS
        return self._calm >= CALM_STEPS and not has_risen
