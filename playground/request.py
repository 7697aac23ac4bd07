"""What the stage asks of Python. It holds the whole visit, so any process can answer it."""

import json
from dataclasses import dataclass, field, fields
from types import UnionType
from typing import Any, get_args, get_origin

from .points import Json
from .reel import TICKS
from .scene_files import LARGEST_FILE
from .timeline import END, EXACT

LARGEST_REQUEST = 2 * LARGEST_FILE  # one scene, and the file that replaces it


class Malformed(ValueError):
    """Not something that the stage would send."""


@dataclass(frozen=True)
class Request:
    id: int = 0
    visit: Json = field(default_factory=dict)
    # What to do to the visit first:
    link: str | None = None  # open this query
    file: str | None = None  # open this scene file
    resume: Json | None = None  # go back to this visit, at its "step" if it has one
    points: Json | None = None  # take these points
    change: Json = field(default_factory=dict)
    pick: list[float] | None = None  # start from here on the landscape
    # What to send back:
    step: int = END
    show: bool = False  # what holds for the whole run
    solver_only: bool = False  # at the exact optimum, leave the run for a later request
    gesture: bool = False  # the hand is still moving
    moving: bool = False  # so is the playhead
    ahead: list[int] = field(default_factory=list)  # more frames, as time allows
    view: bool = False
    orbit: list[float] | None = None  # the turn and tilt of a 3-D view
    hover: int | None = None
    export: str | None = None
    dark: bool = False

    @classmethod
    def from_text(cls, text: str) -> "Request":
        try:
            if len(text) > LARGEST_REQUEST:
                raise ValueError("too long")
            request = cls(**json.loads(text))
        except (RecursionError, TypeError, ValueError) as error:
            raise Malformed("That is not a request.") from error
        if not request._is_well_typed():
            raise Malformed("A field of the request has the wrong type.")
        return request

    def _is_well_typed(self) -> bool:
        return (
            all(_is_a(each.type, getattr(self, each.name)) for each in fields(self))
            and len(self.ahead) <= TICKS + 1
            and all(type(step) is int and 0 <= step <= EXACT for step in [self.step, *self.ahead])
            and all(pair is None or _is_a_pair(pair) for pair in (self.pick, self.orbit))
        )


def _is_a(annotation: Any, value: object) -> bool:
    kinds = get_args(annotation) if isinstance(annotation, UnionType) else [annotation]
    return type(value) in [get_origin(kind) or kind for kind in kinds]


def _is_a_pair(values: list[float]) -> bool:
    return len(values) == 2 and all(type(it) in (int, float) and abs(it) < 1e300 for it in values)
