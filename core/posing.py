"""From a caller's model, points, labels and weights to a problem, and on to its optimum.

Only the labels say whether there are two classes or more. So the results are typed `... | Any`,
which spares callers with two classes from narrowing them.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, require_distinct, require_modest
from .failure import NoOptimum
from .fits import Optimum
from .inputs import as_classes, as_points, as_weights, column_names
from .limits import MAX_KERNEL_POINTS, MAX_POINTS
from .models import Model
from .multiclass import MulticlassProblem
from .problem import Problem
from .training_set import TrainingSet


def pose(
    model: Model,
    x: ArrayLike,
    y: ArrayLike,
    standardise: bool = False,
    *,
    weights: ArrayLike | None = None,
) -> Problem | Any:
    """A Problem, or with more than two classes a MulticlassProblem. A weight of k is k copies."""
    if not isinstance(model, Model):
        raise ValueError(f"model must be Logistic() or SVM(), not {model!r}.")
    points = as_points(x)
    copies = as_weights(weights, len(points))
    classes, labels = as_classes(y, copies)
    if not len(points):
        raise NoOptimum("one class")
    kernel = model.features.kernel
    if len(points) > (limit := MAX_KERNEL_POINTS if kernel else MAX_POINTS):
        kind = "with a kernel" if kernel else "in all"
        raise ValueError(f"The limit is {limit:,} points {kind}; these are {len(points):,}.")
    require_modest("The points", points)
    require_distinct(points)

    as_given = np.zeros(points.shape[1]), np.ones(points.shape[1])
    centre, spread = _mean_and_spread(points, copies) if standardise else as_given
    if standardise:
        points = (points - centre) / spread
    c = model.point_weights(labels, copies)
    data = model.features, points, labels, copies, c, centre, spread, classes, column_names(x)
    if len(classes) > 2:
        return MulticlassProblem(*data, model, whole=TrainingSet(*data))
    return Problem(*data, model)


def solve(
    model: Model,
    x: ArrayLike,
    y: ArrayLike,
    *,
    weights: ArrayLike | None = None,
    standardise: bool = False,
) -> Optimum | Any:
    """The exact optimum. Raises NoOptimum, with the reason, where there is none."""
    return pose(model, x, y, standardise, weights=weights).optimum()


def _mean_and_spread(points: Array, copies: Array) -> tuple[Array, Array]:
    origin = points[copies.argmax()]
    offsets = points - origin  # exactly 0 in a constant column, which is left unscaled
    mean = np.average(offsets, axis=0, weights=copies)
    spread = np.sqrt(np.average((offsets - mean) ** 2, axis=0, weights=copies))
    return origin + mean, np.where(spread > 0, spread, 1.0)
