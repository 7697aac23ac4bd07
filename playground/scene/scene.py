"""A Scene: the points and every setting. The same Scene always gives the same run."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import core
from core.lazy import lazy

from ..aliases import Json, Viewport
from ..real_data import REAL_DATA
from .parts import Display, Method, Split
from .points import Points
from .settings import GHOST, SETTINGS, VIEW_LAYERS, checked
from .sources import DATA, OWN, RECIPE, make_points
from .standardising import reason_to_standardise
from .viewport import read_viewport

KERNEL_L2 = 0.1  # with a kernel and l2 = 0 the likelihood seldom has a maximum
AFTER_HAND = ("optimum", "scale")
TIED_TO_POINTS = ("start", "hand", "chosen", "bump", "probe", "zoom", "page", "focus")


@dataclass(frozen=True, eq=False)
class Scene:
    # What trains:
    points: Points
    split: Split
    method: Method
    ghost: Method | None  # another method, pinned for comparison
    # What only shows:
    display: Display
    viewport: Viewport | None  # None until the points have been framed

    @classmethod
    def of(
        cls,
        points: Points | None = None,
        settings: Mapping[str, Any] | None = None,
        viewport: Viewport | None = None,
    ) -> "Scene":
        """From settings by name. They are checked, and those left out take their defaults."""
        points = make_points(checked(RECIPE, {})) if points is None else points
        values = checked(SETTINGS, settings or {})
        if points.dimensions not in core.FEATURES[values["features"]].dimensions:
            values["features"] = "linear"
        if values["features"] != "linear" or values["model"] not in core.MODELS:
            values["hand"] = ()
        if (recipe := checked(RECIPE, points.recipe or {DATA.key: OWN})) != points.recipe:
            points = replace(points, recipe=recipe)
        ghost = Method.of(GHOST.read(values["ghost"])) if values["ghost"] else None
        return cls(points, Split.of(values), Method.of(values), ghost, Display.of(values), viewport)

    @lazy
    def settings(self) -> Mapping[str, Any]:
        """Every setting by name, as links, files and controls need them."""
        ghost = GHOST.write(self.ghost.values()) if self.ghost else ""
        return self.method.values() | self.split.values() | {"ghost": ghost} | self.display.values()

    def __getitem__(self, key: str) -> Any:
        """A setting or a part of the points' recipe, for code that knows only its name."""
        return self.settings[key] if key in self.settings else self.points.recipe[key]

    def __eq__(self, other: object) -> bool:
        """The same points and settings, wherever the viewport is."""
        if not isinstance(other, Scene):
            return NotImplemented
        return self.points == other.points and self.settings == other.settings

    @property
    def data(self) -> str:
        """The data set that the points began as."""
        return self.points.recipe[DATA.key]

    @property
    def measured(self) -> int | None:
        """The index of the point whose distance to the line is shown."""
        return self.points.index_of(self.display.chosen)

    @property
    def probe(self) -> tuple[float, ...]:
        """Empty unless it has a number for each column."""
        return self.display.probe if len(self.display.probe) == self.points.dimensions else ()

    def changed(self, **change: Any) -> "Scene":
        """The scene after a person makes this change, with whatever follows from it."""
        scene = self
        if recipe := {key: change.pop(key) for key in RECIPE if key in change}:
            scene = scene.with_points(
                make_points(checked(RECIPE, {**self.points.recipe, **recipe}))
            )
        chosen = checked(SETTINGS, {**scene.settings, **change})
        follows = _consequences(scene.settings, chosen, change)
        return scene._followed_by(Scene.of(scene.points, chosen | follows, scene.viewport), change)

    def with_points(self, points: Points) -> "Scene":
        """New points under the same model. A table is standardised only if its numbers need it."""
        settings = {key: it for key, it in self.settings.items() if key not in TIED_TO_POINTS}
        data = checked(RECIPE, points.recipe or {DATA.key: OWN})[DATA.key]
        if data in REAL_DATA and data != self.data:
            settings["standardise"] = True
        elif points.axes != self.points.axes or points.private:
            settings["standardise"] = bool(points.axes and reason_to_standardise(points))
        return self._followed_by(Scene.of(points, settings), {})

    def _followed_by(self, scene: "Scene", explicit: Json) -> "Scene":
        """Fitting by hand may reveal the optimum and scale w, but only while the line is there."""
        if scene.display.hand or not self.display.hand:
            return scene
        restored = {key: SETTINGS[key].default for key in AFTER_HAND if key not in explicit}
        return Scene.of(scene.points, {**scene.settings, **restored}, scene.viewport)

    def to_json(self) -> Json:
        points, settings = self.points.to_json(), dict(self.settings)
        return {"points": points, "settings": settings, "viewport": self.viewport}

    @classmethod
    def from_json(cls, data: Any) -> "Scene":
        if not isinstance(data, dict) or not isinstance(data.get("settings"), dict):
            raise ValueError("A scene needs points and settings.")
        points = Points.from_json(data.get("points"))
        return cls.of(points, data["settings"], read_viewport(data.get("viewport"), points))


def _consequences(before: Mapping[str, Any], after: Json, explicit: Json) -> Json:
    """Settings that move with a change, unless the change names them itself."""
    follows: Json = {}
    if any(before[key] != after[key] for key in ("features", "degree", "standardise")):
        follows["start"] = ()  # its coordinates meant something else
    if before["view"] != after["view"]:
        follows |= dict.fromkeys(VIEW_LAYERS.get(before["view"], ()), False)
        follows |= dict.fromkeys(VIEW_LAYERS.get(after["view"], ()), True)
    was_kernel, is_kernel = (core.FEATURES[each["features"]].kernel for each in (before, after))
    if is_kernel and not was_kernel and after["l2"] == 0:
        follows["l2"] = KERNEL_L2
    if was_kernel and not is_kernel and after["l2"] == KERNEL_L2:
        follows["l2"] = 0
    return {key: value for key, value in follows.items() if key not in explicit}


def scene_of(x: Any = None, y: Any = None, **settings: Any) -> Scene:
    """A scene from typed points or from a data set: `scene_of(data="moons", model="svm")`."""
    scene = Scene.of() if x is None else Scene.of(Points.of(x, y, recipe={DATA.key: OWN}))
    return scene.changed(**settings)
