"""The marks above points on a line: the curve, its residuals, and proportions for a crowd."""

import numpy as np

from ...contours import marks_at
from ...fitting.snapshot import Snapshot, axis_ranges
from ...fitting.trained import Trained
from ...messages import Marks
from ...scene.points import Points
from .marks import segments

CROWD = 100  # from this many points, each bin's share of class 1 is drawn
BINS = 10
MOST_GROUPS = 100


def height_curve(snapshot: Snapshot, row: int = 0) -> Marks:
    """The probability, or the score. Many classes have a row of them each."""
    (left, right), (floor, ceiling) = axis_ranges(snapshot.trained)
    xs = np.linspace(left, right, 240)
    heights = snapshot.curves(xs)[row]
    return marks_at(np.column_stack([xs, heights.clip(100 * floor, 100 * ceiling).round(4)]))


def residuals(snapshot: Snapshot) -> Marks:
    """From each point's y to its h."""
    points, training = snapshot.trained.scene.points, snapshot.trained.training
    starts, ends = (
        np.column_stack([points.x, up]) for up in (points.y.astype(float), snapshot.heights)
    )
    return segments(starts[training], ends[training])


def has_groups(points: Points) -> bool:
    """Whether the points are counts at a few places, as in a table of doses."""
    return points.weights is not None and len(np.unique(points.x)) < min(len(points), MOST_GROUPS)


def proportions(trained: Trained, label: int) -> Marks:
    """A class's share of each group, or of bins that hold about equally many training points."""
    points, counted = trained.scene.points, trained.cases.trained > 0
    x, weights = points.x[counted, 0], trained.cases.trained[counted]
    edges = np.quantile(x, np.linspace(0, 1, BINS + 1)[1:-1])
    places = x if has_groups(points) else np.digitize(x, edges)
    bins = np.unique(places, return_inverse=True)[1]
    sums = [np.bincount(bins, weights * values) for values in (x, points.y[counted] == label)]
    return marks_at(np.column_stack(sums) / np.bincount(bins, weights)[:, None])
