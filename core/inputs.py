"""Points, labels and weights as callers give them: lists, arrays or DataFrames."""

from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Array, Indices, finite
from .limits import MAX_CLASSES, MAX_WEIGHT, MIN_WEIGHT

Columns = tuple[Hashable, ...]


def column_names(x: Any) -> Columns | None:
    """Those of a DataFrame, which is recognised by its shape so that `core` needs no pandas."""
    return tuple(x.columns) if hasattr(x, "columns") else None


def as_points(x: Any, columns: Columns | None = None) -> Array:
    """Points as rows. A flat list is points on a line. A DataFrame gives its `columns`, by name."""
    if columns and (given := column_names(x)) is not None and given != columns:
        if missing := [name for name in columns if name not in given]:
            raise ValueError(f"x has no column {missing[0]!r}, which the model was fitted on.")
        x = x[list(columns)]
    points = finite("x", x)
    if points.ndim == 1:
        points = points[:, None]
    if points.ndim != 2 or points.shape[1] not in (1, 2):
        raise ValueError(f"x must have shape (n, 1) or (n, 2), not {points.shape}.")
    return points


def as_weights(weights: ArrayLike | None, count: int) -> Array:
    """How many copies of itself each point stands for."""
    if weights is None:
        return np.ones(count)
    copies = finite("weights", weights)
    if copies.shape not in ((count,), (count, 1)):
        raise ValueError(f"weights must hold one number for each of the {count} points.")
    copies = copies.ravel()
    if len(bad := copies[(copies != 0) & ((copies < MIN_WEIGHT) | (copies > MAX_WEIGHT))]):
        span = "0 or more" if bad[0] < 0 else f"0, or from {MIN_WEIGHT:g} to {MAX_WEIGHT:g}"
        raise ValueError(f"weights must be {span}, not {bad[0]:g}.")
    if count and not copies.any():
        raise ValueError("weights are all 0, which leaves no points to fit.")
    return copies


def as_classes(y: ArrayLike, copies: Array) -> tuple[NDArray[Any], Indices]:
    """The labels in sorted order, and each point's place among them.

    A label whose points all have weight 0 is no class, and their place is -1.
    """
    labels, count = np.asarray(y), len(copies)
    if labels.shape not in ((count,), (count, 1)):
        raise ValueError(f"y must hold one label for each of the {count} points.")
    labels = labels.ravel()
    try:
        classes = _distinct(labels)
        missing = any(label is None or label != label for label in classes.tolist())
    except TypeError:  # they cannot be sorted
        missing = True
    if missing:
        raise ValueError("y has a missing label, or mixes numbers with text.")
    if not copies.all():
        classes = _distinct(labels[copies > 0])
    if len(classes) > MAX_CLASSES:
        raise ValueError(f"The limit is {MAX_CLASSES} classes; y holds {len(classes):,}.")
    places = np.full(count, -1)
    for place, label in enumerate(classes):
        places += (place + 1) * (labels == label)
    return classes, places


def _distinct(labels: NDArray[Any]) -> NDArray[Any]:
    """As `np.unique`, but without sorting every label where there are only two."""
    others = labels[labels != labels[:1]]
    if (others == others[:1]).all():
        labels = np.concatenate([labels[:1], others[:1]])
    return np.unique(labels)
