"""Points and labels as callers give them: lists, arrays or DataFrames, and any two labels."""

from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Array, finite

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


def as_classes(y: ArrayLike, count: int) -> tuple[NDArray[Any], Array]:
    """The labels in sorted order, and each point's sign: -1 for the first and +1 for the second."""
    labels = np.asarray(y)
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
    if len(classes) > 2:
        raise ValueError(f"y must hold two classes, not {len(classes):,}.")
    return classes, np.where(labels == classes[-1:], 1.0, -1.0)


def _distinct(labels: NDArray[Any]) -> NDArray[Any]:
    """As `np.unique`, but without sorting every label where there are only two."""
    others = labels[labels != labels[:1]]
    if (others == others[:1]).all():
        labels = np.concatenate([labels[:1], others[:1]])
    return np.unique(labels)
