"""A box in three dimensions, seen as flat marks.

Plotly's own 3-D needs WebGL, which takes over a second to start where there is no graphics card.
"""

import math
from collections.abc import Sequence

import numpy as np

from ...aliases import Floats, Json
from ...contours import marks_at
from ...messages import Figure
from ...text.names import as_text, brief
from ...text.numbers import number
from ..theme import Theme

FIRST_TURN = 0.6  # radians, like every angle here
STEEPEST = 1.4
SIDES = np.array([1, 1, 0.85])  # half of each side, as drawn
MOST_TICKS = 5
GAP = [math.nan] * 3


class Camera:
    """`box` has a row of (low, high) for each axis. The third axis points up."""

    def __init__(self, box: Floats, theme: Theme, first_tilt: float) -> None:
        turn, tilt = theme.orbit or (FIRST_TURN, first_tilt)
        tilt = min(max(tilt, 0), STEEPEST)
        self.orbit, self._box, self._theme = [turn, tilt], box, theme
        self._middle, self._half = box.mean(axis=1), np.ptp(box, axis=1) / 2
        right, level = np.array([math.cos(turn), math.sin(turn), 0]), math.cos(tilt)
        eye = np.array([right[1] * level, -right[0] * level, math.sin(tilt)])
        zoom = 1 / max(math.sqrt(2) * math.sin(tilt) + SIDES[2] * level, 1.25)
        self._flatten = zoom * SIDES[:, None] * np.column_stack([right, np.cross(eye, right)])
        self._near = np.where(eye >= 0, 1.0, -1.0)  # a corner of the cube from -1 to 1
        self.towards_eye = eye / SIDES * self._half  # in the box's own units

    def marks(self, positions: Floats) -> Json:
        return self._cube_marks((positions - self._middle) / self._half)

    def figure(self, names: Sequence[str], traces: list[Json]) -> Figure:
        """The traces, in front of the box's three far walls."""
        hidden = {"visible": False, "fixedrange": True}
        layout = self._theme.layout(
            xaxis=hidden | {"range": [-1.45, 1.45]},
            yaxis=hidden | {"range": [-1.12, 1.05], "scaleanchor": "x"},
            margin={"l": 0, "r": 0, "t": 0, "b": 0},
        )
        return {"data": [self._walls(), *traces, *self._labels(names)], "layout": layout}

    def _cube_marks(self, positions: Floats) -> Json:
        return {**marks_at((positions @ self._flatten).round(3))}

    def _ticks(self, axis: int) -> tuple[Floats, Floats]:
        """Round values along an axis, and where they lie in the cube."""
        low, high = self._box[axis]
        power = 10.0 ** math.floor(math.log10((high - low) / MOST_TICKS))
        step = next(it * power for it in (1, 2, 5, 10) if it * power * MOST_TICKS >= high - low)
        values = step * np.arange(math.ceil(low / step), math.floor(high / step) + 1)
        return values, (values - self._middle[axis]) / self._half[axis]

    def _walls(self) -> Json:
        lines = []
        for axis in range(3):
            for place in (-1, 1, *self._ticks(axis)[1]):
                # Across one wall to the far edge, and on across the next.
                line = np.array([-self._near] * 3 + [GAP])
                line[0, axis - 1], line[2, axis - 2] = self._near[axis - 1], self._near[axis - 2]
                line[:3, axis] = place
                lines.append(line)
        return self._theme.line("muted", 1, opacity=0.2) | self._cube_marks(np.vstack(lines))

    def _labels(self, names: Sequence[str]) -> list[Json]:
        """Along the floor's two near edges, and up the edge on the left."""
        across, deep, _ = self._near
        sides = np.array([[across, -deep, 0], [-across, deep, 0]])
        left = sides[(sides @ self._flatten[:, 0]).argmin()]
        edges = np.array([[0, deep, -1], [across, 0, -1], left])
        traces = []
        for axis, edge in enumerate(edges):
            values, places = self._ticks(axis)
            spots = edge * [1.16, 1.16, 1.08] + np.outer(places, np.eye(3)[axis])
            traces.append(self._text(spots, [number(value, 6) for value in values], 11))
        spots = np.array([*(edges[:2] * [1.5, 1.5, 1.2]), left * 0.9 + [0, 0, 1.25]])
        return [*traces, self._text(spots, [as_text(brief(name)) for name in names], 13)]

    def _text(self, spots: Floats, words: list[str], size: float) -> Json:
        style = {"type": "scatter", "mode": "text", "textfont": {"size": self._theme.size(size)}}
        return style | self._cube_marks(spots) | {"text": words}
