"""Labelled points as a model sees them: perhaps standardised, then mapped to features."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Array, Indices, require_modest
from .failure import NoOptimum
from .features.base import Basis, Features
from .inputs import Columns, as_points
from .lazy import lazy


@dataclass(frozen=True, eq=False, repr=False)
class TrainingSet:
    """theta is always [b, w...], in the units that the model sees."""

    features: Features
    points: Array  # (x - centre) / spread
    labels: Indices  # y: each point's place in `classes`, or -1 if its label has no weight
    copies: Array  # each point's own weight
    weights: Array  # c: its own weight times its class's
    centre: Array
    spread: Array
    classes: NDArray[Any]  # the labels that y = 0, 1, ... stand for
    columns: Columns | None  # their names, if x was a DataFrame
    # The set that these points come from, if they share its features rather than make their own.
    whole: "TrainingSet | None" = field(default=None, kw_only=True)

    @property
    def multiclass(self) -> bool:
        return len(self.classes) > 2

    @lazy
    def sign(self) -> Array:
        """s = 2y - 1. With more than two classes, a column for each against the rest."""
        if self.multiclass:
            labels = np.maximum(self.labels, 0)  # a point of no class weighs 0, so any will do
            return np.where(labels[:, None] == np.arange(len(self.classes)), 1.0, -1.0)
        return np.where(self.labels == len(self.classes) - 1, 1.0, -1.0)

    def counted(self) -> Self:
        """Without the points of weight 0, which stand for no copies."""
        if self.weights.all():
            return self
        kept = self.weights > 0
        rows = {
            name: getattr(self, name)[kept] for name in ("points", "labels", "copies", "weights")
        }
        return replace(self, **rows)

    @lazy
    def _expansion(self) -> tuple[Basis, Array]:
        if whole := self.whole:
            same = self.points is whole.points
            return whole.basis, whole.phi if same else whole.basis.design(self.points)
        with np.errstate(over="ignore", invalid="ignore"):
            basis, phi = self.features.expand(self.counted().points)
            if len(phi) < len(self.points):
                phi = basis.design(self.points)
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

    @property
    def standardised(self) -> bool:
        return bool(self.centre.any() or (self.spread != 1).any())

    @property
    def weighted(self) -> bool:
        return bool((self.weights != 1).any())

    def seen(self, x: ArrayLike) -> Array:
        """Raw points as the model sees them."""
        points = as_points(x, self.columns)
        if points.shape[1] != len(self.centre):
            raise ValueError(f"x must have shape (n, {len(self.centre)}), not {points.shape}.")
        return (points - self.centre) / self.spread

    def seen_axes(self, axes: Sequence[ArrayLike]) -> list[Array]:
        """The same for the axes of a grid."""
        if len(axes) != len(self.centre):
            raise ValueError(f"A grid over these points has {len(self.centre)} axes.")
        return [(np.asarray(it) - self.centre[k]) / self.spread[k] for k, it in enumerate(axes)]

    def design(self, x: ArrayLike) -> Array:
        return self.basis.design(self.seen(x))

    def scores(self, x: ArrayLike, theta: ArrayLike) -> Array:
        return self.basis.scores(self.seen(x), np.asarray(theta, dtype=float))

    def grid_scores(self, xs: ArrayLike, ys: ArrayLike, theta: ArrayLike) -> Array:
        """Scores on a grid over the plane, with shape (len(ys), len(xs))."""
        return self.basis.grid_scores(self.seen_axes([xs, ys]), np.asarray(theta, dtype=float))

    def unstandardise(self, theta: Array) -> Array:
        """[b, w...] in the data's own units. With a kernel there are none, and theta stays."""
        if self.features.kernel or not self.standardised:
            return theta
        return self.basis.unstandardise(theta, self.centre, self.spread)

    def require_both_classes(self) -> None:
        if len(self.classes) < 2:
            raise NoOptimum("one class")

    def require_exact_features(self) -> None:
        """Thousands of points at a large gamma need more features than the limit allows."""
        if not self.basis.complete:
            raise NoOptimum("budget", "work")
