"""One model in the picture: its problem, its exact optimum and its run, each found on first use."""

from dataclasses import dataclass
from hashlib import blake2b

import numpy as np

import core
from core.lazy import lazy

from ..aliases import Floats, Integers
from ..scene.parts import Method

BYTES_A_STEP = 500  # a step's record is small arrays and tuples, which outweigh a short theta


@dataclass(frozen=True)
class Plan:
    """All that decides a run, apart from the points."""

    model: core.Model
    optimiser: core.Optimiser
    standardise: bool
    start: tuple[float, ...]

    @classmethod
    def of(cls, model_key: str, method: Method) -> "Plan":
        model, optimiser = method.built_model(model_key), method.build(method.kinds(model_key)[2])
        return cls(model, optimiser, method.standardise, method.start)

    def key(self, x: Floats, y: Integers, weights: Floats) -> str:
        recipe = repr((self, x.shape)).encode()
        data = x.tobytes() + y.tobytes() + weights.tobytes()
        return blake2b(recipe + data, digest_size=12).hexdigest()


class Training:
    """A plan carried out on some points. The exact optimum does not wait for the run."""

    def __init__(self, plan: Plan, x: Floats, y: Integers, weights: Floats) -> None:
        self._plan = plan
        self.problem = core.pose(plan.model, x, y, plan.standardise, weights=weights)
        features = min(len(y), 1500) if plan.model.features.universal else len(self.problem.names)
        self.size = 16 * len(y) * (features + 4)  # in bytes, roughly
        self.best: core.Optimum | None = None
        self.no_optimum: core.NoOptimum | None = None
        try:
            self.best = self.problem.optimum()
        except core.NoOptimum as failure:
            self.no_optimum = core.NoOptimum(*failure.args)  # with no traceback

    @lazy
    def start(self) -> core.Fit:
        plan, size = self._plan, self.problem.phi.shape[1]
        # A kernel's features change with the points, so a start may no longer fit them.
        usable = len(plan.start) == size and not plan.optimiser.dual
        return self.problem.fit(plan.start if usable else np.zeros(size))

    @lazy
    def run(self) -> core.Run:
        run = core.optimise(self.problem, self._plan.optimiser, self.start.theta)
        self.size = 3 * (self.problem.phi.nbytes + run.thetas.nbytes) + BYTES_A_STEP * len(run)
        return run

    @property
    def problems(self) -> list[core.Problem]:
        """What the optimiser is given, each by itself."""
        return [self.problem]

    @property
    def parts(self) -> list["Training"]:
        """Its trainings of two classes."""
        return [self]

    def objective(self, thetas: Floats) -> Floats:
        """What the run optimises, at each of these thetas."""
        return self.problem.objective(thetas)


@dataclass(frozen=True)
class Track:
    key: str  # the same for the same run
    plan: Plan
    training: Training
    label: str
    ghost: bool = False

    @property
    def model(self) -> core.Model:
        return self.plan.model

    @property
    def optimiser(self) -> core.Optimiser:
        return self.plan.optimiser

    @property
    def is_linear(self) -> bool:
        return self.model.features.linear

    @property
    def problem(self) -> core.Problem:
        return self.training.problem

    @property
    def best(self) -> core.Optimum | None:
        return self.training.best

    @property
    def run(self) -> core.Run:
        return self.training.run
