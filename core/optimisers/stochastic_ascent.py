"""Stochastic gradient ascent:  θ ← θ + η g,  where g comes from one point, or a small batch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from ..arrays import Array, require_whole
from ..problem import Problem
from ..settings import Range, Setting
from .base import RATE, STEPS, Ascent, Step
from .batches import SHUFFLE, batches, fading_rates, require_seed

BATCH = Range(
    "batch", "Batch size", "How many points each step looks at.", 8, 1, 256, log=True, whole=True
)


@dataclass(frozen=True)
class StochasticAscent(Ascent):
    shuffle: int = 0
    key = "stochastic"
    label = "Stochastic ascent"
    settings: ClassVar[tuple[Setting, ...]] = (RATE, STEPS, SHUFFLE)
    max_steps = 3000
    tolerance = 0.5
    stochastic = True

    def __post_init__(self) -> None:
        super().__post_init__()
        require_seed(self.shuffle)

    @property
    def batch_size(self) -> int:
        return 1

    def iterate(self, problem: Problem, theta: Array, steps: int) -> Iterator[Step]:
        likelihood, n = problem.objective, len(problem.points)
        size, fading = min(self.batch_size, n), fading_rates(likelihood, steps)
        for t, batch in enumerate(batches(problem.weights, size, self.shuffle)):
            gradient = likelihood.batch(batch).gradient(theta)
            rate = self.rate or 2 * fading[t] / size**0.5
            theta = theta + rate * gradient
            yield Step(theta, rate, batch=batch)

    def has_converged(self, problem: Problem, taken: Sequence[Step]) -> bool:
        return False  # it runs until its rate has faded


@dataclass(frozen=True)
class MiniBatchAscent(StochasticAscent):
    batch: int = 8
    key = "minibatch"
    label = "Mini-batch ascent"
    settings = (RATE, STEPS, BATCH, SHUFFLE)
    max_steps = 1500

    def __post_init__(self) -> None:
        super().__post_init__()
        require_whole("batch", self.batch, 1)

    @property
    def batch_size(self) -> int:
        return self.batch
