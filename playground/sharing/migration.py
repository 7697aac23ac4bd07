"""Opens what format version 1 stored, with the meaning that it had."""

from collections.abc import Mapping
from typing import Any

from ..aliases import Json
from ..fitting.trained import run
from ..messages import END
from ..scene import Scene
from ..scene.settings import GHOST

# At an automatic rate, version 1 ran these methods under the plain methods' names.
ACCELERATED = {"ascent": ("gradient", "nesterov"), "descent": ("hinge", "shor")}
LAYERS_THAT_WERE_ON = ("optimum", "support", "slack", "mistakes", "arrow")


def settings_from_version_1(stored: Mapping[str, Any]) -> Json:
    """What it stored, with the layers and the view that its omissions stood for."""
    settings = dict.fromkeys(LAYERS_THAT_WERE_ON, True) | {"proportions": False, **stored}
    view = settings.get("view", "none")
    # One switch showed both the support vectors and the points that pull.
    return settings | {"pulling": settings["support"], "view": "curve" if view == "none" else view}


def from_version_1(scene: Scene, step: int | None) -> tuple[Scene, int | None]:
    settings = {**scene.settings, **_optimisers(scene.settings)}
    if scene.ghost:
        ghost = scene.ghost.values()
        own = "ascent" if ghost["model"] == "logistic" else "descent"
        settings["ghost"] = GHOST.write(ghost | {own: _optimisers(ghost).get(own, ghost[own])})
    scene = Scene.of(scene.points, settings, scene.viewport)
    # A run's last step stood for its optimum, and showed the support vectors.
    return scene, END if step and step < END and step >= run(scene).last > 0 else step


def _optimisers(settings: Mapping[str, Any]) -> Json:
    if settings["rate"] != "auto":
        return {}
    return {key: new for key, (old, new) in ACCELERATED.items() if settings[key] == old}
