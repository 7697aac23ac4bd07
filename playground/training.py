"""`run(scene)`: train whatever a scene asks for, behind a bounded cache."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from typing import Any

import numpy as np

import core
from core.settings import arguments

from .cache import BoundedCache
from .hand import hand_theta
from .points import Floats, Integers, Mask, Window
from .scene import Scene
from .settings import GHOST, MODEL, OPTIMISER
from .window import framed

GOLDEN = (5**0.5 - 1) / 2
NO_POINTS = "Click on the plane to place a point: the model needs both classes."
ONE_CLASS = "The model needs both classes: add a point of the other one (Shift-click)."
ONE_CLASS_LEFT = "Training needs both classes, and the test split took one: lower the test share."

_runs = BoundedCache[core.Run](
    entries=128,
    weight=120_000_000,
    # In bytes. Each step's record is small arrays and tuples, which outweigh a short theta.
    weigh=lambda run: 3 * (run.thetas.nbytes + run.problem.phi.nbytes) + 700 * len(run),
)


@dataclass(frozen=True)
class Track:
    """One run in the picture."""

    key: str  # the same for the same run
    run: core.Run
    label: str
    ghost: bool = False

    @property
    def is_svm(self) -> bool:
        return isinstance(self.run.problem.model, core.SVM)

    @property
    def is_linear(self) -> bool:
        return isinstance(self.run.problem.model.features, core.Linear)

    @property
    def model_key(self) -> str:
        return self.run.problem.model.key


@dataclass(frozen=True)
class Trained:
    scene: Scene
    training: Mask  # False for the test points
    tracks: tuple[Track, ...] = ()  # the scene's models, then its ghost
    obstacle: str = ""  # why there are no tracks
    held_window: Window | None = None  # the axes never move under a moving hand

    @cached_property
    def last(self) -> int:
        if self.scene["hand"]:
            return 0  # a hand-placed line is the start of a run that has not been asked for yet
        return max((len(track.run) - 1 for track in self.tracks), default=0)

    @cached_property
    def training_rows(self) -> Integers:
        """Where each point that `core` saw stands among all the points."""
        return np.flatnonzero(self.training)

    @cached_property
    def window(self) -> Window:
        spread = self.tracks[0].run.problem.spread if self.tracks else None
        return self.held_window or framed(self.scene.points, spread)


def run(scene: Scene) -> Trained:
    points = scene.points
    training = ~held_out(points.ids, scene["test"], scene["split"])
    x, y = points.x[training], points.y[training]
    if not 0 < y.sum() < len(y):
        both_placed = 0 < points.y.sum() < len(points)
        obstacle = ONE_CLASS_LEFT if both_placed else ONE_CLASS if len(points) else NO_POINTS
        return Trained(scene, training, obstacle=obstacle)
    plans = [_plan(model, scene.settings, x, y) for model in scene.models]
    pinned = scene["ghost"] and GHOST.read(scene["ghost"])
    if pinned and points.dimensions in core.FEATURES[pinned["features"]].dimensions:
        plans.append(_plan(pinned["model"], pinned, x, y))
    labels = [*(MODEL.options[model] for model in scene.models), "Ghost"]
    try:
        runs = _runs.get_all(dict(plans))
    except ValueError as refusal:  # past one of core's limits
        return Trained(scene, training, obstacle=str(refusal))
    tracks = (
        Track(key, runs[key], labels[index], ghost=index == len(scene.models))
        for index, (key, _) in enumerate(plans)
    )
    return Trained(scene, training, tuple(tracks))


def held_out(ids: Integers, share: float, seed: int) -> Mask:
    """Multiples of the golden ratio spread evenly, so any number of ids gives nearly the share."""
    return (ids * GOLDEN + seed * 2**0.5 + 0.5) % 1 < share


def parts(model_key: str, settings: Mapping[str, Any]) -> tuple[Any, Any, Any]:
    """The classes of the model, its features and its optimiser."""
    optimiser = core.OPTIMISERS[model_key][settings[OPTIMISER[model_key].key]]
    return core.MODELS[model_key], core.FEATURES[settings["features"]], optimiser


def _plan(
    model_key: str, settings: Mapping[str, Any], x: Floats, y: Integers
) -> tuple[str, Callable[[], core.Run]]:
    """A run's key, and the function that trains it."""

    def build(kind: Any, **extra: Any) -> Any:
        return kind(**arguments(kind.settings, settings), **extra)

    model_kind, features_kind, optimiser_kind = parts(model_key, settings)
    model, optimiser = build(model_kind, features=build(features_kind)), build(optimiser_kind)
    standardise, start, hand = settings["standardise"], settings["start"], settings.get("hand")
    if hand and isinstance(optimiser, core.SMO):  # it can only start from alpha = 0
        optimiser = core.HingeDescent()

    def first_theta() -> tuple[float, ...] | None:
        problem = core.pose(model, x, y, standardise)
        if hand:
            return hand_theta(hand, settings["scale"], problem)
        # A kernel's features change with the points, so a start may no longer fit them.
        return start if len(start) == problem.phi.shape[1] else None

    def train() -> core.Run:
        theta = first_theta() if hand or start else None
        return core.train(model, x, y, optimiser, standardise=standardise, start=theta)

    origin = (hand, settings["scale"]) if hand else start
    recipe = repr((model, optimiser, standardise, origin, x.shape)).encode()
    return blake2b(recipe + x.tobytes() + y.tobytes(), digest_size=12).hexdigest(), train
