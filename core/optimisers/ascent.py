"""Ways to climb the logistic likelihood."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import ClassVar

import numpy as np

from .. import space
from ..arrays import Array, require_positive, require_whole
from ..linalg import newton_work
from ..models import Logistic, miss
from ..problem import Problem
from ..settings import Range, Setting
from ..work import CALL
from .base import GROWTH, RATE, SHUFFLE, STEPS, Lines, Optimiser, Step, batches, fading
from .surface import Surface
from .working import SHOWN, gradient_formula, product, update

BATCH = Range(
    "batch", "Batch size", "How many points each step looks at.", 8, 1, 256, log=True, whole=True
)
MOMENTUM = Range(
    "momentum", "Momentum β", "The share of the last move that carries on.", 0.9, 0, 0.99
)
FIRST_RATE = 0.02  # of a full step: small, so that the first moves can be watched
REWHITEN_EVERY = 60  # steps


def is_spent(surface: Surface, pull: float) -> bool:
    """Every point is classed with near certainty, and no penalty holds the weights back."""
    return pull < 1e-4 and not surface.ridge.any()


def is_level(surface: Surface, u: Array, gradient: Array) -> bool:
    """The points' pulls all but cancel, or no point pulls any more."""
    pull = surface.misses(u).sum()
    if gradient.dot(gradient) > (1e-4 * pull) ** 2:
        return is_spent(surface, pull)
    # A gentle slope may still be a long one. Ask the curvature, where that is cheap.
    return len(u) > 30 or gradient.dot(surface.against_curvature(u, gradient)) <= 1e-5 * pull


def search(surface: Surface, u: Array, direction: Array, rate: float) -> float:
    """Try a larger rate than last time, and halve it while the step would pass the crest."""
    rate = min(GROWTH * rate, 1e12)
    while surface.gradient(u + rate * direction).dot(direction) < 0 and rate > 1e-12:
        rate /= 2
    return rate


@dataclass(frozen=True)
class Ascent(Optimiser):
    rate: float | None = None
    steps: int | None = None
    model = Logistic
    settings: ClassVar[tuple[Setting, ...]] = (RATE, STEPS)

    def work(self, surface: Surface) -> float:
        return super().work(surface) * (1 if self.rate else 3)

    def working(self, surface: Surface, u: Array, move: Array, step: Step) -> Lines:
        formula = self.caption(step), gradient_formula(surface, step)
        return update(surface, u, move, step, [formula])

    def caption(self, step: Step) -> str:
        return "The gradient"


@dataclass(frozen=True)
class GradientAscent(Ascent):
    key = "gradient"
    label = "Gradient ascent"

    def walk(self, surface: Surface, u: Array, steps: int) -> Iterator[Step]:
        return self.plain(surface, u, self.rate) if self.rate else self.accelerated(surface, u)

    def plain(self, surface: Surface, theta: Array, rate: float) -> Iterator[Step]:
        while True:
            gradient = surface.gradient(theta)
            theta = theta + rate * gradient
            yield Step(theta, rate, gradient)

    def accelerated(self, surface: Surface, u: Array) -> Iterator[Step]:
        """Nesterov's method: coast on, then step uphill from there."""
        rate, move, streak, M = FIRST_RATE / surface.n, np.zeros_like(u), 0, None
        for t in count(1):
            if t % REWHITEN_EVERY == 0:
                # A long climb means a narrow ridge. Whiten again, for the points still in doubt.
                rate, streak, M = FIRST_RATE, 0, surface.against_curvature(u, np.eye(len(u)))
            momentum = streak / (streak + 3)
            ahead = u + momentum * move
            gradient = surface.gradient(ahead)
            direction = gradient if M is None else M.dot(gradient)
            rate = search(surface, ahead, direction, rate)
            move = momentum * move + rate * direction
            u = u + move
            streak = streak + 1 if gradient.dot(move) > 0 else 0  # stop coasting downhill
            level = t % 4 == 0 and is_level(surface, u, gradient)
            notes = () if M is None else (gradient, M if len(M) <= SHOWN else None)
            yield Step(u, rate, direction, momentum, settled=level, notes=notes)

    def work(self, surface: Surface) -> float:
        rewhitening = 0 if self.rate else 2 * newton_work(surface.rows) / REWHITEN_EVERY
        return super().work(surface) + rewhitening

    def working(self, surface: Surface, u: Array, move: Array, step: Step) -> Lines:
        if not step.notes:
            return super().working(surface, u, move, step)
        gradient, M = step.notes
        lines = [
            (self.caption(step), gradient_formula(surface, step)),
            ("M lengthens the step where the likelihood is flat", product("M", M, gradient)),
        ]
        return update(surface, u, move, step, lines, direction="Mg")

    def caption(self, step: Step) -> str:
        return "The gradient, looking ahead by βv" if step.momentum else "The gradient"


@dataclass(frozen=True)
class CoordinateAscent(Ascent):
    """One step is a sweep through b, w₁, w₂, ..., each seeing the ones before it updated."""

    key = "coordinate"
    label = "Coordinate ascent"

    def walk(self, surface: Surface, u: Array, steps: int) -> Iterator[Step]:
        rate, squares = self.rate or 0.1 / surface.n, surface.rows**2
        while True:
            u, slopes, margins = u.copy(), -surface.ridge * u, surface.rows @ u
            for j, column in enumerate(surface.rows.T):
                slopes[j] = slope = miss(margins).dot(column) + slopes[j]
                u[j] += rate * slope
                margins += rate * slope * column
            yield Step(u, rate, slopes, settled=not self.rate and is_level(surface, u, slopes))
            if not self.rate:
                sharpest_bend = (miss(margins) @ squares + surface.ridge).max() + 1e-12
                rate = min(GROWTH * rate, 1.5 / sharpest_bend)

    def work(self, surface: Surface) -> float:
        return super().work(surface) + len(surface.ridge) * (15 * surface.n + 12 * CALL)

    def caption(self, step: Step) -> str:
        return "One entry at a time, with h recomputed after each"


@dataclass(frozen=True)
class StochasticAscent(Ascent):
    shuffle: int = 0
    key = "stochastic"
    label = "Stochastic ascent"
    settings: ClassVar[tuple[Setting, ...]] = (RATE, STEPS, SHUFFLE)
    patience = 3000
    wobble = 0.5

    def walk(self, surface: Surface, u: Array, steps: int) -> Iterator[Step]:
        size = min(getattr(self, "batch", 1), surface.n)
        full_rate = 2 / size**0.5 / surface.mean_square
        for t, batch in enumerate(batches(surface.n, size, self.shuffle)):
            rate = self.rate or full_rate * fading(t, steps)
            gradient = surface.batch_gradient(u, batch)
            u = u + rate * gradient
            yield Step(u, rate, gradient, batch=batch)

    def work(self, surface: Surface) -> float:
        return 15 * CALL

    def caption(self, step: Step) -> str:
        return "The gradient, from this step's points alone"


@dataclass(frozen=True)
class MiniBatchAscent(StochasticAscent):
    batch: int = 8
    key = "minibatch"
    label = "Mini-batch ascent"
    settings = (RATE, STEPS, BATCH, SHUFFLE)
    patience = 1500

    def __post_init__(self) -> None:
        super().__post_init__()
        require_whole("batch", self.batch, 1)

    def work(self, surface: Surface) -> float:
        return super().work(surface) + 4 * min(self.batch, surface.n) * len(surface.ridge)


@dataclass(frozen=True)
class MomentumAscent(Ascent):
    """Polyak's heavy ball."""

    momentum: float = 0.9
    key = "momentum"
    label = "Momentum"
    settings = (RATE, STEPS, MOMENTUM)
    wobble = 0.05

    def __post_init__(self) -> None:
        super().__post_init__()
        require_positive("momentum", self.momentum, zero=True)
        if self.momentum >= 1:
            raise ValueError(f"momentum must be below 1, not {self.momentum!r}.")

    def walk(self, surface: Surface, u: Array, steps: int) -> Iterator[Step]:
        rate, move = FIRST_RATE / surface.n, np.zeros_like(u)
        while True:
            gradient = surface.gradient(u)
            rate = self.rate or search(surface, u, gradient, rate)
            move = self.momentum * move + rate * gradient
            u = u + move
            level = not self.rate and is_level(surface, u, surface.gradient(u))
            yield Step(u, rate, gradient, self.momentum, settled=level)


@dataclass(frozen=True)
class Newton(Optimiser):
    steps: int | None = None
    key = "newton"
    label = "Newton's method"
    model = Logistic
    settings = (STEPS,)
    patience = 60

    def space(self, problem: Problem) -> space.Space:
        # Newton's steps are the same in any coordinates, so change them only to spare rounding.
        if np.abs(problem.phi).max() < 1e3:
            return space.plain(problem.phi, problem.sign)
        return space.whitened(problem.phi, problem.sign)

    def walk(self, surface: Surface, u: Array, steps: int) -> Iterator[Step]:
        while True:
            gradient = surface.gradient(u)
            direction = surface.against_curvature(u, gradient)
            rate, height = 1.0, surface.likelihood(u)
            while not surface.likelihood(u + rate * direction) >= height and rate > 1e-30:
                rate /= 2
            u = u + rate * direction
            little_left = gradient.dot(direction) < 1e-8 * abs(height)
            spent = is_spent(surface, surface.misses(u).sum())
            yield Step(u, rate, direction, settled=little_left or spent)

    def work(self, surface: Surface) -> float:
        return newton_work(surface.rows) + 3 * super().work(surface)

    def working(self, surface: Surface, u: Array, move: Array, step: Step) -> Lines:
        inverse = surface.against_curvature(u, np.eye(len(u))) if len(u) <= SHOWN else None
        lines = [
            ("The gradient", gradient_formula(surface, step)),
            (
                "H is the curvature; η halves from 1 until the step gains",
                product("H^{-1}", inverse, surface.gradient(u)),
            ),
        ]
        return update(surface, u, move, step, lines, direction="H^{-1} g")


ASCENTS = (
    GradientAscent,
    CoordinateAscent,
    StochasticAscent,
    MiniBatchAscent,
    MomentumAscent,
    Newton,
)
