"""One run at one step: what every layer, read-out and view asks about."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

import core

from .contours import HUGE, Contours
from .points import Floats, Integers, Mask
from .training import Track, Trained

NONE: Integers = np.empty(0, np.int64)
CURVE_SAMPLES = 90  # along each axis
SCORE_RANGE = (-5.0, 4.0)  # the height of a one-dimensional plot, with room below for the points
PROBABILITY_RANGE = (-0.2, 1.08)


@dataclass(frozen=True)
class Moment:
    trained: Trained
    track: Track
    step: int

    @cached_property
    def theta(self) -> Floats:
        return self.track.run.thetas[self.step]

    @cached_property
    def outcome(self) -> core.Outcome:
        return self.track.run.outcome(self.step)

    @cached_property
    def finished(self) -> bool:
        return self.step == len(self.track.run) - 1 and not self.trained.scene["hand"]

    @cached_property
    def optimum(self) -> core.Optimum | None:
        """The exact optimum, once the run has ended there."""
        arrived = self.finished and self.outcome is core.Outcome.CONVERGED
        return self.track.run.best if arrived else None

    @cached_property
    def has_line(self) -> bool:
        """A run that ends at w = 0 is left with a trace of w, whose direction means nothing."""
        return bool(self.theta[1:].any()) and not (self.optimum and self.optimum.flat)

    @cached_property
    def norm(self) -> float:
        return math.hypot(*self.theta[1:].tolist())

    @cached_property
    def scores(self) -> Floats:
        """One for every point, test points included."""
        problem, training = self.track.run.problem, self.trained.training
        scores = np.empty(len(training))
        scores[training] = problem.phi @ self.theta
        if not training.all():
            scores[~training] = problem.scores(self.trained.scene.points.x[~training], self.theta)
        return np.clip(np.nan_to_num(scores), -HUGE, HUGE)

    @cached_property
    def margins(self) -> Floats:
        return (2 * self.trained.scene.points.y - 1) * self.scores

    @cached_property
    def cut(self) -> float:
        """The score above which we predict class 1. It moves only while its control shows."""
        scene = self.trained.scene
        if scene["view"] != "roc":
            return 0.0
        return scene["cutoff"] if self.track.is_svm else logit(scene["threshold"])

    @cached_property
    def wrong(self) -> Mask:
        return (self.scores > self.cut) != self.trained.scene.points.y

    @cached_property
    def support(self) -> Integers:
        ringed = self.optimum.support if self.optimum else None
        return NONE if ringed is None else self.trained.training_rows[ringed]

    @cached_property
    def pulling(self) -> Integers:
        if self.optimum:
            return NONE
        return self.trained.training_rows[self.track.run.pulling(self.step)]

    @cached_property
    def alpha(self) -> Floats | None:
        """For each training point: the optimum's once there, else the optimiser's own, if any."""
        if self.optimum and self.track.is_svm:
            return self.optimum.alpha
        return self.track.run.alpha(self.step)

    @cached_property
    def contours(self) -> Contours:
        theta = self.optimum.theta if self.optimum and not self.has_line else self.theta
        return score_contours(self.trained, self.track, theta)

    def projected(self, x: Floats, shortfall: Floats) -> Floats:
        """Where x lands when it moves along w until its score has risen by `shortfall`."""
        direction = self.theta[1:] / self.norm * self.track.run.problem.spread
        return x + np.outer(shortfall / self.norm, direction)


def moments(trained: Trained, step: int) -> list[Moment]:
    """Every track at this step. A run that has ended waits for the others."""
    return [Moment(trained, track, min(step, len(track.run) - 1)) for track in trained.tracks]


def logit(probability: float) -> float:
    return math.log(probability / (1 - probability))


def shows_probability(trained: Trained) -> bool:
    return trained.scene["model"] == "logistic"


def axis_ranges(trained: Trained) -> tuple[tuple[float, float], tuple[float, float]]:
    """Points on a line have their probability or score drawn above them."""
    above = PROBABILITY_RANGE if shows_probability(trained) else SCORE_RANGE
    return trained.window[0], (*trained.window, above)[1]


def score_contours(trained: Trained, track: Track, theta: Floats) -> Contours:
    samples = 2 if track.is_linear else CURVE_SAMPLES  # four corners fix a plane exactly
    across, up = axis_ranges(trained)
    if trained.scene.points.dimensions == 1:
        xs = np.linspace(*across, 2 if track.is_linear else 4 * samples)
        scores = track.run.problem.scores(xs[:, None], theta)
        return Contours(xs, np.array(up), np.array([scores, scores]))
    xs, ys = np.linspace(*across, samples), np.linspace(*up, samples)
    return Contours(xs, ys, track.run.problem.grid_scores(xs, ys, theta))
