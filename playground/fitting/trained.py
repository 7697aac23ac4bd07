"""`run(scene)`: train whatever a scene asks for, behind a bounded cache."""

from dataclasses import dataclass
from functools import partial

import numpy as np

import core
from core.lazy import lazy

from ..aliases import Integers, Mask, Viewport
from ..messages import END, EXACT
from ..scene import Scene
from ..scene.grips import theta_from_grips
from ..scene.viewport import framed, zoomed
from .cache import BoundedCache
from .naming import track_names
from .track import Plan, Track, Training

GOLDEN = (5**0.5 - 1) / 2
NO_POINTS = "Click on the plane to place a point: the model needs both classes."
ONE_CLASS = "The model needs both classes: add a point of the other one (Shift-click)."
ONE_CLASS_LEFT = "Training needs both classes, and the test split took one: lower the test share."

_trainings = BoundedCache[Training](entries=128, weight=120_000_000, weigh=lambda it: it.size)


@dataclass(frozen=True)
class Trained:
    scene: Scene
    training: Mask  # False for the test points
    tracks: tuple[Track, ...] = ()  # the scene's models, then its ghost
    obstacle: str = ""  # why there are no tracks
    held_viewport: Viewport | None = None  # the axes never move under a moving hand
    solver_only: bool = False  # show the exact optimum without waiting for the run

    @lazy
    def hand_fit(self) -> core.Fit | None:
        """A line fitted by hand. It stands in place of the first track's run."""
        display = self.scene.display
        if not (display.hand and self.tracks):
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
        """Whether playback goes on to it. A fixed rate's own ending is the thing to see."""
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
    points = scene.points
    training = ~held_out(points.ids, scene.split.share, scene.split.seed)
    x, y = points.x[training], points.y[training]
    if not 0 < y.sum() < len(y):
        both_placed = 0 < points.y.sum() < len(points)
        obstacle = ONE_CLASS_LEFT if both_placed else ONE_CLASS if len(points) else NO_POINTS
        return Trained(scene, training, obstacle=obstacle)
    plans = [Plan.of(model, scene.method) for model in scene.method.models]
    if scene.ghost and points.dimensions in core.FEATURES[scene.ghost.features].dimensions:
        plans.append(Plan.of(scene.ghost.model, scene.ghost))
    labels = track_names(scene)
    keys = [plan.key(x, y) for plan in plans]
    try:
        found = _trainings.get_all(
            {key: partial(Training, plan, x, y) for key, plan in zip(keys, plans, strict=True)}
        )
    except ValueError as refusal:  # past one of core's limits
        return Trained(scene, training, obstacle=str(refusal))
    tracks = (
        Track(key, plans[index], found[key], labels[index], ghost=index == len(scene.method.models))
        for index, key in enumerate(keys)
    )
    return Trained(scene, training, tuple(tracks))


def held_out(ids: Integers, share: float, seed: int) -> Mask:
    """Multiples of the golden ratio spread evenly, so any number of ids gives nearly the share."""
    return (ids * GOLDEN + seed * 2**0.5 + 0.5) % 1 < share
