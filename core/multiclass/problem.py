"""A model posed on more than two classes."""

from collections.abc import Iterable
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, finite
from ..explain import Lines, stationarity
from ..failure import NoOptimum
from ..fits import Optimum
from ..lazy import lazy
from ..models import Model
from ..problem import Problem
from ..progress import stage
from ..training_set import TrainingSet
from .fits import MulticlassFit, MulticlassOptimum
from .parts import Part, against_the_rest, pairs


@dataclass(frozen=True, eq=False, repr=False)
class MulticlassProblem(TrainingSet):
    model: Model

    @lazy
    def parts(self) -> list[Part]:
        """Each class against the rest, or each pair. A softmax fits no pair by itself, but the
        difference of two of its scores is a logistic regression between those classes."""
        if self.model.multiclass == "ovr":
            return against_the_rest(self._joint)
        return pairs(self._joint, own_features=self.model.multiclass == "ovo")

    @lazy
    def problems(self) -> list[Problem]:
        """What is optimised, each by itself. The objective is the sum of theirs."""
        if self.model.multiclass == "softmax":
            return [self._joint]
        return [part.problem for part in self.parts]

    @lazy
    def _joint(self) -> Problem:
        return Problem(**{field.name: getattr(self, field.name) for field in fields(self)})

    def fit(self, theta: Iterable[ArrayLike]) -> MulticlassFit:
        fits = [it.fit(own) for it, own in zip(self.problems, self.split(theta), strict=True)]
        return MulticlassFit(self.model, self, self.parts, fits)

    def split(self, theta: Iterable[ArrayLike]) -> list[Array]:
        """From a [b, w...] for each class or pair to a theta for each of `problems`."""
        rows, softmax = [finite("theta", row) for row in theta], self.model.multiclass == "softmax"
        scored = [self] * len(self.classes) if softmax else self.problems
        if [row.shape for row in rows] != [data.phi.shape[1:] for data in scored]:
            each = "pair" if self.model.multiclass == "ovo" else "class"
            raise ValueError(f"theta must be {len(scored)} rows [b, w...], one for each {each}.")
        return [np.concatenate(rows)] if softmax else rows

    def optimum(self) -> MulticlassOptimum:
        """The exact optimum, solved once. Raises NoOptimum if any of `problems` has none."""
        optima: list[Optimum] = []
        for k, problem in enumerate(self.problems):
            try:
                with stage(k / len(self.problems), (k + 1) / len(self.problems)):
                    optima.append(problem.optimum())
            except NoOptimum as failure:
                raise self.naming(k, failure) from None
        return MulticlassOptimum(self.model, self, self.parts, optima)

    def stationarity(self, row: int) -> Lines:
        """Why this row of the optimum's theta takes no further step."""
        k, of_class = self.locate(row)
        return stationarity(self.problems[k], self.problems[k].optimum(), of_class)

    def locate(self, row: int) -> tuple[int, int | None]:
        """Which of `problems` holds this row of theta, and in a softmax as which class."""
        if self.model.multiclass == "softmax":
            return 0, range(len(self.classes))[row]
        return row, None

    def naming(self, k: int, failure: NoOptimum) -> NoOptimum:
        """The failure of problems[k], with a message that says which classes it is about."""
        about = "" if self.model.multiclass == "softmax" else f"Class {self.parts[k].name}: "
        return NoOptimum(failure.reason, failure.detail, f"{about}{failure}")
