"""Reads a request from its text, and refuses one that the stage would not send."""

import json
from dataclasses import fields
from types import UnionType
from typing import Any, get_args, get_origin, is_typeddict

from ..messages import EXACT, TICKS, Request, TypedWeight
from ..scene.settings import FOCUS
from ..sharing.scene_files import LARGEST_FILE

LARGEST_REQUEST = 2 * LARGEST_FILE  # one scene, and the file that replaces it


class Malformed(ValueError):
    """Not something that the stage would send."""


def read_request(text: str) -> Request:
    try:
        if len(text) > LARGEST_REQUEST:
            raise ValueError("too long")
        request = Request(**json.loads(text))
    except (RecursionError, TypeError, ValueError) as error:
        raise Malformed("That is not a request.") from error
    if not _is_well_typed(request):
        raise Malformed("A field of the request has the wrong type.")
    return request


def _is_well_typed(request: Request) -> bool:
    return (
        all(_is_a(each.type, getattr(request, each.name)) for each in fields(request))
        and len(request.ahead) <= TICKS + 1
        and all(
            type(step) in (int, float) and 0 <= step <= EXACT
            for step in [request.step, *request.ahead]
        )
        and all(
            pair is None or _is_a_pair(pair) for pair in (request.pick, request.orbit, request.spot)
        )
        and 0 <= request.rise <= 1
        and request.preview in (None, *FOCUS.options)
        and (request.weigh is None or _is_a_typed_weight(request.weigh))
    )


def _is_a(annotation: Any, value: object) -> bool:
    kinds = get_args(annotation) if isinstance(annotation, UnionType) else [annotation]
    return type(value) in [dict if is_typeddict(it) else get_origin(it) or it for it in kinds]


def _is_a_typed_weight(typed: TypedWeight) -> bool:
    return {key: type(value) for key, value in typed.items()} == TypedWeight.__annotations__


def _is_a_pair(values: list[float]) -> bool:
    return len(values) == 2 and all(type(it) in (int, float) and abs(it) < 1e30 for it in values)
