"""The marks above points on a line: the curve, its residuals, and proportions for a crowd."""

import numpy as np

from ...contours import marks_at
from ...fitting.snapshot import Snapshot, axis_ranges
from ...fitting.trained import Trained
from ...messages import Marks
from .marks import segments

CROWD = 100  # points; with this many, their proportions say more than they do
BINS = 10


def height_curve(snapshot: Snapshot) -> Marks:
    """The probability, or the score."""
    (left, right), (floor, ceiling) = axis_ranges(snapshot.trained)
    xs = np.linspace(left, right, 240)
    heights = snapshot.height_of(snapshot.fit.decision(xs))
    return marks_at(np.column_stack([xs, heights.clip(100 * floor, 100 * ceiling).round(4)]))


def residuals(snapshot: Snapshot) -> Marks:
    """From each point's y to its h."""
    points, training = snapshot.trained.scene.points, snapshot.trained.training
    starts, ends = (
        np.column_stack([points.x, up]) for up in (points.y.astype(float), snapshot.heights)
    )
    return segments(starts[training], ends[training])


def proportions(trained: Trained) -> Marks:
    """The share of class 1 in bins that hold about equally many training points."""
    points = trained.scene.points
    x, y = points.x[trained.training, 0], points.y[trained.training]
    edges = np.quantile(x, np.linspace(0, 1, BINS + 1)[1:-1])
    bins = np.unique(np.digitize(x, edges), return_inverse=True)[1]
    means = [np.bincount(bins, values) / np.bincount(bins) for values in (x, y)]
    return marks_at(np.column_stack(means))
