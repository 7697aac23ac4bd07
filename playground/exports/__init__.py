"""Results to take away. Each export turns a scene at one step into the text of a file."""

from collections.abc import Callable
from dataclasses import dataclass

from ..look import Look
from ..scene import Scene
from ..scene_files import write_scene_file


@dataclass(frozen=True)
class Export:
    label: str
    filename: str
    write: Callable[[Scene, int, Look], str]  # may raise ValueError, in words for the person
    # The text is a Plotly figure as JSON, which the browser turns into an image of this format.
    image: str | None = None


EXPORTS = {
    "scene": Export(
        "Scene file", "scene.json", lambda scene, step, look: write_scene_file(scene, step)
    ),
}
