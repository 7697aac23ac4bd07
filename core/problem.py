"""A model posed on a set of points, and its exact optimum."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, finite, require_distinct, require_modest
from .failure import NoOptimum
from .fits import Fit, Optimum, optimum_from
from .inputs import as_classes, as_points, column_names
from .lazy import lazy
from .limits import MAX_KERNEL_POINTS, MAX_POINTS
from .models import Model
from .objective import Objective
from .solvers.solution import Solution
from .training_set import TrainingSet


@dataclass(frozen=True, eq=False, repr=False)
class Problem(TrainingSet):
    model: Model

    @lazy
    def C(self) -> float:
        """The weight on the loss. For a hard margin, the finite C that stands in for it."""
        return self.model.loss_weight(self._solve)

    @lazy
    def objective(self) -> Objective:
        return self.model.objective(self, self.C)

    def fit(self, theta: ArrayLike) -> Fit:
        checked = finite("theta", theta)
        if checked.shape != self.phi.shape[1:]:
            raise ValueError(f"theta must be [b, w...]: {self.phi.shape[1]} numbers here.")
        require_modest("The weights", checked)
        return Fit(self.model, self, checked, float(self.objective(checked)))

    def optimum(self) -> Optimum:
        """The exact optimum, solved once. Raises NoOptimum."""
        return optimum_from(self.model, self, self._solve())

    def _solve(self) -> Solution:
        if isinstance(self._attempt, Solution):
            return self._attempt
        raise NoOptimum(*self._attempt)

    @lazy
    def _attempt(self) -> Solution | tuple[str, str]:
        """The solution, or why there is none. A stored exception would keep its arrays alive."""
        try:
            self.require_both_classes()
            return self.model.solve(self)
        except NoOptimum as failure:
            return failure.reason, failure.detail
        except np.linalg.LinAlgError:
            return "budget", "precision"


def pose(model: Model, x: ArrayLike, y: ArrayLike, standardise: bool = False) -> Problem:
    if not isinstance(model, Model):
        raise ValueError(f"model must be Logistic() or SVM(), not {model!r}.")
    points = as_points(x)
    classes, sign = as_classes(y, len(points))
    if not len(points):
        raise NoOptimum("one class")
    kernel = model.features.kernel
    if len(points) > (limit := MAX_KERNEL_POINTS if kernel else MAX_POINTS):
        kind = "with a kernel" if kernel else "in all"
        raise ValueError(f"The limit is {limit:,} points {kind}; these are {len(points):,}.")
    require_modest("The points", points)
    require_distinct(points)

    as_given = np.zeros(points.shape[1]), np.ones(points.shape[1])
    centre, spread = _mean_and_spread(points) if standardise else as_given
    if standardise:
        points = (points - centre) / spread
    return Problem(model.features, points, sign, centre, spread, classes, column_names(x), model)


def solve(model: Model, x: ArrayLike, y: ArrayLike, *, standardise: bool = False) -> Optimum:
    """The exact optimum. Raises NoOptimum, with the reason, where there is none."""
    return pose(model, x, y, standardise).optimum()


def _mean_and_spread(points: Array) -> tuple[Array, Array]:
    offsets = points - points[0]  # exactly 0 in a constant column, which is left unscaled
    spread = offsets.std(axis=0)
    return points[0] + offsets.mean(axis=0), np.where(spread > 0, spread, 1.0)
