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
from .base import GROWTH, RATE, SHUFFLE, STEPS, Lines, Optimiser, Step, batches, fading
from .surface import Surface
from .working import SHOWN, gradient_formula, product, update

FIRST_LENGTH = 0.02  # small, so that the first moves can be watched
CALM_STEPS = 12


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
    patience = 8000
    wobble = 0.05

    def walk(self, surface: Surface, u: Array, steps: int) -> Iterator[Step]:
        if self.rate:
            return self.plain(surface, u, self.rate)
        return self.adaptive(surface, u)

    def plain(self, surface: Surface, theta: Array, rate: float) -> Iterator[Step]:
        while True:
            _, subgradient = surface.hinge(theta)
            theta = theta - rate * subgradient
            yield Step(theta, rate, subgradient)

    def adaptive(self, surface: Surface, u: Array) -> Iterator[Step]:
        """Shor's r-algorithm. Plain steps zigzag across the creases of the hinge. So whenever
        the subgradient turns back, shorten all later steps across that crease, but not along it.
        """
        B, length = np.eye(len(u)), FIRST_LENGTH  # the steps are rescaled by M = B Bᵀ
        scratch, turned = np.empty_like(B), False  # a large new array each step would be slow
        finish, cost_before, previous = Finish(surface), math.inf, None
        cost, subgradient = surface.hinge(u)
        while True:
            slope = subgradient.dot(B)
            if previous is None or slope.dot(previous) > 0:
                length *= GROWTH
            else:
                across = unit(slope - previous)
                half = 0.5 * across
                B -= np.dot(B.dot(across)[:, None], half[None], out=scratch)
                slope -= slope.dot(across) * half
                turned = True
                length *= 0.9 if cost > cost_before else 1.0
            previous, cost_before, steepness = slope, cost, math.sqrt(slope.dot(slope))

            promised = length * steepness / cost  # the share of the cost that the step should save
            rate, direction = length / steepness if promised > 1e-15 else 0.0, B.dot(slope)
            notes = (subgradient, B.dot(B.T) if len(B) <= SHOWN else None) if turned else ()
            u = u - rate * direction
            cost, subgradient = surface.hinge(u)
            yield Step(u, rate, direction, settled=finish.reached(promised, cost), notes=notes)

    def work(self, surface: Surface) -> float:
        adapting = surface.rows.size + 6 * len(surface.ridge) ** 2 + 15 * CALL
        return super().work(surface) + (0 if self.rate else adapting)

    def working(self, surface: Surface, u: Array, move: Array, step: Step) -> Lines:
        if not step.notes:
            return super().working(surface, u, move, step)
        subgradient, M = step.notes
        formula = "The subgradient", gradient_formula(surface, step, hinge=True)
        caption = "M shortens the step in the directions where it has zigzagged"
        rescaling = caption, product("M", M, subgradient)
        return update(surface, u, move, step, [formula, rescaling], sign="-", direction="Mg")


class Finish:
    """Hinge descent ends when its steps have promised next to nothing for a while."""

    def __init__(self, surface: Surface) -> None:
        self.C, self.calm, self.lowest = surface.C, 0, math.inf
        # Powers of very different sizes make long, gentle valleys, where a lull is not the end.
        ridge, self.care = surface.ridge[1:], 1.0
        if surface.space.kind == "whitened" and len(ridge):
            self.care = max((ridge.min() / ridge.max()) ** 0.5, 1e-4)

    def reached(self, promised: float, cost: float) -> bool:
        # When one mistake would outweigh the whole cost, progress comes in smaller bites.
        trifle = self.care * min(max(1e-5 * cost / self.C, 1e-6), 1e-4)
        self.calm = self.calm + 1 if promised < trifle else 0
        self.lowest = min(self.lowest, cost)
        on_a_bounce = cost > self.lowest * (1 + 1e-4) and self.calm < 10 * CALM_STEPS
        return self.calm >= CALM_STEPS and not on_a_bounce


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
        full_rate = 1 / (surface.C * surface.mean_square)
        for t, batch in enumerate(batches(surface.n, 1, self.shuffle)):
            rate = self.rate or full_rate * fading(t, steps)
            subgradient = surface.point_subgradient(u, batch[0])
            u = u - rate * subgradient
            yield Step(u, rate, subgradient, batch=batch)

    def work(self, surface: Surface) -> float:
        return 15 * CALL


DESCENTS = (HingeDescent, StochasticHingeDescent)
