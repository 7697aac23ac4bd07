"""Level lines and filled regions of a sampled surface, as the x and y of Plotly traces."""

import math
from typing import Any

import numpy as np
from contourpy import contour_generator

from .aliases import Floats
from .messages import Marks

HUGE = 1e100


def no_marks() -> Marks:
    return {"x": [], "y": []}


def marks_at(vertices: Floats) -> Marks:
    """Rows of (x, y). A row of NaN lifts the pen, which JSON spells as null."""
    gaps = np.flatnonzero(~np.isfinite(vertices).all(axis=1)).tolist()
    x, y = vertices.T.tolist()
    for gap in gaps:
        x[gap] = y[gap] = None
    return {"x": x, "y": y}


def vertices_of(marks: Marks) -> Floats:
    return np.array([marks["x"], marks["y"]], dtype=float).T


def joined(pieces: list[Marks]) -> Marks:
    """As one trace, with the pen lifted between them."""
    drawn = [piece for piece in pieces if piece["x"]]
    return {
        "x": [value for piece in drawn for value in (None, *piece["x"])][1:],
        "y": [value for piece in drawn for value in (None, *piece["y"])][1:],
    }


class Contours:
    def __init__(self, xs: Floats, ys: Floats, heights: Floats) -> None:
        self._generator: Any = contour_generator(
            xs,
            ys,
            np.clip(heights, -HUGE, HUGE),  # nothing is drawn where a height is NaN
            line_type="ChunkCombinedNan",
            fill_type="ChunkCombinedOffset",
        )
        # A plane's few corners are exact. A curve's many are cut to a tenth of a pixel.
        span = min(xs[-1] - xs[0], ys[-1] - ys[0])
        self._decimals = None if heights.size == 4 else 4 - math.floor(math.log10(span))

    def lines(self, *levels: float) -> Marks:
        found = (self._generator.lines(level)[0][0] for level in levels)
        return self._joined([line for line in found if line is not None])

    def between(self, low: float, high: float) -> Marks:
        bounds = max(low, -2 * HUGE), min(high, 2 * HUGE)
        (vertices,), (starts,) = self._generator.filled(*bounds)
        return self._joined([] if vertices is None else np.split(vertices, starts[1:-1]))

    def _joined(self, pieces: list[Floats]) -> Marks:
        if not pieces:
            return no_marks()
        gap = np.full((1, 2), np.nan)
        vertices = np.concatenate([part for piece in pieces for part in (gap, piece)][1:])
        return marks_at(vertices if self._decimals is None else vertices.round(self._decimals))
