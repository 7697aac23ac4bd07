"""Answers to a problem: any choice of weights, and the best one."""

import math
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Indices
from .bases import Monomials
from .features import Kernel
from .linalg import weighted_sum

if TYPE_CHECKING:
    from .problem import Problem


class Fit:
    """One choice of weights. `w` and `b` are in the data's own units.

    With a kernel they are theta as it stands: w weighs the features that stand in for the kernel.
    """

    def __init__(self, problem: "Problem", theta: Array) -> None:
        self.problem = problem
        self._theta = theta

    @cached_property
    def theta(self) -> Array:
        return self._theta

    @cached_property
    def _raw(self) -> Array:
        problem = self.problem
        standardised = problem.centre.any() or (problem.spread != 1).any()
        explicit = not problem.model.features.kernel
        if standardised and explicit and isinstance(problem.basis, Monomials):
            return problem.basis.unstandardise(self.theta, problem.centre, problem.spread)
        return self.theta

    @property
    def w(self) -> Array:
        return self._raw[1:]

    @property
    def b(self) -> float:
        return float(self._raw[0])

    @cached_property
    def objective(self) -> float:
        return float(self.problem.objective(self.theta))

    @cached_property
    def _length(self) -> float:
        return math.hypot(*self.theta[1:])

    @property
    def margin_width(self) -> float | None:
        """2 / |w|, in the units that the model sees."""
        return 2 / self._length if self._length else None

    def decision(self, x: ArrayLike) -> Array:
        return self.problem.scores(x, self.theta)

    def __repr__(self) -> str:
        w = np.array2string(self.w, precision=6, threshold=8)
        return f"{type(self).__name__}(w={w}, b={self.b:.6g}, objective={self.objective:.6g})"


class Solution(NamedTuple):
    """What an exact solver found."""

    theta: Array  # just [b] from a kernel's dual, where the alphas stand for w
    objective: float
    length: float  # |w|
    alpha: Array | None = None


class Optimum(Fit):
    """The best fit. A kernel's features are only worked out if `theta` or `w` is asked for."""

    def __init__(self, problem: "Problem", solution: Solution) -> None:
        super().__init__(problem, solution.theta)
        self.alpha = solution.alpha  # None for logistic regression
        self.objective = solution.objective
        self.flat = solution.length == 0  # the best w is 0, so there is no boundary
        self._length = solution.length

    @cached_property
    def theta(self) -> Array:
        if self.alpha is None or len(self._theta) > 1:
            return self._theta
        self.problem.require_exact_features()
        w = (self.alpha * self.problem.sign) @ self.problem.phi[:, 1:]
        return np.concatenate([self._theta, np.zeros_like(w) if self.flat else w])

    @property
    def b(self) -> float:
        return super().b if len(self._theta) > 1 else float(self._theta[0])

    @property
    def support(self) -> Indices | None:
        return None if self.alpha is None else np.flatnonzero(self.alpha)

    def __repr__(self) -> str:
        if len(self._theta) > 1:
            return super().__repr__()
        return f"Optimum(b={self.b:.6g}, objective={self.objective:.6g})"

    def decision(self, x: ArrayLike) -> Array:
        problem, features = self.problem, self.problem.model.features
        if self.alpha is None or self.flat or not isinstance(features, Kernel):
            return super().decision(x)
        centres, heights = problem.points[self.support], (self.alpha * problem.sign)[self.support]
        return weighted_sum(features.gram, problem.seen(x), centres, heights) + self.b
