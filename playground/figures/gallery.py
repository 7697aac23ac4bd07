"""A card for each lesson: its question, and a small picture of one of its scenes."""

from functools import cache

import numpy as np

from ..aliases import Json
from ..contours import marks_at
from ..fitting.snapshot import axis_ranges, snapshots
from ..fitting.trained import run
from ..lessons import LESSONS
from ..messages import END, GalleryCard, Marks, Thumbnail
from ..scene import Scene
from .plane import layers
from .plane.backdrop import positions, weighted_sizes
from .theme import Theme

MOST_POINTS = 60
PICTURED = {"shading", "boundary", "ghost", "margin", "height", "support vectors"}


@cache
def gallery(dark: bool) -> list[GalleryCard]:
    return [
        {
            "name": name,
            "title": lesson.title,
            "question": lesson.question,
            "beats": len(lesson.beats),
            "picture": _thumbnail(lesson.beats[lesson.cover - 1].scene, Theme(dark)),
        }
        for name, lesson in LESSONS.items()
    ]


def _thumbnail(scene: Scene, theme: Theme) -> Thumbnail:
    trained = run(scene.changed(shading=True))
    now, spots = snapshots(trained, END), positions(trained)
    traces: list[Json] = [
        _trace(layer.style, layer.marks(now[layer.track]))
        for layer in layers(trained, theme)
        if layer.name in PICTURED
    ]
    for label in range(len(scene.points.classes)):
        rows = np.flatnonzero(scene.points.y == label)[:: -(-len(spots) // MOST_POINTS)]
        style = theme.class_marks(label, 11)
        sizes = weighted_sizes(scene.points, style, rows)
        traces.append(_trace(style, marks_at(spots[rows]) | {"marker": sizes}))
    return {"ranges": axis_ranges(trained), "traces": traces}


def _trace(style: Json, marks: Marks) -> Json:
    marker = {"marker": style["marker"] | marks["marker"]} if "marker" in marks else {}
    return {**style, **marks, **marker}
