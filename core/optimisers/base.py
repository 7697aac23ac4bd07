"""What every optimiser shares: its settings, its coordinates and the record of a step."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np

from .. import space
from ..arrays import Array, Indices, require_positive, require_whole
from ..features import Kernel
from ..models import Model
from ..problem import Problem
from ..settings import Beyond, Range, Setting
from ..work import CALL
from .surface import Surface

AUTO = Beyond("auto", "Automatic", None)
RATE = Range(
    "rate",
    "Rate η",
    "How far each step goes. Too small crawls; too large overshoots.",
    "auto",
    1e-5,
    10,
    log=True,
    beyond=AUTO,
)
STEPS = Range(
    "steps", "Steps", "How many steps to take.", "auto", 1, 20_000, True, True, beyond=AUTO
)
SHUFFLE = Range(
    "shuffle", "Shuffle", "Picks the order in which points are visited.", 0, 0, 9999, whole=True
)
FIXED_RATE_STEPS = 300
GROWTH = 1.15  # an automatic step grows by this much while all goes well
WARM_UP = 30  # steps

Lines = list[tuple[str, str]]


class Step(NamedTuple):
    """One update,  u ← u ± rate * direction + momentum * (the previous move),  and its result."""

    u: Array
    rate: float
    direction: Array
    momentum: float = 0.0
    batch: Indices | None = None  # the points that it looked at, if not all
    settled: bool = False  # by the optimiser's own test, more steps would change little
    notes: tuple[Any, ...] = ()  # any other numbers that its working shows


@dataclass(frozen=True)
class Optimiser(ABC):
    key: ClassVar[str]
    label: ClassVar[str]
    model: ClassVar[type[Model]]
    settings: ClassVar[tuple[Setting, ...]]
    patience: ClassVar[int] = 2000  # the most steps that it takes unless told how many
    wobble: ClassVar[float] = 0.0  # how far from the optimum a healthy run may bounce

    def __post_init__(self) -> None:
        if self.fixed_rate is not None:
            require_positive("rate", self.fixed_rate)
        if self.fixed_steps is not None:
            require_whole("steps", self.fixed_steps, 0)
        require_whole("shuffle", getattr(self, "shuffle", 0), 0, 2**32 - 1)

    @property
    def fixed_rate(self) -> float | None:
        return getattr(self, "rate", None)

    @property
    def fixed_steps(self) -> int | None:
        steps = getattr(self, "steps", None)
        return FIXED_RATE_STEPS if steps is None and self.fixed_rate else steps

    def space(self, problem: Problem) -> space.Space:
        """A fixed rate takes the data as given. The automatic step rounds the bowl first."""
        phi, sign = problem.phi, problem.sign
        if self.fixed_rate:
            return space.plain(phi, sign)
        # Powers of x are strongly correlated; other features need only their scales evened out.
        linear = phi.shape[1] - 1 == len(problem.centre)
        mild = linear or isinstance(problem.model.features, Kernel)
        rounded = (space.scaled if mild else space.whitened)(phi, sign)
        return rounded.tempered(10 * problem.l2 / (problem.C * len(sign)))

    def work(self, surface: Surface) -> float:
        """Roughly what one step costs."""
        return 2 * surface.rows.size + 20 * surface.n + 15 * CALL

    def plan(self, surface: Surface, affordable: int) -> int:
        """How many steps to take at most."""
        return min(self.patience, affordable) if self.fixed_steps is None else self.fixed_steps

    @abstractmethod
    def walk(self, surface: Surface, u: Array, steps: int) -> Iterator[Step]:
        """The generator of steps from u. The driver stops it."""

    @abstractmethod
    def working(self, surface: Surface, u: Array, move: Array, step: Step) -> Lines:
        """The arithmetic of the step that left u, where `move` is the step before it."""


def fading(t: int, steps: int) -> float:
    """The share of its full rate that a stochastic step takes. It warms up, and then falls to 0,
    because the noise dies away only if the rate does."""
    return min(1, (t + 1) / WARM_UP) * (1 - t / steps) ** 2


def batches(n: int, size: int, seed: int) -> Iterator[Indices]:
    """Every point once in a shuffled order, again and again."""
    random = np.random.RandomState(seed)
    while True:
        order = random.permutation(n)
        for start in range(0, n, size):
            yield order[start : start + size]
