"""Where each layer's marks lie at one moment, as the x and y of its trace."""

from typing import Any

import numpy as np

import core

from ..contours import marks_at, no_marks
from ..moment import Moment, axis_ranges, score_contours, shows_probability
from ..numbers import number
from ..points import Floats, Integers, Json, Mask
from ..track import Track
from ..training import Trained
from .backdrop import point_size, positions

LETTER_W = np.array([[-1, 0.7], [-0.5, -0.7], [0, 0.6], [0.5, -0.7], [1, 0.7]])


def boundary(moment: Moment) -> Json:
    return moment.contours.lines(moment.cut) if moment.has_line else no_marks()


def optimum(trained: Trained, track: Track) -> Json:
    best = track.best
    return score_contours(trained, best).lines(0) if best and not best.flat else no_marks()


def margins(moment: Moment) -> Json:
    return moment.contours.lines(-1, 1) if moment.has_line else no_marks()


def region(low: float, high: float, moment: Moment) -> Json:
    if not moment.has_line and not moment.optimum:
        return no_marks()
    return moment.contours.between(low, high)


def points_at(moment: Moment, which: Integers | Mask) -> Json:
    return marks_at(positions(moment.trained)[which])


def mistakes(moment: Moment) -> Json:
    return points_at(moment, moment.wrong) if moment.has_line else no_marks()


def support(moment: Moment) -> Json:
    return points_at(moment, moment.support)


def pulling(moment: Moment) -> Json:
    return points_at(moment, moment.pulling)


def working_pair(moment: Moment) -> Json:
    pair = None if moment.optimum or moment.by_hand else moment.track.run.pair(moment.step)
    return points_at(moment, moment.trained.training_rows[list(pair or ())])


def alphas(moment: Moment) -> Json:
    """A disc behind each point, whose area grows with its alpha."""
    assert moment.alpha is not None
    active = np.flatnonzero(moment.alpha)
    share = moment.alpha[active] / (moment.alpha.max() or 1)
    sizes = point_size(len(moment.alpha)) * np.sqrt(1.2 + 6 * share)
    marker = {"size": sizes.round(1).tolist()}
    return points_at(moment, moment.trained.training_rows[active]) | {"marker": marker}


def slack(moment: Moment) -> Json:
    """From each point that falls short to its own margin line."""
    if not moment.has_line:
        return no_marks()
    points = moment.trained.scene.points
    short = (moment.margins < 1 - 1e-6) & moment.trained.training
    x, sign, scores = points.x[short], 2.0 * points.y[short] - 1, moment.scores[short]
    if points.dimensions == 1:  # drawn upright, between the score and the level that it owes
        return _segments(np.column_stack([x, scores]), np.column_stack([x, sign]))
    # Early in a run every point has a long one, and at full strength they would bury the picture.
    side = np.ptp(moment.trained.window[0]) / moment.track.problem.spread[0]
    reach = 2 * side * moment.norm  # any further is off the plane
    shortfall = np.clip(sign - scores, -reach, reach)
    ink = np.minimum(np.abs(shortfall) / moment.norm, side).sum() / side
    faded = {"opacity": round(float(2 / max(ink, 2)) ** 0.8, 2)}
    return _segments(x, moment.projected(x, shortfall)) | faded


def arrow(moment: Moment) -> Json:
    """w at its true length where that fits, from the boundary's point nearest the middle."""
    if not moment.has_line:
        return no_marks()
    problem, window = moment.track.problem, np.array(moment.trained.window)
    middle = window.mean(axis=1)[None]
    tail = moment.projected(middle, moment.cut - problem.scores(middle, moment.theta))
    side = np.ptp(window[0]) / problem.spread[0]
    length, barb = np.clip(moment.norm, 0.07 * side, 0.3 * side), 0.022 * side
    forward = moment.theta[1:] / moment.norm
    sideways = np.array([-forward[1], forward[0]])
    gap = [np.nan, np.nan]
    outline = [[0, 0], [length, 0], gap]
    outline += [[length - barb, barb / 2], [length, 0], [length - barb, -barb / 2], gap]
    letter = (length + 1.2 * barb) * forward + barb / 2 * LETTER_W  # text is slow to move
    shape = np.vstack([np.array(outline) @ np.array([forward, sideways]), letter])
    return marks_at(tail + shape * problem.spread)


def height_curve(moment: Moment) -> Json:
    """Above one-dimensional points: the probability, or the score."""
    (left, right), (floor, ceiling) = axis_ranges(moment.trained)
    xs = np.linspace(left, right, 240)
    scores = moment.fit.decision(xs)
    heights = core.sigmoid(scores) if shows_probability(moment.trained) else scores
    return marks_at(np.column_stack([xs, heights.clip(100 * floor, 100 * ceiling).round(4)]))


def perpendicular(moment: Moment) -> Json:
    """From the chosen point to its foot on the boundary, labelled with the length."""
    scene = moment.trained.scene
    index = scene.points.index_of(scene["chosen"])
    assert index is not None
    start = positions(moment.trained)[index]
    if not (moment.has_line and moment.track.is_linear):
        return marks_at(start[None]) | {"text": []}
    foot, score = start.copy(), moment.scores[[index]]
    foot[: scene.points.dimensions] = moment.projected(scene.points.x[[index]], -score)[0]
    length = f"<b>{number(abs(score[0]) / moment.norm, 3)}</b>"
    # The label stands to one side, clear of the point however short the distance is.
    forward = np.r_[moment.theta[1:], 0][:2] / moment.norm
    aside = 0.07 * np.diff(axis_ranges(moment.trained)).ravel() * [-forward[1], forward[0]]
    vertices = np.array(
        [start, foot, [np.nan, np.nan], (start + foot) / 2 + aside * np.sign(aside[1] or 1)]
    )
    return marks_at(vertices) | {"text": ["", "", "", length]}


def grips(moment: Moment) -> Json:
    return marks_at(np.reshape(moment.trained.scene["hand"], (2, 2)))


def thinned(marks: Any, most: int, stride: int) -> Any:
    """The first `most` marks, each of which takes `stride` vertices."""
    if isinstance(marks, dict):
        return {key: thinned(value, most, stride) for key, value in marks.items()}
    return marks[: most * stride] if isinstance(marks, list) else marks


def _segments(starts: Floats, ends: Floats) -> Json:
    return marks_at(np.stack([starts, ends, np.full_like(starts, np.nan)], axis=1).reshape(-1, 2))
