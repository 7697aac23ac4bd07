"""Which layers a scene has, from the bottom up, and the legend that names them."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial

from ...fitting.snapshot import logit
from ...fitting.track import Track
from ...fitting.trained import Trained
from ...messages import LegendEntry
from ...scene.settings import GHOST, LAYERS
from ...text.names import brief
from ..theme import Theme
from . import marks
from .backdrop import point_size
from .layer import Layer, track_colour

PROBABILITY_SHADES = "probability 0.5, 0.7, 0.9", tuple(map(logit, (0.5, 0.7, 0.9)))
SCORE_SHADES = "score", (0.0, 1.0)
DEEPEST = 0.18  # the opacity of all the shades together


def layers(trained: Trained, theme: Theme) -> list[Layer]:
    return switched_on(trained, every_layer(trained, theme))


def switched_on(trained: Trained, every: list[Layer]) -> list[Layer]:
    return [
        layer for layer in every if not layer.switch or layer.switch in trained.scene.display.layers
    ]


def legend(trained: Trained, every: list[Layer], theme: Theme) -> list[LegendEntry]:
    """The classes, then the layers. An entry with a switch turns its layer on and off."""
    names = map(brief, trained.scene.points.classes)
    entries: list[LegendEntry] = [
        {"label": name, "style": theme.class_marks(label, 11)} for label, name in enumerate(names)
    ]
    if trained.scene.split.share:
        entries.append({"label": "test point", "style": theme.marks("muted", "circle-open", 11)})
    helps = {switch.key: switch.help for switch in LAYERS}
    for layer in every:
        if layer.legend:
            entry: LegendEntry = {"label": layer.legend, "style": layer.style}
            if layer.switch:
                entry |= {"key": layer.switch, "on": trained.scene[layer.switch]}
                entry |= {"help": helps[layer.switch]}
            entries.append(entry)
    return entries


def every_layer(trained: Trained, theme: Theme) -> list[Layer]:
    if not trained.tracks:
        return []
    every = list(_shading(trained.tracks[0], theme))
    for index, track in reversed(list(enumerate(trained.tracks))):
        made = _ghost(trained, track, theme) if track.ghost else _model(trained, track, theme)
        every += [replace(layer, track=index) if index else layer for layer in made]
    return [*every, *_annotations(trained, theme)]


def _shading(track: Track, theme: Theme) -> Iterator[Layer]:
    """Faint regions laid one over another, so that colour deepens with the score."""
    name, levels = PROBABILITY_SHADES if track.model.has_probability else SCORE_SHADES
    for level in levels:
        for label, ends in enumerate([(-math.inf, -level), (level, math.inf)]):
            style = theme.fill(f"class {label}", DEEPEST / len(levels))
            shown_as = name if label and not level else ""
            yield Layer(
                "shading", style, partial(marks.region, *ends), shown_as, "shading", plain=True
            )


def _model(trained: Trained, track: Track, theme: Theme) -> Iterator[Layer]:
    colour, scene, has_margin = track_colour(trained, track), trained.scene, track.model.has_margin
    size, on_a_line = point_size(len(scene.points)), scene.points.dimensions == 1
    # It is a layer even with no optimum to draw, so that the legend holds still in a drag.
    exact, named = cache(partial(marks.optimum, trained, track)), track is trained.tracks[0]
    style = theme.line("optimum", 5, opacity=0.35)
    yield Layer("optimum", style, lambda _: exact(), "optimum" * named, "optimum", plain=True)
    if has_margin:
        band = partial(marks.region, -1, 1)
        yield Layer("band", theme.fill(colour, 0.05), band, switch="margins", plain=True)
        yield Layer("margin", theme.line(colour, 1.5, "dash"), marks.margins, "margin", "margins")
        if track.is_linear or on_a_line:
            style = theme.line("wrong", size / 8, opacity=0.6)
            yield Layer("slack", style, marks.slack, "slack", "slack", crowd=True, plain=True)
    if on_a_line:
        style = theme.line(colour, 3)
        style["line"]["simplify"] = False  # Plotly would cut a gentle curve into facets
        yield Layer("height", style, marks.height_curve)
    name = f"{track.label} boundary" if len(scene.method.models) > 1 else "boundary"
    yield Layer("boundary", theme.line(colour, 1.5 if on_a_line else 2.6), marks.boundary, name)

    if track.optimiser.dual:
        style = theme.marks(colour, "circle", size, 0) | {"opacity": 0.25}
        yield Layer("alpha", style, marks.alphas, "size: α", "support", crowd=True)
        style = theme.marks("optimum", "diamond-open", 2.6 * size, 2.5)
        yield Layer("working pair", style, marks.working_pair, "this step's pair")
    elif (has_margin or track.optimiser.stochastic) and not trained.hand_fit:
        name = "pulling on this step"
        style = theme.marks("muted" if has_margin else colour, "square-open", 1.6 * size, size / 10)
        yield Layer(name, style, marks.pulling, name, "support", crowd=True)
    if has_margin and not trained.hand_fit:
        name, style = "support vectors", theme.marks(colour, "circle-open", 1.9 * size, size / 7.5)
        yield Layer(name, style, marks.support, name, "support", crowd=True)


def _ghost(trained: Trained, track: Track, theme: Theme) -> Iterator[Layer]:
    name = f"ghost: {GHOST.describe(trained.scene['ghost'])}"
    yield Layer("ghost", theme.line("muted", 3, "dot", 0.8), marks.boundary, name)


def _annotations(trained: Trained, theme: Theme) -> Iterator[Layer]:
    """What belongs to the first track alone, lest the picture be cluttered."""
    scene = trained.scene
    size, in_a_plane = point_size(len(scene.points)), scene.points.dimensions == 2
    name = "misclassified" + (" by logistic" if len(scene.method.models) > 1 else "")
    # A small cross at the point's shoulder, which leaves its own shape and colour to be seen.
    style = theme.marks("wrong", "cross-thin", 0.75 * size, size / 6)
    style["marker"] |= {"angle": -135, "standoff": theme.size(0.95 * size)}
    yield Layer("misclassified", style, marks.mistakes, name, "mistakes", crowd=True)
    if in_a_plane and trained.tracks[0].is_linear:
        yield Layer("w", theme.line("ink", 1.8), marks.arrow, "w", "arrow", plain=True)
    if scene.measured is not None:
        ends = theme.marks("second", "circle-open", 1, 2)["marker"]
        ends["size"] = [theme.size(2.2 * size), theme.size(8), 0, 0]
        font = {"size": theme.size(16), "color": theme.colour("second")}
        style = theme.line("second", 2) | {"mode": "lines+markers+text", "marker": ends}
        style["textfont"] = font
        yield Layer("perpendicular", style, marks.perpendicular)
    if trained.hand_fit and in_a_plane:
        yield Layer("grips", theme.marks("ink", "circle", 18, 3), marks.grips)
