"""A scene as a JSON file, and back. docs/links.md describes the format."""

import json

from ..app_state import AppState
from ..fitting.positions import written_position
from ..messages import SCENE_FORMAT
from ..scene import Scene
from .links import (
    VERSION,
    Opened,
    read_step,
    read_version,
    stored_points,
    stored_scene,
    stored_settings,
    upgraded,
)

LARGEST_FILE = 5_000_000  # room for the most points that a scene may have, at full precision


def write_scene_file(scene: Scene, step: int) -> str:
    head = {"format": SCENE_FORMAT, "version": VERSION, "step": written_position(step)}
    return (
        json.dumps(
            head | {"points": stored_points(scene), "settings": scene.settings},
            separators=(",", ":"),
        )
        + "\n"
    )


def read_scene_file(text: str) -> Opened:
    """Raises ValueError, in words for the person who chose the file."""
    if len(text) > LARGEST_FILE:
        raise ValueError(f"it is larger than the limit of {LARGEST_FILE // 10**6} MB.")
    try:
        data = json.loads(text.removeprefix("\ufeff"))  # Notepad may add that mark
    except (RecursionError, ValueError) as error:
        raise ValueError("it is cut off, or is not a scene file.") from error
    if not isinstance(data, dict) or data.get("format") != SCENE_FORMAT:
        raise ValueError("it is not a Boundary Lab scene file.")
    version = read_version(data.get("version"))
    scene = stored_scene(data.get("points"), stored_settings(data.get("settings"), version))
    return upgraded(Opened(AppState(scene), read_step(data)), version)
