"""`run(scene)`: train whatever a scene asks for, behind a bounded cache."""

from dataclasses import dataclass
from functools import partial

import numpy as np

import core
from core.lazy import lazy

from ..aliases import Floats, Integers, Mask, Viewport
from ..messages import END, EXACT
from ..scene import Scene
from ..scene.grips import theta_from_grips
from ..scene.parts import Method
from ..scene.viewport import framed, zoomed
from .cache import BoundedCache
from .multiclass import MulticlassTraining
from .naming import track_names
from .split import Cases, divided
from .track import Plan, Track, Training

REST = -1  # in place of a class: all but the positive one
NO_POINTS = "Click on the plane to place a point: the model needs both classes."
ONE_CLASS = "The model needs both classes: add a point of the other one (Shift-click)."
ONE_CLASS_LEFT = "Training needs both classes, and the test split took one: lower the test share."

_trainings = BoundedCache[Training](entries=128, weight=120_000_000, weigh=lambda it: it.size)


@dataclass(frozen=True)
class Trained:
    scene: Scene
    cases: Cases
    tracks: tuple[Track, ...] = ()  # the scene's models, then its ghost
    obstacle: str = ""  # why there are no tracks
    held_viewport: Viewport | None = None  # the axes' ranges, frozen during a drag
    solver_only: bool = False  # show the exact optimum without waiting for the run
    idle: bool = False  # no edit or drag waits for this reply, so a view may do some slow work
    # The classes that are told apart. Of two, a positive score stands for the second.
    fitted: tuple[int, ...] = (0, 1)
    preview: str | None = None  # stands in for the scene's focus while the pointer rests on it
    whole: "Trained | None" = None  # the many classes that this is a two-class part of

    @property
    def training(self) -> Mask:
        """False for the test points."""
        return self.cases.training

    @property
    def multiclass(self) -> bool:
        return len(self.fitted) > 2

    @lazy
    def method(self) -> Method:
        """The scene's method, with the optimisers that really run."""
        return self.scene.method.runnable(len((self.whole or self).fitted))

    @lazy
    def y(self) -> Integers:
        """With two classes: 1 for the points of the positive one, and 0 for all others."""
        return (self.scene.points.y == self.fitted[1]).astype(np.int64)

    @lazy
    def sided(self) -> Mask:
        """With two classes: the points that belong on one side or the other."""
        return np.isin(self.scene.points.y, self.fitted) | (REST in self.fitted)

    @lazy
    def names(self) -> list[str]:
        """Of the fitted classes."""
        return ["the rest" if k == REST else self.scene.points.classes[k] for k in self.fitted]

    @lazy
    def hand_fit(self) -> core.Fit | None:
        """A line fitted by hand. It stands in place of the first track's run."""
        display = self.scene.display
        if not (display.hand and self.tracks) or self.multiclass or self.whole:
            return None
        problem = self.tracks[0].problem
        return problem.fit(theta_from_grips(display.hand, display.scale, problem))

    @property
    def key(self) -> str:
        """The same for the same fits."""
        line = [str(self.hand_fit.theta.tolist())] if self.hand_fit else []
        return " ".join([track.key for track in self.tracks] + line)

    @lazy
    def last(self) -> int:
        """The last real step."""
        stepping = () if self.hand_fit else self.tracks
        return max((len(track.run) - 1 for track in stepping), default=0)

    @lazy
    def has_exact(self) -> bool:
        """Whether the exact optimum follows the last step."""
        return not self.hand_fit and any(it.best for it in self.tracks if not it.ghost)

    @lazy
    def ends_exact(self) -> bool:
        """Whether playback goes on to it. With a fixed rate, it stops at the last step."""
        return self.has_exact and not any(track.optimiser.fixed_rate for track in self.tracks)

    def resolve(self, position: float) -> int:
        """A whole step, or EXACT. A position past the timeline is where playback stops."""
        position = int(position)
        if self.is_exact(position):
            return EXACT
        if position == self.last + 1 and self.has_exact:
            return EXACT
        return position if position <= self.last else EXACT if self.ends_exact else self.last

    def is_exact(self, position: float) -> bool:
        """Whether this is the exact optimum, however long the run turns out to be."""
        return self.has_exact if position == EXACT else position == END and self.ends_exact

    def index(self, position: float) -> int:
        """Its place on the timeline, where the exact optimum comes after the last step."""
        return min(self.resolve(position), self.last + 1)

    def bookmark(self, position: float) -> int:
        """The position as a link or a file should keep it."""
        resolved = self.resolve(position)
        return END if resolved == EXACT and self.ends_exact else resolved

    @lazy
    def training_rows(self) -> Integers:
        """Where each point that `core` saw stands among all the points."""
        return np.flatnonzero(self.training)

    @lazy
    def home(self) -> Viewport:
        """What shows without a zoom."""
        scene, spread = self.scene, self.tracks[0].problem.spread if self.tracks else None
        probe = np.reshape(scene.probe, (-1, scene.points.dimensions))
        return self.held_viewport or framed(scene.points, probe, scene.viewport, spread)

    @lazy
    def viewport(self) -> Viewport:
        return zoomed(self.scene.display.zoom, self.home)


def run(scene: Scene) -> Trained:
    points, cases = scene.points, divided(scene.points, scene.split)
    x, y, weights = (
        points.x[cases.training],
        points.y[cases.training],
        cases.trained[cases.training],
    )
    fitted = fitted_classes(y, weights)
    if len(fitted) < 2:
        placed = fitted_classes(points.y, points.copies)
        obstacle = ONE_CLASS_LEFT if len(placed) > 1 else ONE_CLASS if len(points) else NO_POINTS
        return Trained(scene, cases, obstacle=obstacle)
    method = scene.method.runnable(len(fitted))
    ghost = scene.ghost and scene.ghost.runnable(len(fitted))
    plans = [Plan.of(model, method) for model in method.models]
    if ghost and points.dimensions in core.FEATURES[ghost.features].dimensions:
        plans.append(Plan.of(ghost.model, ghost))
    labels = track_names(method, ghost)
    keys = [plan.key(x, y, weights) for plan in plans]
    kind = MulticlassTraining if len(fitted) > 2 else Training
    try:
        found = _trainings.get_all(
            {key: partial(kind, plan, x, y, weights) for key, plan in zip(keys, plans, strict=True)}
        )
    except ValueError as refusal:  # past one of core's limits
        return Trained(scene, cases, obstacle=str(refusal))
    tracks = (
        Track(key, plans[index], found[key], labels[index], ghost=index == len(method.models))
        for index, key in enumerate(keys)
    )
    return Trained(scene, cases, tuple(tracks), fitted=fitted)


def fitted_classes(y: Integers, weights: Floats) -> tuple[int, ...]:
    return tuple(np.flatnonzero(np.bincount(y, weights)).tolist())
