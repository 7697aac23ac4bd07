"""k-fold cross-validation: hold out each fold in turn, fit the rest, and score the fold.

The standardiser and the class weights are fitted on the rest too, so a fold has no part in the
model that it scores. Every fit is an exact optimum.
"""

from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array
from .failure import NoOptimum
from .folds import held_out
from .models import Model
from .posing import pose
from .progress import report, stage
from .refitting import Refitter, refitters
from .solvers.banded import along_widest_axis

# For each setting that can be varied: 1 if a larger value makes the model more flexible, or -1.
FLEXIBILITY = {"degree": 1, "gamma": 1, "C": 1, "l2": -1, "l1": -1}
OF_FEATURES = ("degree", "gamma")


class Grid:
    """Accuracies, with an axis for each setting. They are NaN where a fit is still to come, or has
    no optimum. `fit_next` fills them in, so that a caller can show them as they arrive."""

    def __init__(
        self,
        model: Model,
        x: ArrayLike,
        y: ArrayLike,
        folds: int | ArrayLike = 5,
        *,
        weights: ArrayLike | None = None,
        standardise: bool = False,
        seed: int = 0,
        **values: ArrayLike,
    ) -> None:
        whole = pose(model, x, y, weights=weights)
        whole.require_both_classes()
        self._standardise = standardise
        self.values = {key: _checked(model, key, each) for key, each in values.items()}
        self.held_out = held_out(folds, whole.classes, whole.labels, whole.copies, seed)
        order = along_widest_axis(whole.points)  # in which a narrow kernel is solved soonest
        self._model, self._x, self._y = model, whole.points[order], whole.labels[order]
        self._classes = whole.classes
        self._held = self.held_out[:, order]
        self._trained_on = whole.copies[order] - self._held
        shape = (*map(len, self.values.values()), len(self.held_out))
        self.fold_accuracy = np.full(shape, np.nan)
        self.fold_training_accuracy = np.full(shape, np.nan)
        self.no_optimum: dict[tuple[int, ...], NoOptimum] = {}  # by cell
        self._cells, self._fits_done = self._simplest_first(), 0
        self._refitters: list[Refitter] = []
        self._features: object = None  # those that the refitters were made for

    @property
    def accuracy(self) -> Array:
        """On the held-out points: the mean over the folds."""
        return self.fold_accuracy.mean(axis=-1)

    @property
    def training_accuracy(self) -> Array:
        return self.fold_training_accuracy.mean(axis=-1)

    @property
    def best(self) -> dict[str, Any] | None:
        """The settings with the highest accuracy, and of several that tie, the least flexible."""
        accuracy = self.accuracy.round(12)
        scored = [cell for cell in self._cells if not np.isnan(accuracy[cell])]
        return self.settings(max(scored, key=lambda cell: accuracy[cell])) if scored else None

    @property
    def progress(self) -> float:
        """The share of the fits that are done."""
        return self._fits_done / self.fold_accuracy.size

    def settings(self, cell: tuple[int, ...]) -> dict[str, Any]:
        return {key: each[k] for (key, each), k in zip(self.values.items(), cell, strict=True)}

    def fit_next(self) -> None:
        """Score one more fold of one cell. If it is cancelled, the next call does it again."""
        if self.progress == 1:
            return
        number, fold = divmod(self._fits_done, len(self.held_out))
        cell = self._cells[number]
        if cell not in self.no_optimum:
            model = with_settings(self._model, self.settings(cell))
            try:
                right = self._refitter(model, fold).predict(model) == self._y
            except NoOptimum as failure:
                self.no_optimum[cell] = NoOptimum(*failure.args)  # with no traceback
            else:
                held, trained = self._held[fold], self._trained_on[fold]
                self.fold_accuracy[*cell, fold] = held[right].sum() / held.sum()
                self.fold_training_accuracy[*cell, fold] = trained[right].sum() / trained.sum()
        self._fits_done += 1
        if self.progress == 1:
            self._refitters = []  # they hold large matrices

    def finish(self) -> "Grid":
        while (done := self.progress) < 1:
            with stage(done, done + 1 / self.fold_accuracy.size):
                self.fit_next()
            report(self.progress)
        return self

    def _refitter(self, model: Model, fold: int) -> Refitter:
        if model.features != self._features:
            x, y = self._x, self._classes[self._y]
            folds = [pose(model, x, y, self._standardise, weights=it) for it in self._trained_on]
            self._refitters, self._features = refitters(folds, x), model.features
        return self._refitters[fold]

    def _simplest_first(self) -> list[tuple[int, ...]]:
        """The penalty changes fastest, so that each fit can start from the one before."""
        keys = list(self.values)

        def flexibility(cell: tuple[int, ...]) -> list[float]:
            settings = self.settings(cell)
            return [sign * settings[key] for key, sign in FLEXIBILITY.items() if key in keys]

        return sorted(product(*(range(len(self.values[key])) for key in keys)), key=flexibility)

    def __repr__(self) -> str:
        return f"Grid({len(self.held_out)} folds, best={self.best})"


def cross_validate(
    model: Model,
    x: ArrayLike,
    y: ArrayLike,
    folds: int | ArrayLike = 5,
    *,
    weights: ArrayLike | None = None,
    standardise: bool = False,
    seed: int = 0,
    **values: ArrayLike,
) -> Grid:
    """The accuracy at every combination of the values given for C, gamma, l2, l1 and degree.

    `folds` is a count, or each point's fold.
    """
    grid = Grid(model, x, y, folds, weights=weights, standardise=standardise, seed=seed, **values)
    return grid.finish()


def with_settings(model: Any, settings: dict[str, Any]) -> Model:
    own = {key: value for key, value in settings.items() if key not in OF_FEATURES}
    of_features = {key: value for key, value in settings.items() if key in OF_FEATURES}
    return replace(model, features=replace(model.features, **of_features), **own)


def variable(model: Model) -> list[str]:
    """The settings of this model and its features that cross-validation can vary."""
    return [it.key for it in (*model.settings, *model.features.settings) if it.key in FLEXIBILITY]


def _checked(model: Model, key: str, values: Any) -> list[Any]:
    if key not in variable(model):
        raise ValueError(f"This model has no {key} to vary, only {', '.join(variable(model))}.")
    if np.ndim(values) != 1 or not len(values):
        raise ValueError(f"{key} must be a list of one or more numbers.")
    numbers = np.asarray(values).tolist()
    for value in numbers:
        with_settings(model, {key: value})  # it refuses a value that is out of range
    return list(numbers)
