"""Which layers a scene has, from the bottom up."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial

from ...fitting.snapshot import Snapshot, logit, shows_probability
from ...fitting.track import Track
from ...fitting.trained import Trained
from ...messages import Marks
from ...text.names import brief
from ..theme import CLASS_SYMBOLS, Theme
from . import marks, multiclass, on_a_line, pulls, uncertainty
from .backdrop import point_size
from .inspecting import inspections
from .layer import BOUNDARY_HELP, GHOST_HELP, SEGMENT, Layer, track_colour, track_line

# Shades are laid one over another, so that colour deepens at each level.
PROBABILITY_LEVELS, PROBABILITY_SHADE = (0.5, 0.6, 0.7, 0.8, 0.9), 0.09
SCORE_LEVELS, SCORE_SHADE = [0.0, 1.0], 0.13
MOST_NUMBERED = 100  # points
RIM = (0.3, 0.55, 0.3, 0.4, 0.4)  # how much larger than each class's shape its rim is


def layers(trained: Trained, theme: Theme) -> list[Layer]:
    return switched_on(trained, every_layer(trained, theme))


def switched_on(trained: Trained, every: list[Layer]) -> list[Layer]:
    return [it for it in every if not it.switch or it.switch in trained.scene.display.layers]


def every_layer(trained: Trained, theme: Theme) -> list[Layer]:
    if not trained.tracks:
        return []
    many = trained.multiclass
    every = list((multiclass.shading if many else _shading)(trained, theme))
    for index, track in reversed(list(enumerate(trained.tracks))):
        made = [*(multiclass.borders if many else _boundary)(trained, track, theme)]
        if not track.ghost:
            under = (multiclass.parts if many else _under)(trained, track, theme)
            unsure = uncertainty.layers(trained, track, theme)
            made = [*unsure, *under, *made, *_over(trained, track, theme)]
        every += [replace(layer, track=index) if index else layer for layer in made]
    return [*every, *_annotations(trained, theme), *inspections(trained, theme)]


def _shading(trained: Trained, theme: Theme) -> Iterator[Layer]:
    name, levels, shade = "score", SCORE_LEVELS, SCORE_SHADE
    if trained.tracks[0].model.has_probability:
        name = f"probability of {brief(trained.names[1])}"
        levels, shade = list(map(logit, PROBABILITY_LEVELS)), PROBABILITY_SHADE
    for level in levels:
        for y, ends in enumerate([(-math.inf, -level), (level, math.inf)]):
            style, region = (
                theme.fill(f"class {trained.fitted[y]}", shade),
                partial(marks.region, *ends),
            )
            label = name if y and not level else ""
            yield Layer("shading", style, region, label, "shading", plain=True)


def _boundary(trained: Trained, track: Track, theme: Theme) -> Iterator[Layer]:
    flat = trained.scene.points.dimensions == 1
    if flat:
        style = track_line(trained, track, theme, 3)
        style["line"]["simplify"] = False  # Plotly would cut a gentle curve into facets
        yield Layer("height", style, on_a_line.height_curve)
    name, help = ("ghost", GHOST_HELP) if track.ghost else ("boundary", BOUNDARY_HELP)
    style = track_line(trained, track, theme, 1.5 if flat else 2.6)
    label = track.label if len(trained.tracks) > 1 else name
    yield Layer(name, style, marks.boundary, label, help=help)


def _under(trained: Trained, track: Track, theme: Theme) -> Iterator[Layer]:
    """A model's layers that lie beneath its boundary."""
    colour, points = track_colour(trained, track), trained.scene.points
    exact, label = cache(partial(marks.optimum, trained, track)), "optimum"
    style = theme.line("optimum", 5, opacity=0.35)
    named = track is trained.tracks[0]
    yield Layer("optimum", style, lambda _: exact(), label * named, "optimum", plain=True)
    sticks = theme.line("wrong", point_size(len(points)) / 8, opacity=0.6)
    if track.model.has_margin:
        band = partial(marks.region, -1, 1)
        yield Layer("band", theme.fill(colour, 0.02), band, switch="margins", plain=True)
        yield Layer("margin", theme.line(colour, 1.5, "dash"), marks.margins, "margin", "margins")
        if track.is_linear or points.dimensions == 1:
            yield Layer("slack", sticks, marks.slack, "slack", "slack", SEGMENT, plain=True)
    elif points.dimensions == 1 and shows_probability(trained) and len(points.classes) == 2:
        name = "residuals"
        yield Layer(name, sticks, on_a_line.residuals, "y − h", name, SEGMENT, plain=True)


def _over(trained: Trained, track: Track, theme: Theme) -> Iterator[Layer]:
    """Marks on the points that hold a model's boundary, or move it."""
    if trained.hand_fit:
        return
    colour, size = track_colour(trained, track), point_size(len(trained.scene.points))
    if track.optimiser.dual and not trained.multiclass:
        style = theme.marks(colour, "circle", size, 0) | {"opacity": 0.25}
        help = "A disc's area grows with its point's α."
        yield Layer("alpha", style, marks.alphas, "size: α", "support", 1, help=help)
        style = theme.marks("optimum", "diamond-open", 2.6 * size, 2.5)
        help = "The two points whose α this step changes."
        yield Layer("working pair", style, marks.working_pair, "this step's pair", help=help)
    elif track.model.has_margin or track.optimiser.stochastic:
        name = "pulling on this step"
        style = theme.marks("muted", "square-open", 1.6 * size, size / 10)
        yield Layer(name, style, partial(marks.pulling, style), name, "pulling", 1)
    if track.model.has_margin:
        name, style = "support vectors", theme.marks(colour, "circle-open", 1.9 * size, size / 7.5)
        yield Layer(name, style, partial(marks.support, style), name, "support", 1)


def _annotations(trained: Trained, theme: Theme) -> Iterator[Layer]:
    """What belongs to the first track alone, so that the picture stays clear."""
    points, first = trained.scene.points, trained.tracks[0]
    size, in_a_plane = point_size(len(points)), points.dimensions == 2
    whose = f" ({first.label})" * (len(trained.scene.method.models) > 1)
    # A mistake gets a red rim, in the point's own shape.
    for y, symbol in enumerate(CLASS_SYMBOLS[: len(points.classes)]):
        own_size = theme.class_marks(y, size)["marker"]["size"] / theme.size(1)
        style = theme.marks("wrong", f"{symbol}-open", own_size + size * RIM[y], size / 5.5)
        label = f"wrong {'region' if trained.multiclass else 'side'}{whose}" * (not y)
        yield Layer("misclassified", style, partial(marks.mistakes, y, style), label, "mistakes", 1)
    of_two = multiclass.singled_out if trained.multiclass else lambda draw: draw
    if not (trained.multiclass and first.model.multiclass == "softmax"):  # its pairs take no steps
        style, label = theme.line("second", 1.5, opacity=0.85), f"pulls{whose}"
        yield Layer("pulls", style, of_two(pulls.pulls), label, "pulls", pulls.VERTICES, plain=True)
    if in_a_plane and first.is_linear:
        yield Layer("w", theme.line("ink", 1.8), of_two(marks.arrow), "w", "arrow", plain=True)
    if not in_a_plane and shows_probability(trained):
        yield from _proportions(trained, theme)
    if len(points) <= MOST_NUMBERED:
        font = {"size": theme.size(11), "color": theme.colour("ink")}
        style = theme.marks("ink", "circle", 0.7 * size, 0) | {"mode": "markers+text"}
        style["marker"]["opacity"] = 0  # it only keeps the text clear of the point
        style |= {"textposition": "top right", "textfont": font}
        yield Layer("numbers", style, marks.numbers, switch="numbers")
    if trained.hand_fit and in_a_plane:
        yield Layer("grips", theme.marks("ink", "circle", 18, 3), marks.grips)


def _proportions(trained: Trained, theme: Theme) -> Iterator[Layer]:
    points, name = trained.scene.points, "proportions"
    if len(points) < on_a_line.CROWD and not on_a_line.has_groups(points):
        return
    shares = cache(partial(on_a_line.proportions, trained))

    def drawn(label: int, _: Snapshot) -> Marks:
        return shares(label)

    for label in trained.fitted if trained.multiclass else trained.fitted[1:]:
        own = theme.class_marks(label, 10, hollow=True)
        style = own if trained.multiclass else theme.marks("second", "square", 10)
        yield Layer(
            name, style, partial(drawn, label), f"share of {brief(points.classes[label])}", name
        )
