"""What every optimiser shares: the objective that it sees, the record of a step, the settings."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np

from .. import space
from ..arrays import Array, Indices, require_positive, require_whole
from ..features import UniversalKernel
from ..linalg import newton_system
from ..models import SVM, Logistic, Model, sigmoid
from ..problem import Problem
from ..settings import Beyond, Range, Setting
from ..work import CALL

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


class Surface:
    """The objective in an optimiser's coordinates, with its derivatives."""

    def __init__(self, problem: Problem, where: space.Space) -> None:
        self.space = where
        self.rows = where.rows
        self.ridge = problem.l2 * where.ridge
        self.C = problem.C
        self.n = len(where.rows)

    def likelihood(self, u: Array) -> float:
        return -Logistic.loss(self.rows @ u).sum() - self.ridge @ u**2 / 2

    def misses(self, u: Array) -> Array:
        """|y - h|: the probability that each point is given of being in the wrong class."""
        return sigmoid(self.rows @ -u)

    def gradient(self, u: Array, batch: Indices | None = None) -> Array:
        """Of the likelihood: sum (y - h) [1, phi] - l2 w. A batch gets its share of the penalty."""
        rows, ridge = self._part(batch)
        return sigmoid(rows.dot(-u)).dot(rows) - ridge * u

    def against_curvature(self, u: Array, target: Array) -> Array:
        """H⁻¹ target, where H = sum h (1 - h) [1, phi] [1, phi]ᵀ + l2 is minus the Hessian."""
        miss = self.misses(u)
        bend = np.maximum(miss * (1 - miss), 1e-12 * miss)  # a floor, for hopeless starts
        return newton_system(self.rows, bend, self.ridge)(target)

    def subgradient(self, u: Array, batch: Indices | None = None) -> Array:
        """Of the SVM's objective: w - C sum s [1, phi], over the points with a margin below 1."""
        rows, ridge = self._part(batch)
        return ridge * u - self.C * (rows.dot(u) < 1).astype(float).dot(rows)

    def hinge_objective(self, u: Array) -> float:
        return self.ridge.dot(u * u) / 2 + self.C * SVM.loss(self.rows.dot(u)).sum()

    def _part(self, batch: Indices | None) -> tuple[Array, Array]:
        if batch is None:
            return self.rows, self.ridge
        return self.rows[batch], self.ridge * (len(batch) / self.n)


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
        mild = linear or isinstance(problem.model.features, UniversalKernel)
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


def batches(n: int, size: int, seed: int) -> Iterator[Indices]:
    """Every point once in a shuffled order, again and again."""
    random = np.random.RandomState(seed)
    while True:
        order = random.permutation(n)
        for start in range(0, n, size):
            yield order[start : start + size]
