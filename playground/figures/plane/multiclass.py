"""The layers of three to five classes: regions, borders, ties, and the parts singled out.

The layers are the same whatever is singled out, so a preview needs only a frame.
"""

import math
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

from ...contours import joined, no_marks
from ...fitting.focus import sides_of
from ...fitting.snapshot import MulticlassSnapshot, logit
from ...fitting.track import Track
from ...fitting.trained import Trained
from ...messages import EXACT, Marks
from ..theme import Theme
from . import marks, on_a_line
from .layer import BOUNDARY_HELP, GHOST_HELP, SEGMENT, Layer, track_colour, track_line

REGION_SHADE, CONFIDENT_SHADE = 0.13, 0.09
CONFIDENT = (0.7, 0.9)  # the probabilities at which the colour deepens
CONFIDENT_LEGEND = "deeper above " + " and ".join(f"{level:.0%}" for level in CONFIDENT)
FADED = 0.25  # the borders, while a part is singled out
TIE_HELP = "No class has more votes than every other here, so the first of those that tie wins."
PART_HELP = "The line of the class or pair that is singled out."

Draw = Callable[[Any], Marks]


def shading(trained: Trained, theme: Theme) -> Iterator[Layer]:
    model = trained.tracks[0].model
    for k, label in enumerate(trained.fitted):
        shades = [(REGION_SHADE, partial(_region, k))]
        shades += [
            (CONFIDENT_SHADE, partial(_confident, k, it))
            for it in CONFIDENT
            if model.has_probability
        ]
        for depth, (shade, draw) in enumerate(shades):
            style = theme.fill(f"class {label}", shade)
            legend = CONFIDENT_LEGEND if (k, depth) == (0, 1) else ""
            yield Layer("shading", style, draw, legend, "shading", plain=True)
    if model.multiclass == "ovo":
        style = theme.fill("muted", 0.5) | theme.line("ink", 1, "dot")
        yield Layer("ties", style, _ties, "votes tie", plain=True, help=TIE_HELP)


def borders(trained: Trained, track: Track, theme: Theme) -> Iterator[Layer]:
    flat = trained.scene.points.dimensions == 1
    if flat:
        yield from _curves(trained, track, theme)
    name, help = ("ghost", GHOST_HELP) if track.ghost else ("boundary", BOUNDARY_HELP)
    style = track_line(trained, track, theme, 1.5 if flat else 2.4)
    yield Layer(name, style, _borders, track.label if len(trained.tracks) > 1 else name, help=help)


def parts(trained: Trained, track: Track, theme: Theme) -> Iterator[Layer]:
    """The optimum's borders, and the line and margins of each part that is singled out."""
    colour, first = track_colour(trained, track), track is trained.tracks[0]
    best = MulticlassSnapshot(trained, track, EXACT)
    exact = cache(lambda: best.regions.borders if best.optimum and best.has_line else no_marks())
    style = theme.line("optimum", 5, opacity=0.35)
    yield Layer("optimum", style, lambda _: exact(), "optimum" * first, "optimum", plain=True)
    if track.model.has_margin:
        band = singled_out(partial(marks.region, -1, 1))
        yield Layer("band", theme.fill(colour, 0.05), band, switch="margins", plain=True)
        style = theme.line(colour, 1.5, "dash")
        yield Layer("margin", style, singled_out(marks.margins), "margin", "margins")
        if track.is_linear or trained.scene.points.dimensions == 1:
            style, slack = theme.line("wrong", 1.3, opacity=0.6), singled_out(marks.slack)
            yield Layer("slack", style, slack, "slack", "slack", SEGMENT, plain=True)
    label = "line singled out" * first
    yield Layer("part", theme.line(colour, 3), singled_out(marks.boundary), label, help=PART_HELP)


def singled_out(draw: Draw) -> Draw:
    """Marks of two classes, drawn for each part that is singled out."""
    return lambda snapshot: joined([draw(part) for part in snapshot.singled_out])


def _curves(trained: Trained, track: Track, theme: Theme) -> Iterator[Layer]:
    """Above a line of points: each class's probability or score, or each pair's score."""
    voting = track.model.multiclass == "ovo"
    colours = (
        ["muted"] * len(sides_of(trained, track))
        if voting
        else [f"class {k}" for k in trained.fitted]
    )
    dash = "solid" if track is trained.tracks[0] else "dot" if track.ghost else "dash"
    for row, colour in enumerate(colours):
        style = theme.line(colour, 1.5 if voting else 2.6, dash)
        style["line"]["simplify"] = False
        yield Layer("height", style, partial(on_a_line.height_curve, row=row))


def _region(k: int, snapshot: Any) -> Marks:
    return snapshot.regions.won_by(k) if snapshot.has_line else no_marks()


def _confident(k: int, level: float, snapshot: Any) -> Marks:
    return snapshot.log_odds[k].between(logit(level), math.inf) if snapshot.has_line else no_marks()


def _ties(snapshot: Any) -> Marks:
    return snapshot.regions.ties() if snapshot.has_line else no_marks()


def _borders(snapshot: Any) -> Marks:
    found = snapshot.regions.borders if snapshot.has_line else no_marks()
    return found | {"opacity": FADED if snapshot.singled_out else 1}
