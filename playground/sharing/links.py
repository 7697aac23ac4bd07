"""The app's state as the query of a link, and back. docs/links.md describes the format."""

import base64
import json
import zlib
from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

import numpy as np

from ..aliases import Json
from ..app_state import NAVIGATION, AppState
from ..fitting.positions import read_position, written_position
from ..scene import Scene
from ..scene.settings import SETTINGS, checked, spelled
from ..scene.sources import RECIPE, make_points
from .migration import from_version_1, settings_from_version_1
from .typed_links import understood

VERSION = 2
LONGEST_LINK = 6000  # common servers refuse an address of over 8 kB
MOST_LINKED_POINTS = 5000  # no use packing more, only to find that they do not fit
LARGEST_UNPACKED = 1_000_000

DECLARED = RECIPE | SETTINGS | NAVIGATION
KEYS = {"v", "step", "points", *DECLARED}
ALTERED = "This link was cut off or edited, so it may not show the scene that was shared."


@dataclass(frozen=True)
class Opened:
    state: AppState
    step: int | None = None
    notice: str = ""


def write_link(state: AppState, step: int | None = None) -> str | None:
    """The query, without its "?". None if the scene is too large for a link."""
    scene, beat = state.scene, state.current_beat
    if beat and beat.scene == scene and step is None:
        return _query(_without_defaults({**state.navigation}))
    values = {**scene.points.recipe, **scene.settings, **state.navigation}
    # The version leads and the check comes last, so that a cut anywhere between them shows.
    fields = {"v": VERSION, "data": scene.data, **_without_defaults(values)}
    if step is not None:
        fields["step"] = written_position(step)
    if scene.points != make_points(scene.points.recipe):
        if len(scene.points) > MOST_LINKED_POINTS:
            return None
        fields["points"] = _pack(scene)
    query = _query(fields | {"check": _check(fields)})
    return query if len(query) <= LONGEST_LINK else None


def read_link(query: str) -> Opened:
    """Raises ValueError, in words for the person who followed the link."""
    if len(query) > 2 * LONGEST_LINK:  # a mail program may have escaped it further
        raise ValueError(f"it is longer than the limit of {LONGEST_LINK:,} characters.")
    text = query.removeprefix("?").encode(errors="replace").decode()
    given = dict(parse_qsl(text, keep_blank_values=True))
    if not given.keys() & {"v", "points", "check"}:
        return _open_typed(given)
    version = read_version(given.get("v"))
    fields = {key: value for key, value in given.items() if key in KEYS}  # not a tracker's
    intact = given.get("check") == _check(fields)
    try:
        opened = Opened(
            _written_state(fields, version), read_step(fields), "" if intact else ALTERED
        )
        return upgraded(opened, version)
    except ValueError as error:
        raise error if intact else ValueError(f"it was cut off or edited. {error}") from None


def read_version(version: object) -> int:
    if str(version) not in map(str, range(1, VERSION + 1)):
        newer = str(version).isdecimal() and float(str(version)) > VERSION
        raise ValueError(
            "it comes from a newer Boundary Lab; update this one to open it."
            if newer
            else "its format version is cut off or edited."
        )
    return int(str(version))


def upgraded(opened: Opened, version: int) -> Opened:
    if version == VERSION:
        return opened
    scene, step = from_version_1(opened.state.scene, opened.step)
    return replace(opened, state=replace(opened.state, scene=scene), step=step)


def stored_points(scene: Scene) -> Json:
    """Links and files keep the viewport among the points, as their "window"."""
    return {**scene.points.to_json(), "window": scene.viewport}


def stored_settings(settings: Any, version: int) -> Any:
    return (
        settings_from_version_1(settings)
        if version == 1 and isinstance(settings, dict)
        else settings
    )


def stored_scene(points: Any, settings: Any) -> Scene:
    viewport = points.get("window") if isinstance(points, dict) else None
    return Scene.from_json({"points": points, "settings": settings, "viewport": viewport})


def read_step(fields: Json) -> int | None:
    return read_position(fields["step"]) if "step" in fields else None


def _written_state(fields: Json, version: int) -> AppState:
    """Taken to the letter: what the link omits is a default, and no setting moves another."""
    recipe = checked(RECIPE, _among(RECIPE, fields))
    settings = stored_settings(_among(SETTINGS, fields), version)
    if "points" in fields:
        scene = stored_scene(_unpack(fields["points"], recipe), settings)
    else:
        scene = Scene.of(make_points(recipe), settings)
    return AppState(scene).navigated(_among(NAVIGATION, fields))


def _open_typed(given: dict[str, str]) -> Opened:
    """As if the person had chosen the lesson, and then each setting, in the app."""
    fields, notice = understood(given, DECLARED | {"step": None})
    return Opened(AppState().changed(_among(DECLARED, fields)), read_step(fields), notice)


def _among(declared: Container[str], fields: Json) -> Json:
    return {key: value for key, value in fields.items() if key in declared}


def _without_defaults(values: Json) -> Json:
    return {key: value for key, value in values.items() if value != DECLARED[key].default}


def _query(fields: Json) -> str:
    return urlencode({key: spelled(value) for key, value in fields.items()}, safe=",")


def _check(fields: Json) -> str:
    return f"{zlib.crc32(_query(dict(sorted(fields.items()))).encode()):08x}"


def _pack(scene: Scene) -> str:
    data = stored_points(scene)
    data["ids"] = np.diff(scene.points.ids, prepend=0).tolist()  # mostly ones
    del data["recipe"]
    text = json.dumps(data, separators=(",", ":"))
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def _unpack(packed: str, recipe: Json) -> Json:
    try:
        inflater = zlib.decompressobj()
        text = inflater.decompress(base64.urlsafe_b64decode(packed + "=="), LARGEST_UNPACKED)
        if not inflater.eof:
            raise ValueError("unfinished")
        data = json.loads(text)
        data["ids"] = np.cumsum(np.array(data["ids"], dtype=float).clip(-1, 2**40))
    except (KeyError, OverflowError, RecursionError, TypeError, ValueError, zlib.error) as error:
        raise ValueError("Its points cannot be read.") from error
    return data | {"recipe": recipe}
