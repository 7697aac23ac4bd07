"""Results to take away. Each export turns a scene at one step into the text of a file."""

from collections.abc import Callable
from dataclasses import dataclass

from ...figures.theme import Theme
from ...scene import Scene
from ..scene_files import write_scene_file
from .animation import SCRIPTS, animation_html
from .coefficients import coefficients_csv
from .picture import picture_json
from .script import python_script
from .sheets import history_csv, points_csv, validation_csv


@dataclass(frozen=True)
class Export:
    label: str
    filename: str
    write: Callable[[Scene, int, Theme], str]  # may raise ValueError, in words for the person
    # The text is a Plotly figure as JSON, which the browser turns into an image of this format.
    image: str | None = None
    slot: str | None = None  # the place in the text where the browser puts its scripts


EXPORTS = {
    "png": Export("Picture (PNG)", "boundary.png", picture_json, image="png"),
    "svg": Export("Picture (SVG)", "boundary.svg", picture_json, image="svg"),
    "points": Export("Points (CSV)", "points.csv", lambda scene, *_: points_csv(scene)),
    "history": Export("History (CSV)", "history.csv", lambda scene, *_: history_csv(scene)),
    "coefficients": Export(
        "Coefficients (CSV)", "coefficients.csv", lambda scene, *_: coefficients_csv(scene)
    ),
    "validation": Export(
        "Cross-validation (CSV)", "validation.csv", lambda scene, *_: validation_csv(scene)
    ),
    "script": Export("Python script", "fit.py", lambda scene, *_: python_script(scene)),
    "scene": Export(
        "Scene file", "scene.json", lambda scene, step, _: write_scene_file(scene, step)
    ),
    "animation": Export(
        "Animation (HTML)",
        "animation.html",
        lambda scene, _, theme: animation_html(scene, theme),
        slot=SCRIPTS,
    ),
}
