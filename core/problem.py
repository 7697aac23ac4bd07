"""A model posed on a set of points, and the fits that answer it."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from . import space
from .arrays import Array, Indices, as_points, finite
from .bases import Basis, Monomials
from .exact.failure import NoOptimum
from .exact.logistic import maximise_likelihood
from .exact.svm import minimise_hinge, widest_margin
from .models import SVM, Logistic, Model
from .work import MAX_KERNEL_POINTS, MAX_POINTS, blocks

INSEPARABLE_C = 1000.0  # stands in for a hard margin that does not exist


@dataclass(frozen=True, eq=False, repr=False)
class Problem:
    """theta is always [b, w...], in the units that the model sees."""

    model: Model
    sign: Array  # s = 2y - 1
    centre: Array
    spread: Array
    basis: Basis
    phi: Array  # one row [1, phi(x)] a point

    @property
    def names(self) -> tuple[str, ...]:
        return self.basis.names

    def design(self, x: ArrayLike) -> Array:
        return self.basis.design(self._seen(x))

    def scores(self, x: ArrayLike, theta: ArrayLike) -> Array:
        return self.basis.scores(self._seen(x), np.asarray(theta, dtype=float))

    def grid_scores(self, xs: ArrayLike, ys: ArrayLike, theta: ArrayLike) -> Array:
        """Scores on a grid over the plane, with shape (len(ys), len(xs))."""
        if len(self.centre) != 2:
            raise ValueError("A grid of scores needs two-dimensional points.")
        across = (np.asarray(xs) - self.centre[0]) / self.spread[0]
        up = (np.asarray(ys) - self.centre[1]) / self.spread[1]
        return self.basis.grid_scores(across, up, np.asarray(theta, dtype=float))

    def _seen(self, x: ArrayLike) -> Array:
        points = as_points(x)
        if points.shape[1] != len(self.centre):
            raise ValueError(f"x must have shape (n, {len(self.centre)}), not {points.shape}.")
        return (points - self.centre) / self.spread

    def objective(self, thetas: ArrayLike) -> Array:
        """The objective at one theta, or at each row of a stack of them."""
        stack = np.atleast_2d(np.asarray(thetas, dtype=float))
        loss = np.empty(len(stack))
        for some in blocks(len(stack), len(self.sign)):
            loss[some] = self.model.loss(stack[some] @ self.phi.T * self.sign).sum(axis=1)
        cost = self.C * loss + self.l2 / 2 * (stack[:, 1:] ** 2).sum(axis=1)
        values = -cost if self.model.maximises else cost
        return values if np.ndim(thetas) == 2 else values[0]

    @property
    def l2(self) -> float:
        """The weight on |w|² / 2."""
        return self.model.l2 if isinstance(self.model, Logistic) else 1.0

    @cached_property
    def C(self) -> float:
        """The weight on the loss. For a hard margin, a round C that has the same optimum."""
        if isinstance(self.model, Logistic):
            return 1.0
        if math.inf > self.model.C:
            return self.model.C
        if isinstance(self._solution, str):
            return INSEPARABLE_C
        return 10.0 ** math.ceil(math.log10(1.5 * self._solution[1].max()))

    def fit(self, theta: ArrayLike) -> "Fit":
        checked = finite("theta", theta)
        if checked.shape != self.phi.shape[1:]:
            raise ValueError(f"theta must be [b, w...]: {self.phi.shape[1]} numbers here.")
        return Fit(self, checked)

    def optimum(self) -> "Optimum":
        """The exact optimum, solved once. Raises NoOptimum."""
        if isinstance(self._solution, str):
            raise NoOptimum(self._solution)
        theta, alpha = self._solution
        return Optimum(self, theta, alpha if isinstance(self.model, SVM) else None)

    @cached_property
    def _solution(self) -> tuple[Array, Array] | str:
        """(theta, alpha), or the reason that there is no optimum."""
        if abs(self.sign.sum()) == len(self.sign):
            return "one class"
        if not self.basis.complete:
            return "budget"
        universal = self.model.features.universal
        if universal and self.l2 == 0:
            return "separable"
        where = (space.centred if universal else space.whitened)(self.phi, self.sign)
        try:
            if isinstance(self.model, Logistic):
                return where.theta(maximise_likelihood(where, self.l2)), np.empty(0)
            hard = math.isinf(self.model.C)
            u, alpha = widest_margin(where) if hard else minimise_hinge(where, self.model.C)
        except NoOptimum as failure:
            return failure.reason
        return where.theta(u), alpha


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """One choice of weights. `w` and `b` are in the data's own units.

    With a kernel they are theta as it stands: w weighs the features that stand in for the kernel.
    """

    problem: Problem
    theta: Array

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

    @property
    def margin_width(self) -> float | None:
        length = math.hypot(*self.theta[1:])
        return 2 / length if length else None

    def decision(self, x: ArrayLike) -> Array:
        return self.problem.scores(x, self.theta)

    def __repr__(self) -> str:
        w = np.array2string(self.w, precision=6, threshold=8)
        return f"{type(self).__name__}(w={w}, b={self.b:.6g}, objective={self.objective:.6g})"


@dataclass(frozen=True, eq=False, repr=False)
class Optimum(Fit):
    alpha: Array | None  # None for logistic regression

    @property
    def support(self) -> Indices | None:
        return None if self.alpha is None else np.flatnonzero(self.alpha)

    @property
    def flat(self) -> bool:
        """The best w is 0, so there is no boundary."""
        return not self.theta[1:].any()


def pose(model: Model, x: ArrayLike, y: ArrayLike, standardise: bool = False) -> Problem:
    if not isinstance(model, Model):
        raise ValueError(f"model must be Logistic() or SVM(), not {model!r}.")
    points, labels = as_points(x), finite("y", y)
    if labels.shape != (len(points),) or not ((labels == 0) | (labels == 1)).all():
        raise ValueError(f"y must hold a 0 or a 1 for each of the {len(points)} points.")
    if not len(points):
        raise NoOptimum("one class")
    kernel = model.features.kernel
    if len(points) > (limit := MAX_KERNEL_POINTS if kernel else MAX_POINTS):
        kind = "with a kernel" if kernel else "in all"
        raise ValueError(f"The limit is {limit:,} points {kind}; these are {len(points):,}.")

    centre, spread = np.zeros(points.shape[1]), np.ones(points.shape[1])
    with np.errstate(over="ignore", invalid="ignore"):
        if standardise:
            offsets = points - points[0]  # exactly 0 in a constant column
            centre, spread = points[0] + offsets.mean(axis=0), offsets.std(axis=0)
            spread[spread == 0] = 1.0
        basis, phi = model.features.expand((points - centre) / spread)
    if not max(phi.max(), -phi.min()) < 1e60 or not np.isfinite(spread).all():
        raise ValueError(
            "These numbers are too large to compute with. Standardise or rescale them."
        )
    return Problem(model, 2 * labels - 1, centre, spread, basis, phi)


def solve(model: Model, x: ArrayLike, y: ArrayLike, *, standardise: bool = False) -> Optimum:
    """The exact optimum. Raises NoOptimum, with the reason, where there is none."""
    return pose(model, x, y, standardise).optimum()
