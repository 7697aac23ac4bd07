"""A Scene: the points and every setting. The same Scene always gives the same run."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import Any

import numpy as np

import core
from core import MODELS

from .numbers import number
from .points import Json, Points
from .real_data import REAL_DATA
from .settings import SETTINGS, checked
from .sources import DATA, OWN, RECIPE, make_points
from .wording import quote

KERNEL_L2 = 0.1  # with a kernel and l2 = 0 the likelihood seldom has a maximum
AFTER_HAND = ("optimum", "scale")
TIED_TO_POINTS = {"start": (), "hand": (), "chosen": -1, "page": 1}
# Beyond these, plain gradient steps crawl. Examples worked by hand lie well within them.
LARGEST_ORDINARY = 20
NARROWEST_ORDINARY = 0.1


@dataclass(frozen=True)
class Scene:
    points: Points = field(default_factory=lambda: make_points(checked(RECIPE, {})))
    settings: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        settings = checked(SETTINGS, self.settings)
        if self.points.dimensions not in core.FEATURES[settings["features"]].dimensions:
            settings["features"] = "linear"
        if settings["features"] != "linear" or settings["model"] not in MODELS:
            settings["hand"] = ()
        recipe = checked(RECIPE, self.points.recipe or {"data": OWN})
        object.__setattr__(self, "settings", MappingProxyType(settings))
        if recipe != self.points.recipe:
            object.__setattr__(self, "points", replace(self.points, recipe=recipe))

    def __getitem__(self, key: str) -> Any:
        return self.settings[key] if key in self.settings else self.points.recipe[key]

    @property
    def models(self) -> tuple[str, ...]:
        return tuple(key for key in MODELS if self["model"] in (key, "both"))

    def changed(self, **change: Any) -> "Scene":
        """The scene after a person makes this change, with whatever follows from it."""
        scene = self
        if recipe := {key: change.pop(key) for key in RECIPE if key in change}:
            scene = scene.with_points(
                make_points(checked(RECIPE, {**self.points.recipe, **recipe}))
            )
        chosen = checked(SETTINGS, {**scene.settings, **change})
        follows = _consequences(scene.settings, chosen, change)
        return scene._succeeded_by(Scene(scene.points, chosen | follows), change)

    def with_points(self, points: Points) -> "Scene":
        """New points under the same model. A table is standardised only if its numbers need it."""
        settings = {**self.settings, **TIED_TO_POINTS}
        data = checked(RECIPE, points.recipe or {DATA.key: OWN})[DATA.key]
        if data in REAL_DATA and data != self[DATA.key]:
            settings["standardise"] = True
        elif points.axes != self.points.axes or (points.private and points.window is None):
            settings["standardise"] = bool(points.axes and reason_to_standardise(points))
        return self._succeeded_by(Scene(points, settings), {})

    def _succeeded_by(self, scene: "Scene", explicit: Json) -> "Scene":
        """Fitting by hand hides the optimum and scales w, but only while the line is there."""
        if scene["hand"] or not self["hand"]:
            return scene
        restored = {key: SETTINGS[key].default for key in AFTER_HAND if key not in explicit}
        return Scene(scene.points, {**scene.settings, **restored})

    def to_json(self) -> Json:
        return {"points": self.points.to_json(), "settings": dict(self.settings)}

    @classmethod
    def from_json(cls, data: Any) -> "Scene":
        if not isinstance(data, dict) or not isinstance(data.get("settings"), dict):
            raise ValueError("A scene needs points and settings.")
        return cls(Points.from_json(data.get("points")), data["settings"])


def reason_to_standardise(points: Points) -> str | None:
    """A clause that follows "because", or None for numbers of ordinary size."""
    if not len(points):
        return None
    for name, column in zip(points.axis_names, points.x.T, strict=True):
        size, span = np.abs(column).max(), np.ptp(column)
        is_narrow = 0 < span < max(NARROWEST_ORDINARY, size / LARGEST_ORDINARY)
        if size > LARGEST_ORDINARY or is_narrow:
            runs = "runs only" if is_narrow else "runs"
            return f"{quote(name)} {runs} from {number(column.min())} to {number(column.max())}"
    return None


def _consequences(before: Mapping[str, Any], after: Json, explicit: Json) -> Json:
    """Settings that move with a change, unless the change names them itself."""
    follows: Json = {}
    if any(before[key] != after[key] for key in ("features", "degree", "standardise")):
        follows["start"] = ()  # its coordinates meant something else
    was_kernel, is_kernel = (core.FEATURES[each["features"]].kernel for each in (before, after))
    if is_kernel and not was_kernel and after["l2"] == 0:
        follows["l2"] = KERNEL_L2
    if was_kernel and not is_kernel and after["l2"] == KERNEL_L2:
        follows["l2"] = 0
    return {key: value for key, value in follows.items() if key not in explicit}


def scene_of(x: Any = None, y: Any = None, **settings: Any) -> Scene:
    """A scene from typed points or from a data set: `scene_of(data="moons", model="svm")`."""
    scene = Scene() if x is None else Scene(Points.of(x, y, recipe={DATA.key: OWN}))
    return scene.changed(**settings)
