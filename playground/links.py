"""A visit as the query of a link, and back. docs/links.md describes the format."""

import base64
import json
import zlib
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl, urlencode

import numpy as np

from core.settings import Range

from .points import Json, Points
from .scene import Scene
from .settings import SETTINGS, spelled
from .sources import RECIPE
from .visit import TOUR, Visit

VERSION = 1
LONGEST_LINK = 6000  # common servers refuse an address of over 8 kB
MOST_LINKED_POINTS = 5000  # no use packing more, only to find that they do not fit
LARGEST_UNPACKED = 1_000_000

STEP = Range("step", "Step", "Where the playhead stands.", 0, 0, 10**6, whole=True)
DECLARED = RECIPE | SETTINGS | TOUR
KEYS = {"v", "step", "points", *DECLARED}
ALTERED = "This link was cut off or edited, so it may not show the scene that was shared."


@dataclass(frozen=True)
class Opened:
    visit: Visit
    step: int | None = None
    notice: str = ""


def write_link(visit: Visit, step: int | None = None) -> str | None:
    """The query, without its "?". None if the scene is too large for a link."""
    scene, beat = visit.scene, visit.current_beat
    tour = {key: value for key, value in visit.tour.items() if value != TOUR[key].default}
    if beat and beat.scene == scene and step is None:
        return _query(tour)
    values = {key: scene[key] for key in (*RECIPE, *SETTINGS)}
    written = {key: value for key, value in values.items() if value != DECLARED[key].default}
    # A setting that reading would move away from its default has to be spelled out as well.
    read = Scene().changed(**written)
    written |= {key: value for key, value in values.items() if value != read[key]}
    fields = {"v": VERSION, "data": scene["data"], **written, **tour}
    if step is not None:
        fields["step"] = step
    if scene.points != read.points:
        if len(scene.points) > MOST_LINKED_POINTS:
            return None
        fields["points"] = _pack(scene.points)
    query = _query(fields | {"check": _check(fields)})
    return query if len(query) <= LONGEST_LINK else None


def read_link(query: str) -> Opened:
    """Raises ValueError, in words for the person who followed the link."""
    if len(query) > 2 * LONGEST_LINK:
        raise ValueError(f"it is longer than the limit of {LONGEST_LINK:,} characters.")
    given = dict(parse_qsl(query.removeprefix("?"), keep_blank_values=True))
    fields = {key: value for key, value in given.items() if key in KEYS}  # not a tracker's
    require_version(fields.get("v", str(VERSION)))
    versioned = "v" in fields
    intact = not versioned or given.get("check") == _check(fields)
    try:
        return replace(_open(fields, versioned), notice="" if intact else ALTERED)
    except ValueError as error:
        raise error if intact else ValueError(f"it was cut off or edited. {error}") from None


def require_version(version: object) -> None:
    if str(version) != str(VERSION):
        newer = str(version).isdecimal() and str(version) != "0"
        raise ValueError(
            "it comes from a newer Boundary Lab; update this one to open it."
            if newer
            else "its format version is cut off or edited."
        )


def _open(fields: dict[str, str], versioned: bool) -> Opened:
    change = {key: value for key, value in fields.items() if key in DECLARED}
    tour = {key: change.pop(key) for key in TOUR if key in change}
    # A link that we wrote holds the whole scene. A typed one starts from its lesson's.
    visit = Visit().changed(change).toured(tour) if versioned else Visit().changed(change | tour)
    if "points" in fields:
        points = replace(_unpack(fields["points"]), recipe=visit.scene.points.recipe)
        visit = replace(visit, scene=Scene(points, {**visit.scene.settings, **_own(change)}))
    return Opened(visit, int(STEP.check(fields["step"])) if "step" in fields else None)


def _own(change: dict[str, str]) -> dict[str, str]:
    return {key: value for key, value in change.items() if key in SETTINGS}


def _query(fields: Json) -> str:
    return urlencode({key: spelled(value) for key, value in fields.items()}, safe=",")


def _check(fields: Json) -> str:
    return f"{zlib.crc32(_query(dict(sorted(fields.items()))).encode()):08x}"


def _pack(points: Points) -> str:
    data = points.to_json() | {"ids": np.diff(points.ids, prepend=0).tolist()}  # mostly ones
    del data["recipe"]
    text = json.dumps(data, separators=(",", ":"))
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def _unpack(packed: str) -> Points:
    try:
        inflater = zlib.decompressobj()
        text = inflater.decompress(base64.urlsafe_b64decode(packed + "=="), LARGEST_UNPACKED)
        if not inflater.eof:
            raise ValueError("unfinished")
        data = json.loads(text)
        data["ids"] = np.cumsum(np.array(data["ids"], dtype=float).clip(-1, 2**40))
    except (KeyError, OverflowError, RecursionError, TypeError, ValueError, zlib.error) as error:
        raise ValueError("Its points cannot be read.") from error
    return Points.from_json(data)
