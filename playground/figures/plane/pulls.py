"""An arrow on each point, as long as its term in the gradient.

It points the way that the point pushes the boundary, away from its own side. Above a line of
points it is upright, and shows the way that the point pulls the curve.
"""

import numpy as np

import core

from ...aliases import Floats
from ...contours import marks_at, no_marks
from ...fitting.snapshot import Snapshot, axis_ranges
from ...messages import Marks
from .backdrop import positions

VERTICES = 6  # in an arrow: the shaft, two barbs and a gap
LONGEST, SHORTEST, BARB = 0.13, 0.006, 0.014  # as shares of the plane's side


def pulls(snapshot: Snapshot) -> Marks:
    trained, problem = snapshot.trained, snapshot.track.problem
    sizes = problem.weights * np.linalg.norm(problem.phi, axis=1)
    # One scale holds for the whole run: the longest arrow is the largest term that there can be.
    lengths = LONGEST * _shares(snapshot) * sizes / sizes.max()
    drawn = np.flatnonzero(lengths > SHORTEST)
    if not len(drawn):
        return no_marks()
    rows, sides = trained.training_rows[drawn], np.diff(axis_ranges(trained)).ravel()
    if len(problem.centre) == 1:
        forward: Floats = np.outer(problem.sign[drawn], [0, 1])
        tails = np.column_stack([positions(trained)[rows, 0], snapshot.heights[rows]])
    else:
        tails = positions(trained)[rows]
        forward = -problem.sign[drawn, None] * _uphill(snapshot, tails, sides)
    return marks_at(_arrows(tails / sides, forward, lengths[drawn, None]) * sides)


def _shares(snapshot: Snapshot) -> Floats:
    """Each training point's factor in the gradient, as a share of the most that it can be."""
    problem = snapshot.track.problem
    if snapshot.alpha is not None:
        each = snapshot.alpha / np.where(problem.weights > 0, problem.weights, 1)
        return each / ((each.max() or 1.0) if problem.model.hard_margin else problem.C)
    scores = snapshot.scores[snapshot.trained.training]
    shares = np.abs(problem.model.loss.derivative(scores, problem.sign))
    if snapshot.track.optimiser.stochastic and not (snapshot.optimum or snapshot.by_hand):
        return shares * np.isin(snapshot.trained.training_rows, snapshot.pulling)
    return shares


def _uphill(snapshot: Snapshot, spots: Floats, sides: Floats) -> Floats:
    """Unit vectors along which the score rises. While w is 0, those after the coming step."""
    fit: core.Fit = snapshot.fit
    if not snapshot.has_line and not snapshot.optimum:
        fit = snapshot.track.run[min(snapshot.step + 1, len(snapshot.track.run) - 1)]
    nudges = 1e-4 * np.diag(sides)
    slopes = np.column_stack([fit.decision(spots + it) - fit.decision(spots - it) for it in nudges])
    return slopes / np.maximum(np.linalg.norm(slopes, axis=1, keepdims=True), 1e-300)


def _arrows(tails: Floats, forward: Floats, lengths: Floats) -> Floats:
    tips, barbs = tails + lengths * forward, np.minimum(BARB, lengths / 2)
    back, aside = tips - barbs * forward, barbs / 2 * forward[:, ::-1] * [-1, 1]
    outline = [tails, tips, back + aside, tips, back - aside, np.full_like(tips, np.nan)]
    return np.stack(outline, axis=1).reshape(-1, 2)
