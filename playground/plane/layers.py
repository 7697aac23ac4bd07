"""Which layers a scene has, from the bottom up, and the legend that names them."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial

from ..look import Look, brief
from ..moment import logit
from ..points import Json
from ..settings import GHOST, LAYERS
from ..track import Track
from ..training import Trained
from . import marks
from .backdrop import point_size
from .layer import Layer, track_colour

PROBABILITY_SHADES = "probability 0.5, 0.7, 0.9", tuple(map(logit, (0.5, 0.7, 0.9)))
SCORE_SHADES = "score", (0.0, 1.0)
DEEPEST = 0.18  # the opacity of all the shades together


def layers(trained: Trained, look: Look) -> list[Layer]:
    return switched_on(trained, every_layer(trained, look))


def switched_on(trained: Trained, every: list[Layer]) -> list[Layer]:
    return [layer for layer in every if not layer.switch or trained.scene[layer.switch]]


def legend(trained: Trained, every: list[Layer], look: Look) -> list[Json]:
    """The classes, then the layers. An entry with a switch turns its layer on and off."""
    names = map(brief, trained.scene.points.classes)
    entries = [
        {"label": name, "style": look.class_marks(label, 11)} for label, name in enumerate(names)
    ]
    if trained.scene["test"]:
        entries.append({"label": "test point", "style": look.marks("muted", "circle-open", 11)})
    helps = {switch.key: switch.help for switch in LAYERS}
    for layer in every:
        if layer.legend:
            entry: Json = {"label": layer.legend, "style": layer.style}
            if layer.switch:
                entry |= {"key": layer.switch, "on": trained.scene[layer.switch]}
                entry |= {"help": helps[layer.switch]}
            entries.append(entry)
    return entries


def every_layer(trained: Trained, look: Look) -> list[Layer]:
    if not trained.tracks:
        return []
    every = list(_shading(trained.tracks[0], look))
    for index, track in reversed(list(enumerate(trained.tracks))):
        made = _ghost(trained, track, look) if track.ghost else _model(trained, track, look)
        every += [replace(layer, track=index) if index else layer for layer in made]
    return [*every, *_annotations(trained, look)]


def _shading(track: Track, look: Look) -> Iterator[Layer]:
    """Faint regions laid one over another, so that colour deepens with the score."""
    name, levels = PROBABILITY_SHADES if track.model.has_probability else SCORE_SHADES
    for level in levels:
        for label, ends in enumerate([(-math.inf, -level), (level, math.inf)]):
            style = look.fill(f"class {label}", DEEPEST / len(levels))
            shown_as = name if label and not level else ""
            yield Layer(
                "shading", style, partial(marks.region, *ends), shown_as, "shading", wash=True
            )


def _model(trained: Trained, track: Track, look: Look) -> Iterator[Layer]:
    colour, scene, has_margin = track_colour(trained, track), trained.scene, track.model.has_margin
    size, on_a_line = point_size(len(scene.points)), scene.points.dimensions == 1
    # It is a layer even with no optimum to draw, so that the legend holds still in a drag.
    exact, named = cache(partial(marks.optimum, trained, track)), track is trained.tracks[0]
    style = look.line("optimum", 5, opacity=0.35)
    yield Layer("optimum", style, lambda _: exact(), "optimum" * named, "optimum", wash=True)
    if has_margin:
        band = partial(marks.region, -1, 1)
        yield Layer("band", look.fill(colour, 0.05), band, switch="margins", wash=True)
        yield Layer("margin", look.line(colour, 1.5, "dash"), marks.margins, "margin", "margins")
        if track.is_linear or on_a_line:
            style = look.line("wrong", size / 8, opacity=0.6)
            yield Layer("slack", style, marks.slack, "slack", "slack", crowd=True, wash=True)
    if on_a_line:
        style = look.line(colour, 3)
        style["line"]["simplify"] = False  # Plotly would cut a gentle curve into facets
        yield Layer("height", style, marks.height_curve)
    name = f"{track.label} boundary" if len(scene.models) > 1 else "boundary"
    yield Layer("boundary", look.line(colour, 1.5 if on_a_line else 2.6), marks.boundary, name)

    if track.optimiser.dual:
        style = look.marks(colour, "circle", size, 0) | {"opacity": 0.25}
        yield Layer("alpha", style, marks.alphas, "size: α", "support", crowd=True)
        style = look.marks("optimum", "diamond-open", 2.6 * size, 2.5)
        yield Layer("working pair", style, marks.working_pair, "this step's pair")
    elif (has_margin or track.optimiser.stochastic) and not scene["hand"]:
        name = "pulling on this step"
        style = look.marks("muted" if has_margin else colour, "square-open", 1.6 * size, size / 10)
        yield Layer(name, style, marks.pulling, name, "support", crowd=True)
    if has_margin and not scene["hand"]:
        name, style = "support vectors", look.marks(colour, "circle-open", 1.9 * size, size / 7.5)
        yield Layer(name, style, marks.support, name, "support", crowd=True)


def _ghost(trained: Trained, track: Track, look: Look) -> Iterator[Layer]:
    name = f"ghost: {GHOST.describe(trained.scene['ghost'])}"
    yield Layer("ghost", look.line("muted", 3, "dot", 0.8), marks.boundary, name)


def _annotations(trained: Trained, look: Look) -> Iterator[Layer]:
    """What belongs to the first track alone, lest the picture be cluttered."""
    scene = trained.scene
    size, in_a_plane = point_size(len(scene.points)), scene.points.dimensions == 2
    name = "misclassified" + (" by logistic" if len(scene.models) > 1 else "")
    # A small cross at the point's shoulder, which leaves its own shape and colour to be seen.
    style = look.marks("wrong", "cross-thin", 0.75 * size, size / 6)
    style["marker"] |= {"angle": -135, "standoff": look.size(0.95 * size)}
    yield Layer("misclassified", style, marks.mistakes, name, "mistakes", crowd=True)
    if in_a_plane and trained.tracks[0].is_linear:
        yield Layer("w", look.line("ink", 1.8), marks.arrow, "w", "arrow", wash=True)
    if scene.points.index_of(scene["chosen"]) is not None:
        ends = look.marks("second", "circle-open", 1, 2)["marker"]
        ends["size"] = [look.size(2.2 * size), look.size(8), 0, 0]
        font = {"size": look.size(16), "color": look.colour("second")}
        style = look.line("second", 2) | {"mode": "lines+markers+text", "marker": ends}
        style["textfont"] = font
        yield Layer("perpendicular", style, marks.perpendicular)
    if scene["hand"] and in_a_plane:
        yield Layer("grips", look.marks("ink", "circle", 18, 3), marks.grips)
