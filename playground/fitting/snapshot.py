"""One run at one step: what every layer, read-out and view asks about."""

import math
from dataclasses import dataclass

import numpy as np

import core
from core.lazy import lazy

from ..aliases import Floats, Integers, Mask
from ..contours import HUGE, Contours
from ..messages import EXACT
from .track import Track
from .trained import Trained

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
            here, there = self.track.run.thetas[self.step : self.step + 2]
            theta = here + self.part * (there - here)
            return core.Fit(self.track.model, self.track.problem, theta, math.nan)
        return self.optimum or self.track.run[self.step]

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

    @lazy
    def margins(self) -> Floats:
        return (2 * self.trained.scene.points.y - 1) * self.scores

    @lazy
    def cut(self) -> float:
        """The score above which we predict class 1. It moves only while its control shows."""
        scene = self.trained.scene
        if scene.display.view != "roc":
            return 0.0
        return (
            logit(scene.display.threshold)
            if self.track.model.has_probability
            else scene.display.cutoff
        )

    @lazy
    def wrong(self) -> Mask:
        return (self.scores > self.cut) != self.trained.scene.points.y

    @lazy
    def support(self) -> Integers:
        ringed = self.optimum.support if self.optimum else None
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
            return self.optimum.alpha
        return self.track.run.alpha(self.step) if self.track.optimiser.dual else None

    @lazy
    def contours(self) -> Contours:
        return score_contours(self.trained, self.fit)

    def projected(self, x: Floats, shortfall: Floats) -> Floats:
        """Where x lands when it moves along w until its score has risen by `shortfall`."""
        direction = self.theta[1:] / self.norm * self.track.problem.spread
        return x + np.outer(shortfall / self.norm, direction)


def snapshots(trained: Trained, position: float) -> list[Snapshot]:
    """Every track at this position. Beside a hand-placed line, a ghost stands at its end."""
    position = trained.resolve(position)
    ghost_position = EXACT if trained.hand_fit else position
    return [
        Snapshot(trained, it, ghost_position if it.ghost else position) for it in trained.tracks
    ]


def logit(probability: float) -> float:
    return math.log(probability / (1 - probability))


def shows_probability(trained: Trained) -> bool:
    return trained.scene.method.model == "logistic"


def axis_ranges(trained: Trained) -> tuple[tuple[float, float], tuple[float, float]]:
    """Points on a line have their probability or score drawn above them."""
    above = PROBABILITY_RANGE if shows_probability(trained) else SCORE_RANGE
    return trained.viewport[0], (*trained.viewport, above)[1]


def score_contours(trained: Trained, fit: core.Fit) -> Contours:
    linear = fit.model.features.linear  # then the corners alone fix the score exactly
    across, up = axis_ranges(trained)
    if trained.scene.points.dimensions == 1:
        xs = np.linspace(*across, 2 if linear else 4 * CURVE_SAMPLES)
        return Contours(xs, np.array(up), np.tile(fit.decision_grid(xs), (2, 1)))
    xs, ys = (np.linspace(*ends, 2 if linear else CURVE_SAMPLES) for ends in (across, up))
    return Contours(xs, ys, fit.decision_grid(xs, ys))
