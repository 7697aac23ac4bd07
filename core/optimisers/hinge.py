"""Ways to descend the SVM's objective along its subgradient."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..models import SVM
from ..work import CALL
from .base import RATE, SHUFFLE, STEPS, Lines, Optimiser, Step, Surface, batches
from .working import gradient_formula, update


@dataclass(frozen=True)
class Descent(Optimiser):
    rate: float | None = None
    steps: int | None = None
    model = SVM
    settings = (RATE, STEPS)

    def working(self, surface: Surface, u: Array, move: Array, step: Step) -> Lines:
        formula = "The subgradient", gradient_formula(surface, step, hinge=True)
        return update(surface, u, move, step, formula, sign="-")


@dataclass(frozen=True)
class HingeDescent(Descent):
    key = "hinge"
    label = "Hinge descent"
    patience = 400
    wobble = 0.05

    def walk(self, surface: Surface, u: Array, steps: int) -> Iterator[Step]:
        if self.rate:
            return self.plain(surface, u, self.rate)
        return self.normalised(surface, u, steps)

    def plain(self, surface: Surface, theta: Array, rate: float) -> Iterator[Step]:
        while True:
            subgradient = surface.subgradient(theta)
            theta = theta - rate * subgradient
            yield Step(theta, rate, subgradient)

    def normalised(self, surface: Surface, u: Array, steps: int) -> Iterator[Step]:
        move = np.zeros_like(u)
        for t in range(steps):
            subgradient = surface.subgradient(u)
            length = 0.04 * 1e-4 ** ((t / steps) ** 2) * (math.sqrt(u @ u) + 0.1)
            rate = length / (math.sqrt(subgradient @ subgradient) or 1.0)
            move = 0.9 * move - rate * subgradient
            u = u + move
            yield Step(u, rate, subgradient, 0.9)


@dataclass(frozen=True)
class StochasticHingeDescent(Descent):
    shuffle: int = 0
    key = "stochastic"
    label = "Stochastic hinge descent"
    settings = (RATE, STEPS, SHUFFLE)
    patience = 3000
    wobble = 0.5

    def walk(self, surface: Surface, u: Array, steps: int) -> Iterator[Step]:
        first_rate = 1 / (surface.C * np.mean(np.sum(surface.rows**2, axis=1)))
        for t, batch in enumerate(batches(surface.n, 1, self.shuffle)):
            # The noise dies away only if the rate does.
            rate = self.rate or first_rate * min(1, (t + 1) / 30) * (1 - t / steps) ** 2
            subgradient = surface.subgradient(u, batch)
            u = u - rate * subgradient
            yield Step(u, rate, subgradient, batch=batch)

    def work(self, surface: Surface) -> float:
        return 15 * CALL


DESCENTS = (HingeDescent, StochasticHingeDescent)
