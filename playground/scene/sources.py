"""Where points come from: a seeded data set, a real one, or a blank to draw on."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np

import core
from core.settings import Choice, Setting, arguments

from ..real_data import REAL_DATA
from .points import Points

OWN = "own"  # points that no recipe can make again
EDITED = " (edited)"  # follows the name of a data set whose points have been changed
BLANKS = {"plane": ("Empty plane", 2), "line": ("Empty line (1-D)", 1)}

DATA = Choice(
    "data",
    "Data",
    "Start from these points, then edit them.",
    default=next(iter(core.DATASETS)),
    options={
        **{key: dataset.label for key, dataset in core.DATASETS.items()},
        **{key: real.label for key, real in REAL_DATA.items()},
        **{key: label for key, (label, _) in BLANKS.items()},
        OWN: "Custom points",
    },
)
RECIPE: dict[str, Setting] = {"data": DATA} | {
    setting.key: setting for dataset in core.DATASETS.values() for setting in dataset.settings
}


def ingredients(data: str) -> tuple[Setting, ...]:
    """The settings that shape this data set."""
    return core.DATASETS[data].settings if data in core.DATASETS else ()


def make_points(recipe: Mapping[str, Any]) -> Points:
    return _make(tuple(recipe.items()))


@lru_cache(maxsize=16)
def _make(items: tuple[tuple[str, Any], ...]) -> Points:
    recipe = dict(items)
    data = recipe["data"]
    if data in core.DATASETS:
        made = core.DATASETS[data].make(**arguments(ingredients(data), recipe))
        return Points.of(*made, recipe=recipe)
    if data in REAL_DATA:
        real = REAL_DATA[data]
        return Points.of(*real.make(), recipe=recipe, axes=real.axes, classes=real.classes)
    _, dimensions = BLANKS.get(data, BLANKS["plane"])
    return Points.of(np.empty((0, dimensions)), [], recipe=recipe)


def is_edited(points: Points) -> bool:
    """Whether these points began as a data set, and differ from it now."""
    return points.recipe["data"] != OWN and points != make_points(points.recipe)


def credit(points: Points) -> str:
    real = REAL_DATA.get(points.recipe["data"])
    return real.credit if real else ""
