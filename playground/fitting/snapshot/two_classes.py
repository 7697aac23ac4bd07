"""A run on two classes, at one step."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

import core
from core.lazy import lazy

from ...aliases import Floats, Integers, Mask
from ...contours import HUGE, Contours
from ...messages import EXACT
from ..track import Track
from ..trained import Trained

NONE: Integers = np.empty(0, np.int64)
ROUNDING = 1e-13  # in a score
CURVE_SAMPLES = 90  # along each axis
SCORE_RANGE = (-5.0, 5.0)  # the height of a one-dimensional plot, with room for the points
PROBABILITY_RANGE = (-0.14, 1.14)


@dataclass(frozen=True)
class Snapshot:
    trained: Trained
    track: Track
    position: int  # a step, or EXACT
    part: float = 0.0  # how far it has gone along the straight line to the next step

    @lazy
    def optimum(self) -> core.Optimum | None:
        """The exact optimum, if that is what shows."""
        return self.track.best if self.position == EXACT else None

    @lazy
    def by_hand(self) -> bool:
        return self.trained.hand_fit is not None and not self.track.ghost

    @lazy
    def step(self) -> int:
        """A run that has ended waits at its last step for the others."""
        return min(self.position, len(self.track.run) - 1) if self.position else 0

    @lazy
    def finished(self) -> bool:
        return not self.by_hand and self.step == len(self.track.run) - 1

    @lazy
    def fit(self) -> core.Fit:
        if self.by_hand and self.trained.hand_fit:
            return self.trained.hand_fit
        if self.part and not self.finished:
            theta = self.glided(self.track.run.thetas)
            return core.Fit(self.track.model, self.track.problem, theta, math.nan)
        return self.optimum or self.track.run[self.step]

    def glided(self, thetas: Floats) -> Floats:
        here, there = thetas.take([self.step, self.step + 1], axis=0, mode="clip")
        return here + self.part * (there - here)

    @property
    def theta(self) -> Floats:
        return self.fit.theta

    @lazy
    def norm(self) -> float:
        return self.fit.norm

    @lazy
    def has_line(self) -> bool:
        """Where the best w is 0, steps leave a trace of w that is only rounding."""
        if self.optimum or not self.norm:
            return bool(self.norm)
        return bool(np.abs(self.track.problem.phi[:, 1:] @ self.theta[1:]).max() > ROUNDING)

    @lazy
    def scores(self) -> Floats:
        """One for every point, test points included."""
        training = self.trained.training
        scores = np.empty(len(training))
        scores[training] = self.fit.training_scores()
        if not training.all():
            scores[~training] = self.fit.decision(self.trained.scene.points.x[~training])
        return np.clip(np.nan_to_num(scores), -HUGE, HUGE)

    @lazy
    def heights(self) -> Floats:
        return self.height_of(self.scores)

    def height_of(self, scores: Floats) -> Floats:
        """Where the curve above a line of points stands, for these scores."""
        return core.sigmoid(scores) if shows_probability(self.trained) else scores

    def curves(self, xs: Floats) -> Floats:
        """A row of heights for each curve above a line of points."""
        return self.height_of(self.fit.decision(xs))[None]

    @lazy
    def margins(self) -> Floats:
        return (2 * self.trained.y - 1) * self.scores

    @lazy
    def cut(self) -> float:
        """The score above which we predict class 1. It moves only while its control shows."""
        scene = self.trained.scene
        if scene.display.view != "roc" or self.trained.whole:
            return 0.0
        return (
            logit(scene.display.threshold)
            if self.track.model.has_probability
            else scene.display.cutoff
        )

    @lazy
    def predicted(self) -> Integers:
        """The class that each point is called."""
        return np.take(self.trained.fitted, self.scores > self.cut)

    @lazy
    def wrong(self) -> Mask:
        return ((self.scores > self.cut) != self.trained.y) | ~self.trained.sided

    @property
    def focus(self) -> "Snapshot":
        """What a question about two classes is put to."""
        return self

    @lazy
    def support(self) -> Integers:
        ringed = self.optimum.support if self.optimum and self.track.model.has_margin else None
        return NONE if ringed is None else self.trained.training_rows[ringed]

    @lazy
    def pulling(self) -> Integers:
        if self.optimum or self.by_hand:
            return NONE
        return self.trained.training_rows[self.track.run.pulling(self.step)]

    @lazy
    def alpha(self) -> Floats | None:
        """For each training point: the optimum's once there, else the optimiser's own, if any."""
        if self.optimum:
            return self.optimum.alpha if self.track.model.has_margin else None
        return self.track.run.alpha(self.step) if self.track.optimiser.dual else None

    @lazy
    def contours(self) -> Contours:
        return score_contours(self.trained, self.fit)

    def projected(self, x: Floats, shortfall: Floats) -> Floats:
        """Where x lands when it moves along w until its score has risen by `shortfall`."""
        direction = self.theta[1:] / self.norm * self.track.problem.spread
        return x + np.outer(shortfall / self.norm, direction)


def logit(probability: float) -> float:
    return math.log(probability / (1 - probability))


def shows_probability(trained: Trained) -> bool:
    return trained.scene.method.model == "logistic"


def axis_ranges(trained: Trained) -> tuple[tuple[float, float], tuple[float, float]]:
    """Points on a line have their probability or score drawn above them."""
    low, high = PROBABILITY_RANGE if shows_probability(trained) else SCORE_RANGE
    if (classes := len(trained.scene.points.classes)) > 2:  # their rails lie beneath the curves
        low -= (classes - 1) * rail_spacing(trained)
    return trained.viewport[0], (*trained.viewport, (low, high))[1]


def rail_spacing(trained: Trained) -> float:
    return 0.11 if shows_probability(trained) else 0.9


def score_contours(trained: Trained, fit: core.Fit) -> Contours:
    linear = fit.model.features.linear  # then the corners alone fix the score exactly
    return Contours(*sampled(trained, fit.decision_grid, corners_only=linear))


def sampled(
    trained: Trained, on_grid: Callable[..., Floats], corners_only: bool = False
) -> tuple[Floats, Floats, Floats]:
    """The axes of a grid over the picture, and the values on it."""
    across, up = axis_ranges(trained)
    if trained.scene.points.dimensions == 1:
        xs = np.linspace(*across, 2 if corners_only else 4 * CURVE_SAMPLES)
        return xs, np.array(up), on_grid(xs)[..., None, :].repeat(2, axis=-2)
    xs, ys = (np.linspace(*ends, 2 if corners_only else CURVE_SAMPLES) for ends in (across, up))
    return xs, ys, on_grid(xs, ys)
