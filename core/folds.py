"""Folds for cross-validation. They divide cases, so a point of weight 10 may be in several."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Array, Indices, finite, require_whole


def held_out(
    folds: int | ArrayLike, classes: NDArray[np.generic], labels: Indices, copies: Array, seed: int
) -> Array:
    """(folds, points): how much of each point's weight each fold holds out."""
    if np.ndim(folds):
        held = _as_given(folds, copies)
    else:
        require_whole("folds", folds, 2)
        held = _stratified(int(np.asarray(folds)), classes, labels, copies, seed)
    for place, name in enumerate(classes.tolist()):
        if not (copies - held)[:, labels == place].any(axis=1).all():
            raise ValueError(f"One fold holds all of class {name}, which leaves none to train on.")
    return held


def cases(copies: Array) -> Array:
    """A whole weight counts that many cases. Any other point is one case."""
    return np.where(copies % 1 == 0, copies, 1)


def _as_given(folds: ArrayLike, copies: Array) -> Array:
    numbers = finite("folds", folds)
    if numbers.shape != copies.shape or (numbers % 1).any() or numbers.min() < 0:
        raise ValueError(
            f"folds must be a count, or a whole number from 0 for each of the {len(copies)} points."
        )
    return (numbers == np.unique(numbers[copies > 0])[:, None]) * copies


def _stratified(
    k: int, classes: NDArray[np.generic], labels: Indices, copies: Array, seed: int
) -> Array:
    """Shuffle each class, then deal its cases to the folds in turn, like cards."""
    require_whole("seed", seed, 0, 2**32 - 1)
    counts = cases(copies)
    for place, name in enumerate(classes.tolist()):
        if (total := counts[labels == place].sum()) < k:
            raise ValueError(
                f"{k} folds need at least {k} points of each class, and class {name} has {total:g}."
            )
    order = np.lexsort([np.random.RandomState(seed).rand(len(labels)), labels])
    dealt = np.concatenate([[0], counts[order].cumsum()])
    received = np.empty((k, len(labels)))
    received[:, order] = np.diff(np.ceil((dealt - np.arange(k)[:, None]) / k))
    return np.where(counts == copies, received, received * copies) + 0.0
