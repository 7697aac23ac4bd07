"""Answers to a problem: any choice of weights, and the best one."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Array, Indices
from .features.kernel_sum import KernelSum
from .lazy import lazy
from .models import Model
from .solvers.solution import Solution
from .training_set import TrainingSet


class Fit:
    """One choice of weights. `w` and `b` are in the data's own units.

    With a kernel they are theta as it stands: w weighs the features that stand in for the kernel.
    """

    def __init__(self, model: Model, data: TrainingSet, theta: Array, objective: float) -> None:
        self.model, self.data, self._theta, self.objective = model, data, theta, float(objective)

    @property
    def theta(self) -> Array:
        return self._theta

    @lazy
    def _raw(self) -> Array:
        return self.data.unstandardise(self.theta)

    @property
    def w(self) -> Array:
        return self._raw[1:]

    @property
    def b(self) -> float:
        return float(self._raw[0])

    @property
    def norm(self) -> float:
        """|w|, in the units that the model sees."""
        return math.hypot(*self.theta[1:].tolist())

    @property
    def margin_width(self) -> float | None:
        return 2 / self.norm if self.norm else None

    @property
    def classes(self) -> NDArray[Any]:
        """The labels in sorted order. A positive score stands for the second."""
        return self.data.classes

    def decision(self, x: ArrayLike) -> Array:
        """The score f(x) of each point."""
        return self.data.scores(x, self.theta)

    def decision_grid(self, *axes: ArrayLike) -> Array:
        """Scores along xs, or with shape (len(ys), len(xs)). NaN where the score has no sign."""
        return self.data.basis.grid_scores(self.data.seen_axes(axes), self.theta)

    def training_scores(self) -> Array:
        return self.data.phi @ self.theta

    def predict(self, x: ArrayLike) -> NDArray[Any]:
        return self.classes[(self.decision(x) > 0).astype(int)]

    def predict_proba(self, x: ArrayLike) -> Array:
        """A row for each point, with a column for each of `classes`."""
        return self.model.probabilities(self.decision(x))

    def __repr__(self) -> str:
        w = np.array2string(self.w, precision=6, threshold=8)
        return f"{type(self).__name__}(w={w}, b={self.b:.6g}, objective={self.objective:.6g})"


class Optimum(Fit):
    """The best fit."""

    def __init__(self, model: Model, data: TrainingSet, theta: Array, solution: Solution) -> None:
        super().__init__(model, data, theta, solution.objective)
        self._solution = solution
        self.alpha = solution.alpha  # None for logistic regression
        self.flat = solution.norm == 0  # the best w is 0, so there is no boundary
        self.collinear = solution.collinear  # other weights give the same scores

    @property
    def norm(self) -> float:
        return self._solution.norm

    @property
    def support(self) -> Indices | None:
        return None if self.alpha is None else np.flatnonzero(self.alpha)

    @property
    def b_interval(self) -> tuple[float, float] | None:
        """Where a whole interval of b is optimal, its ends. `b` is its midpoint."""
        if self._solution.b_interval is None:
            return None
        low, high = self._solution.b_interval
        return self.b - (high - low) / 2, self.b + (high - low) / 2


class KernelOptimum(Optimum):
    """The best fit as  f(x) = b + Σ α s k(x, xᵢ).  It needs no features until asked for `w`."""

    def __init__(self, model: Model, data: TrainingSet, f: KernelSum, solution: Solution) -> None:
        super().__init__(model, data, np.array([f.b]), solution)
        self._f = f

    @lazy
    def _full_theta(self) -> Array:
        assert self.alpha is not None
        self.data.require_exact_features()
        w = (self.alpha * self.data.sign) @ self.data.phi[:, 1:]
        return np.concatenate([[self.b], np.zeros_like(w) if self.flat else w])

    @property
    def theta(self) -> Array:
        return self._full_theta

    @property
    def b(self) -> float:
        return self._f.b

    def decision(self, x: ArrayLike) -> Array:
        return self._f.scores(self.data.seen(x))

    def decision_grid(self, *axes: ArrayLike) -> Array:
        return self._f.grid_scores(self.data.seen_axes(axes))

    def training_scores(self) -> Array:
        return self._f.scores(self.data.points)

    def __repr__(self) -> str:
        return f"Optimum(b={self.b:.6g}, objective={self.objective:.6g})"


def optimum_from(model: Model, data: TrainingSet, solution: Solution) -> Optimum:
    if isinstance(solution.parameters, KernelSum):
        return KernelOptimum(model, data, solution.parameters, solution)
    return Optimum(model, data, solution.parameters, solution)
