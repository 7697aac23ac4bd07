"""Where each layer's marks lie at one moment, as the x and y of its trace."""

from typing import Any

import numpy as np

from ...aliases import Floats, Integers, Json, Mask
from ...contours import marks_at, no_marks
from ...fitting.snapshot import Snapshot, score_contours
from ...fitting.track import Track
from ...fitting.trained import Trained
from ...messages import Marks
from .backdrop import point_size, positions, weighted_sizes

LETTER_W = np.array([[-1, 0.7], [-0.5, -0.7], [0, 0.6], [0.5, -0.7], [1, 0.7]])


def boundary(snapshot: Snapshot) -> Marks:
    return snapshot.contours.lines(snapshot.cut) if snapshot.has_line else no_marks()


def optimum(trained: Trained, track: Track) -> Marks:
    best = track.best
    return score_contours(trained, best).lines(0) if best and not best.flat else no_marks()


def margins(snapshot: Snapshot) -> Marks:
    return snapshot.contours.lines(-1, 1) if snapshot.has_line else no_marks()


def region(low: float, high: float, snapshot: Snapshot) -> Marks:
    if not snapshot.has_line and not snapshot.optimum:
        return no_marks()
    return snapshot.contours.between(low, high)


def points_at(snapshot: Snapshot, which: Integers | Mask) -> Marks:
    return marks_at(positions(snapshot.trained)[which])


def around(snapshot: Snapshot, which: Integers | Mask, style: Json) -> Marks:
    """Outlines that grow with their points."""
    marks, points = points_at(snapshot, which), snapshot.trained.scene.points
    if points.weights is not None:
        marks["marker"] = weighted_sizes(points, style, which)
    return marks


def mistakes(label: int, style: Json, snapshot: Snapshot) -> Marks:
    own = snapshot.trained.scene.points.y == label
    return around(snapshot, snapshot.wrong & own & snapshot.has_line, style)


def support(style: Json, snapshot: Snapshot) -> Marks:
    return around(snapshot, snapshot.support, style)


def pulling(style: Json, snapshot: Snapshot) -> Marks:
    return around(snapshot, snapshot.pulling, style)


def working_pair(snapshot: Snapshot) -> Marks:
    pair = None if snapshot.optimum or snapshot.by_hand else snapshot.track.run.pair(snapshot.step)
    return points_at(snapshot, snapshot.trained.training_rows[list(pair or ())])


def alphas(snapshot: Snapshot) -> Marks:
    """A disc behind each point, whose area grows with its alpha."""
    assert snapshot.alpha is not None
    active = np.flatnonzero(snapshot.alpha)
    share = snapshot.alpha[active] / (snapshot.alpha.max() or 1)
    sizes = point_size(len(snapshot.alpha)) * np.sqrt(1.2 + 6 * share)
    marker = {"size": sizes.round(1).tolist()}
    return points_at(snapshot, snapshot.trained.training_rows[active]) | {"marker": marker}


def slack(snapshot: Snapshot) -> Marks:
    """From each point that falls short to its own margin line."""
    if not snapshot.has_line:
        return no_marks()
    points = snapshot.trained.scene.points
    short = (snapshot.margins < 1 - 1e-6) & (snapshot.trained.cases.trained > 0)
    x, sign, scores = points.x[short], 2.0 * snapshot.trained.y[short] - 1, snapshot.scores[short]
    if points.dimensions == 1:  # drawn upright, from the score to its margin level, f = ±1
        return segments(np.column_stack([x, scores]), np.column_stack([x, sign]))
    # Early in a run every point has a long one, and at full strength they would bury the picture.
    side = np.ptp(snapshot.trained.viewport[0]) / snapshot.track.problem.spread[0]
    reach = 2 * side * snapshot.norm  # any further is off the plane
    shortfall = np.clip(sign - scores, -reach, reach)
    ink = np.minimum(np.abs(shortfall) / snapshot.norm, side).sum() / side
    opacity = round(float(2 / max(ink, 2)) ** 0.8, 2)
    return segments(x, snapshot.projected(x, shortfall)) | {"opacity": opacity}


def arrow(snapshot: Snapshot) -> Marks:
    """w at its true length where that fits, from the boundary's point nearest the middle."""
    if not snapshot.has_line:
        return no_marks()
    problem, viewport = snapshot.track.problem, np.array(snapshot.trained.viewport)
    middle = viewport.mean(axis=1)[None]
    tail = snapshot.projected(middle, snapshot.cut - problem.scores(middle, snapshot.theta))
    side = np.ptp(viewport[0]) / problem.spread[0]
    length, barb = np.clip(snapshot.norm, 0.07 * side, 0.3 * side), 0.022 * side
    forward = snapshot.theta[1:] / snapshot.norm
    sideways = np.array([-forward[1], forward[0]])
    gap = [np.nan, np.nan]
    outline = [[0, 0], [length, 0], gap]
    outline += [[length - barb, barb / 2], [length, 0], [length - barb, -barb / 2], gap]
    letter = (length + 1.2 * barb) * forward + barb / 2 * LETTER_W  # text is slow to move
    shape = np.vstack([np.array(outline) @ np.array([forward, sideways]), letter])
    return marks_at(tail + shape * problem.spread)


def numbers(snapshot: Snapshot) -> Marks:
    spots = positions(snapshot.trained)
    return marks_at(spots) | {"text": [str(index + 1) for index in range(len(spots))]}


def grips(snapshot: Snapshot) -> Marks:
    return marks_at(np.reshape(snapshot.trained.scene.display.hand, (2, 2)))


def thinned(marks: Any, most: int, stride: int) -> Any:
    """The first `most` marks, each of which takes `stride` vertices."""
    if isinstance(marks, dict):
        return {key: thinned(value, most, stride) for key, value in marks.items()}
    return marks[: most * stride] if isinstance(marks, list) else marks


def segments(starts: Floats, ends: Floats) -> Marks:
    return marks_at(np.stack([starts, ends, np.full_like(starts, np.nan)], axis=1).reshape(-1, 2))
