"""Ways to descend the SVM's objective along its subgradient."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ..arrays import Array
from ..models import SVM
from ..settings import Setting
from ..work import CALL
from .base import RATE, SHUFFLE, STEPS, Lines, Optimiser, Step, Surface, batches
from .working import SHOWN, gradient_formula, product, update


@dataclass(frozen=True)
class Descent(Optimiser):
    rate: float | None = None
    steps: int | None = None
    model = SVM
    settings: ClassVar[tuple[Setting, ...]] = (RATE, STEPS)

    def working(self, surface: Surface, u: Array, move: Array, step: Step) -> Lines:
        formula = "The subgradient", gradient_formula(surface, step, hinge=True)
        return update(surface, u, move, step, [formula], sign="-")


@dataclass(frozen=True)
class HingeDescent(Descent):
    key = "hinge"
    label = "Hinge descent"
    patience = 3000
    wobble = 0.05

    def walk(self, surface: Surface, u: Array, steps: int) -> Iterator[Step]:
        if self.rate:
            return self.plain(surface, u, self.rate)
        return self.adaptive(surface, u)

    def plain(self, surface: Surface, theta: Array, rate: float) -> Iterator[Step]:
        while True:
            subgradient = surface.subgradient(theta)
            theta = theta - rate * subgradient
            yield Step(theta, rate, subgradient)

    def adaptive(self, surface: Surface, u: Array) -> Iterator[Step]:
        """Shor's r-algorithm. Plain steps zigzag across the creases of the hinge. So whenever
        the subgradient turns back, shorten all later steps across that crease, but not along it.
        """
        B, length = np.eye(len(u)), 0.02  # the steps are rescaled by M = B Bᵀ
        previous, cost_before, calm = None, math.inf, 0
        while True:
            subgradient, cost = surface.subgradient(u), surface.hinge_objective(u)
            slope = subgradient.dot(B)
            if previous is None or slope.dot(previous) > 0:
                length *= 1.15
            else:
                across = unit(slope - previous)
                B -= np.dot(0.5 * B.dot(across)[:, None], across[None])
                slope -= 0.5 * slope.dot(across) * across
                length *= 0.9 if cost > cost_before else 1.0
            previous, cost_before, steepness = slope, cost, math.sqrt(slope.dot(slope))

            promised = length * steepness / cost  # the share of the cost that the step should save
            # When one mistake would outweigh the whole cost, progress comes in smaller bites.
            trifle = min(max(1e-5 * cost / surface.C, 1e-6), 1e-4)
            calm = calm + 1 if promised < trifle else 0
            rate, direction = length / steepness if promised > 1e-15 else 0.0, B.dot(slope)
            u = u - rate * direction
            notes = subgradient, B.dot(B.T) if len(B) <= SHOWN else None
            yield Step(u, rate, direction, settled=calm >= 12, notes=notes)

    def work(self, surface: Surface) -> float:
        adapting = surface.rows.size + 6 * len(surface.ridge) ** 2 + 15 * CALL
        return super().work(surface) + (0 if self.rate else adapting)

    def working(self, surface: Surface, u: Array, move: Array, step: Step) -> Lines:
        if self.rate:
            return super().working(surface, u, move, step)
        subgradient, M = step.notes
        formula = "The subgradient", gradient_formula(surface, step, hinge=True)
        caption = "M shortens the step across the creases that it has crossed"
        rescaling = caption, product("M", M, subgradient)
        return update(surface, u, move, step, [formula, rescaling], sign="-", direction="Mg")


def unit(vector: Array) -> Array:
    return vector / (math.sqrt(vector.dot(vector)) or 1.0)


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
