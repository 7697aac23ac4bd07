"""Answers for more than two classes. The highest score wins, and in a tie the first class."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays import Array, Indices, Mask
from ..fits import Fit, Optimum
from ..lazy import lazy
from ..models import Model
from ..training_set import TrainingSet
from .parts import Part


class MulticlassFit:
    """`theta`, `w` and `b` have a row for each class, or in one against one for each pair."""

    def __init__(
        self, model: Model, data: TrainingSet, parts: list[Part], fits: Sequence[Fit]
    ) -> None:
        self.model, self.data, self._parts, self._fits = model, data, parts, fits
        self.objective = sum(fit.objective for fit in fits)

    @lazy
    def parts(self) -> Sequence[Fit]:
        """A two-class fit for each of the problem's parts."""
        if self.model.multiclass != "softmax":
            return self._fits
        theta = self.theta
        return [it.problem.fit(theta[it.positive] - theta[it.negative]) for it in self._parts]

    @lazy
    def _rows(self) -> Sequence[Fit]:
        """One fit for each score function."""
        if self.model.multiclass != "softmax":
            return self._fits
        thetas = self._fits[0].theta.reshape(len(self.classes), -1)
        return [Fit(self.model, self.data, theta, self.objective) for theta in thetas]

    @property
    def classes(self) -> NDArray[Any]:
        return self.data.classes

    @property
    def theta(self) -> Array:
        return self._stacked("theta")

    @property
    def w(self) -> Array:
        return self._stacked("w")

    @property
    def b(self) -> Array:
        return np.array([row.b for row in self._rows])

    def _stacked(self, name: str) -> Array:
        if self.model.multiclass == "ovo" and self.model.features.universal:
            raise ValueError(
                f"With this kernel each pair has its own features: use parts[k].{name}."
            )
        return np.array([getattr(row, name) for row in self._rows])

    def decision(self, x: ArrayLike) -> Array:
        """(n, K): each class's score, which in one against one is its number of votes."""
        return self._class_scores([row.decision(x) for row in self._rows]).T

    def decision_grid(self, *axes: ArrayLike) -> Array:
        """The same, with shape (K, len(xs)) or (K, len(ys), len(xs))."""
        # A score with no sign is NaN in a part's grid, and all but 0 in size.
        return self._class_scores([np.nan_to_num(row.decision_grid(*axes)) for row in self._rows])

    def training_scores(self) -> Array:
        return self.decision(self.data.points * self.data.spread + self.data.centre)

    def _class_scores(self, scores: list[Array]) -> Array:
        if self.model.multiclass != "ovo":
            return np.array(scores)
        votes = np.zeros((len(self.classes), *scores[0].shape))
        for part, score in zip(self._parts, scores, strict=True):
            votes[part.positive] += score >= 0  # as in LIBSVM, the later class wins on the line
            votes[part.negative] += score < 0
        return votes

    def predict(self, x: ArrayLike) -> NDArray[Any]:
        return self.classes[self.decision(x).argmax(axis=1)]

    def predict_grid(self, *axes: ArrayLike) -> Indices:
        """The predicted class's place in `classes`, along xs or with shape (len(ys), len(xs))."""
        return self.decision_grid(*axes).argmax(axis=0)

    def predict_proba(self, x: ArrayLike) -> Array:
        """A row for each point, with a column for each of `classes`."""
        return self.model.probabilities(self.decision(x))

    def tied(self, x: ArrayLike) -> Mask:
        """Where several classes share the highest score, as when the votes go round in a circle."""
        return _tied(self.decision(x).T)

    def tied_grid(self, *axes: ArrayLike) -> Mask:
        return _tied(self.decision_grid(*axes))

    def __repr__(self) -> str:
        kind = f"{self.model.multiclass}, {len(self.classes)} classes"
        return f"{type(self).__name__}({kind}, objective={self.objective:.6g})"


class MulticlassOptimum(MulticlassFit):
    """The best fit. Except in a softmax, each of its `parts` is an `Optimum`."""

    def __init__(
        self, model: Model, data: TrainingSet, parts: list[Part], optima: Sequence[Optimum]
    ) -> None:
        super().__init__(model, data, parts, optima)
        self._optima = optima
        self.flat = all(best.flat for best in optima)
        self.collinear = any(best.collinear for best in optima)

    @property
    def supports(self) -> list[Indices] | None:
        """Each part's support vectors, as indices into all the points. None for logistic."""
        if not self.model.has_margin:
            return None
        return [it.points[best.support] for it, best in zip(self._parts, self._optima, strict=True)]

    @property
    def support(self) -> Indices | None:
        """The points that are a support vector in any part."""
        return None if (supports := self.supports) is None else np.unique(np.concatenate(supports))


def _tied(scores: Array) -> Mask:
    return (scores == scores.max(axis=0)).sum(axis=0) > 1
