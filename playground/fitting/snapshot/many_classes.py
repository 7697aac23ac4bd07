"""A run on three to five classes, at one step."""

import math
from typing import Any

import numpy as np

import core
from core.lazy import lazy

from ...aliases import Floats, Integers, Mask
from ...contours import HUGE, Contours
from ...regions import Regions, vote_leads
from ..focus import Sides, focused, focused_sides, part_of, sides_of
from .two_classes import NONE, ROUNDING, Snapshot, sampled, shows_probability


class MulticlassSnapshot(Snapshot):
    """Its `fit` is a MulticlassFit. Only its parts have a w, margins and alphas."""

    @property
    def way(self) -> str:
        """How it fits many classes: softmax, ovo or ovr."""
        return self.track.model.multiclass

    @lazy
    def fit(self) -> Any:
        if self.optimum:
            return self.optimum
        run: Any = self.track.run
        if not self.part:
            return run[self.step]
        problem = run.problem
        thetas = [self.glided(it.thetas).ravel() for it in run.parts or [run]]
        fits = [
            core.Fit(problem.model, own, theta, math.nan)
            for own, theta in zip(problem.problems, thetas, strict=True)
        ]
        return core.MulticlassFit(problem.model, problem, problem.parts, fits)

    @lazy
    def has_line(self) -> bool:
        if self.optimum:
            return not self.optimum.flat
        if self.way != "softmax":
            return any(part.norm for part in self.fit.parts)
        return bool(np.abs(self.track.problem.phi[:, 1:] @ self.theta[:, 1:].T).max() > ROUNDING)

    @lazy
    def scores(self) -> Floats:
        """A row for every point, and a column for each fitted class: its score, or its votes."""
        return self.scores_at(self.trained.scene.points.x)

    def scores_at(self, x: Any) -> Floats:
        return np.clip(np.nan_to_num(self.fit.decision(x)), -HUGE, HUGE)

    @lazy
    def predicted(self) -> Integers:
        return np.take(self.trained.fitted, self.scores.argmax(axis=1))

    @lazy
    def wrong(self) -> Mask:
        return self.predicted != self.trained.scene.points.y

    def curves(self, xs: Floats) -> Floats:
        """One for each class, or in one against one for each pair."""
        if self.way == "ovo":
            return np.array([part.decision(xs) for part in self.fit.parts])
        scores = self.scores_at(xs)
        probable = shows_probability(self.trained)
        return (self.track.model.probabilities(scores) if probable else scores).T

    @lazy
    def support(self) -> Integers:
        """Those of the parts that are singled out, or else of any part."""
        if self.singled_out:
            return np.unique(np.concatenate([part.support for part in self.singled_out]))
        ringed = self.optimum.support if self.optimum else None
        return NONE if ringed is None else self.trained.training_rows[ringed]

    @lazy
    def pulling(self) -> Integers:
        if self.optimum:
            return NONE
        run: Any = self.track.run
        rows = [run.pulling(self.step, row) for row in range(len(run.parts) or 1)]
        return self.trained.training_rows[np.unique(np.concatenate(rows))]

    @lazy
    def regions(self) -> Regions:
        if self.way != "ovo":
            return Regions(*sampled(self.trained, self.fit.decision_grid))
        xs, ys, scores = sampled(
            self.trained, lambda *axes: np.array([it.decision_grid(*axes) for it in self.fit.parts])
        )
        return Regions(xs, ys, *vote_leads(scores, len(self.trained.fitted)))

    @lazy
    def log_odds(self) -> list[Contours]:
        """Of each class's probability. They bend less than it does, so they interpolate better."""
        scores = self.regions.scores
        h = self.track.model.probabilities(scores.reshape(len(scores), -1).T).T
        h = h.clip(1e-12, 1 - 1e-12).reshape(scores.shape)
        return [self.regions.contours(own) for own in np.log(h / (1 - h))]

    @lazy
    def singled_out(self) -> list[Snapshot]:
        return [self.of_part(sides) for sides in focused_sides(self.trained, self.track)]

    @property
    def focus(self) -> Snapshot:
        """The first part that is singled out, or else the first of all."""
        return self.singled_out[0] if self.singled_out else self._first_part

    @lazy
    def _first_part(self) -> Snapshot:
        return self.of_part(sides_of(self.trained, self.track)[0])

    def of_part(self, sides: Sides) -> Snapshot:
        part = part_of(self.trained, sides, [self.track])
        return Snapshot(part, part.tracks[0], self.position, self.part)


def focused_snapshots(now: list[Snapshot]) -> list[Snapshot]:
    """The tracks that have the first one's focus as a part, each as a snapshot of two classes."""
    if not now[0].trained.multiclass:
        return now
    part = focused(now[0].trained)
    return [Snapshot(part, track, now[0].position) for track in part.tracks]
