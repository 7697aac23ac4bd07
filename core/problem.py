"""A model posed on a set of points."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, as_points, finite, require_distinct, require_modest
from .bases import Basis
from .exact import find_optimum
from .exact.failure import NoOptimum
from .fits import Fit, Optimum, Solution
from .models import NO_SLACK, Logistic, Model
from .work import MAX_KERNEL_POINTS, MAX_POINTS, blocks

INSEPARABLE_C = 1000.0  # stands in for a hard margin that does not exist


@dataclass(frozen=True, eq=False, repr=False)
class Problem:
    """theta is always [b, w...], in the units that the model sees."""

    model: Model
    sign: Array  # s = 2y - 1
    centre: Array
    spread: Array
    points: Array  # as the model sees them: (x - centre) / spread

    @cached_property
    def _expansion(self) -> tuple[Basis, Array]:
        with np.errstate(over="ignore", invalid="ignore"):
            basis, phi = self.model.features.expand(self.points)
        require_modest("The features", phi)
        return basis, phi

    @property
    def basis(self) -> Basis:
        return self._expansion[0]

    @property
    def phi(self) -> Array:
        """One row [1, phi(x)] a point."""
        return self._expansion[1]

    @property
    def names(self) -> tuple[str, ...]:
        return self.basis.names

    def design(self, x: ArrayLike) -> Array:
        return self.basis.design(self.seen(x))

    def scores(self, x: ArrayLike, theta: ArrayLike) -> Array:
        return self.basis.scores(self.seen(x), np.asarray(theta, dtype=float))

    def grid_scores(self, xs: ArrayLike, ys: ArrayLike, theta: ArrayLike) -> Array:
        """Scores on a grid over the plane, with shape (len(ys), len(xs))."""
        if len(self.centre) != 2:
            raise ValueError("A grid of scores needs two-dimensional points.")
        across = (np.asarray(xs) - self.centre[0]) / self.spread[0]
        up = (np.asarray(ys) - self.centre[1]) / self.spread[1]
        return self.basis.grid_scores(across, up, np.asarray(theta, dtype=float))

    def seen(self, x: ArrayLike) -> Array:
        """Raw points as the model sees them."""
        points = as_points(x)
        if points.shape[1] != len(self.centre):
            raise ValueError(f"x must have shape (n, {len(self.centre)}), not {points.shape}.")
        return (points - self.centre) / self.spread

    def objective(self, thetas: ArrayLike) -> Array:
        """The objective at one theta, or at each row of a stack of them."""
        stack = np.atleast_2d(np.asarray(thetas, dtype=float))
        loss = np.empty(len(stack))
        for some in blocks(len(stack), len(self.sign)):
            losses = self.model.loss(stack[some] @ self.phi.T * self.sign)
            if not self.model.maximises:
                losses *= losses > NO_SLACK  # magnified by C, it could swamp a tiny |w|²
            loss[some] = losses.sum(axis=1)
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
        assert self._solution.alpha is not None
        return 10.0 ** math.ceil(math.log10(1.5 * self._solution.alpha.max()))

    def require_both_classes(self) -> None:
        if abs(self.sign.sum()) == len(self.sign):
            raise NoOptimum("one class")

    def require_exact_features(self) -> None:
        """Thousands of points at a large gamma need more features than the budget allows."""
        if not self.basis.complete:
            raise NoOptimum("budget")

    def fit(self, theta: ArrayLike) -> Fit:
        checked = finite("theta", theta)
        if checked.shape != self.phi.shape[1:]:
            raise ValueError(f"theta must be [b, w...]: {self.phi.shape[1]} numbers here.")
        return Fit(self, checked)

    def optimum(self) -> Optimum:
        """The exact optimum, solved once. Raises NoOptimum."""
        if isinstance(self._solution, str):
            raise NoOptimum(self._solution)
        return Optimum(self, self._solution)

    @cached_property
    def _solution(self) -> Solution | str:
        """The optimum's numbers, or the reason that there are none."""
        try:
            return find_optimum(self)
        except NoOptimum as failure:
            return failure.reason
        except np.linalg.LinAlgError:
            return "budget"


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

    require_modest("The points", points)
    require_distinct(points)

    centre, spread = np.zeros(points.shape[1]), np.ones(points.shape[1])
    if standardise:
        offsets = points - points[0]  # exactly 0 in a constant column
        centre, spread = points[0] + offsets.mean(axis=0), offsets.std(axis=0)
        spread[spread == 0] = 1.0
        points = (points - centre) / spread
    return Problem(model, 2 * labels - 1, centre, spread, points)


def solve(model: Model, x: ArrayLike, y: ArrayLike, *, standardise: bool = False) -> Optimum:
    """The exact optimum. Raises NoOptimum, with the reason, where there is none."""
    return pose(model, x, y, standardise).optimum()
