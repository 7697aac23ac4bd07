"""One model in the picture: its problem, its exact optimum and its run, each found on first use."""

from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

import numpy as np

import core
from core.lazy import lazy
from core.settings import arguments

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
        def build(kind: Any, **extra: Any) -> Any:
            return kind(**arguments(kind.settings, method.parameters), **extra)

        model_kind, features_kind, optimiser_kind = method.kinds(model_key)
        model, optimiser = build(model_kind, features=build(features_kind)), build(optimiser_kind)
        return cls(model, optimiser, method.standardise, method.start)

    def key(self, x: Floats, y: Integers) -> str:
        recipe = repr((self, x.shape)).encode()
        return blake2b(recipe + x.tobytes() + y.tobytes(), digest_size=12).hexdigest()


class Training:
    """A plan carried out on some points. The exact optimum does not wait for the run."""

    def __init__(self, plan: Plan, x: Floats, y: Integers) -> None:
        self._plan = plan
        self.problem = core.pose(plan.model, x, y, plan.standardise)
        features = min(len(y), 1500) if plan.model.features.universal else len(self.problem.names)
        self.size = 16 * len(y) * (features + 4)  # in bytes, roughly
        self.best: core.Optimum | None = None
        self.no_optimum: core.NoOptimum | None = None
        try:
            self.best = self.problem.optimum()
        except core.NoOptimum as failure:
            self.no_optimum = core.NoOptimum(failure.reason, failure.detail)  # with no traceback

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
