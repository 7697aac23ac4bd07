"""How well the predictions match the classes. A point of weight 3 counts three times."""

import numpy as np

from ..aliases import Floats
from .snapshot import Snapshot
from .trained import Trained

IMBALANCED = 2  # where one class outweighs another this many times, accuracy alone misleads


def confusion(snapshot: Snapshot, weights: Floats) -> Floats:
    """A row for each true class, and a column for what it is called."""
    points = snapshot.trained.scene.points
    count = len(points.classes)
    cells = np.bincount(count * points.y + snapshot.predicted, weights, count**2)
    return cells.reshape(count, count).astype(float)


def accuracy(counts: Floats) -> float | None:
    return float(counts.trace() / counts.sum()) if counts.any() else None


def recalls(counts: Floats) -> Floats:
    """The share of each class that is found. NaN for a class with no cases."""
    return _shares(counts.diagonal(), counts.sum(axis=1))


def precisions(counts: Floats) -> Floats:
    """The share of each prediction that is right. NaN for a class that is never predicted."""
    return _shares(counts.diagonal(), counts.sum(axis=0))


def balanced_accuracy(counts: Floats) -> float | None:
    """The mean of the classes' recalls."""
    return float(np.nanmean(recalls(counts))) if counts.any() else None


def rare_class(trained: Trained) -> int | None:
    """The lightest of the fitted classes, if they are imbalanced."""
    totals = np.bincount(trained.scene.points.y, trained.cases.trained)[list(trained.fitted)]
    return trained.fitted[totals.argmin()] if totals.max() >= IMBALANCED * totals.min() else None


def _shares(parts: Floats, totals: Floats) -> Floats:
    return parts / np.where(totals > 0, totals, np.nan)
