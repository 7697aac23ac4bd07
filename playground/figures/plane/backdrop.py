"""What holds still while a model trains: the axes and the points."""

import numpy as np

from ...aliases import Floats, Integers, Json, Mask
from ...fitting.snapshot import axis_ranges, rail_spacing, shows_probability
from ...fitting.trained import Trained
from ...messages import SMALLEST_POINT, Backdrop
from ...scene.points import Points
from ...text.names import as_text
from ..theme import Theme

MOST_STACKED = 1000  # points
SCORE_RAIL = 4.0
HEAVIEST = 9  # times the area of a usual point
POINT_SIZES = ((24, 13), (120, 11), (400, 9), (3000, 6))  # up to so many points, so many pixels


def rails(trained: Trained) -> list[float] | None:
    """For points on a line, the height at which each class sits."""
    if trained.scene.points.dimensions == 2:
        return None
    if (classes := len(trained.scene.points.classes)) > 2:
        floor, spacing = axis_ranges(trained)[1][0], rail_spacing(trained)
        return [round(floor + spacing * (classes - k - 0.6), 3) for k in range(classes)]
    return [0, 1] if shows_probability(trained) else [-SCORE_RAIL, SCORE_RAIL]


def positions(trained: Trained) -> Floats:
    """Where each point is drawn."""
    points, heights = trained.scene.points, rails(trained)
    if heights is None:
        return points.x
    outwards = (2 * points.y - 1 if len(heights) == 2 else 0.5) * _stacking(trained)
    return np.column_stack([points.x, np.take(heights, points.y) + outwards])


def _stacking(trained: Trained) -> Floats:
    """Points of one class at one place are stacked, so that each can be seen and counted."""
    points = trained.scene.points
    beneath = np.zeros(len(points))
    if len(points) > MOST_STACKED:
        return beneath
    places = points.x[:, 0] + 1j * points.y  # complex numbers sort by place, then by class
    order = np.argsort(places, kind="stable")
    beneath[order] = np.arange(len(order)) - np.searchsorted(places[order], places[order])
    spacing = min(0.022, 0.085 / beneath.max(initial=1)) * np.ptp(axis_ranges(trained)[1])
    return (spacing * beneath).round(4)


def point_size(count: int) -> float:
    return next((size for most, size in POINT_SIZES if count <= most), 3.5)


def unit_weight(points: Points) -> float:
    """The weight that is drawn at the usual size."""
    if points.weights is None or not points.weights.any():
        return 1.0
    typical = np.quantile(points.weights[points.weights > 0], 0.5, method="lower")
    return float(max(typical, points.weights.max() / HEAVIEST))


def weighted_sizes(points: Points, style: Json, which: Integers | Mask) -> Json:
    """A marker size for each of these points, whose area grows with its weight."""
    scales = np.maximum(np.sqrt(points.copies[which] / unit_weight(points)), SMALLEST_POINT)
    # Plotly would fade markers that have sizes of their own.
    return {"size": (style["marker"]["size"] * scales).round(1).tolist(), "opacity": 1}


def backdrop(trained: Trained, theme: Theme) -> Backdrop:
    """The layout, and a style for each kind of point. The browser supplies the points it holds."""
    points = trained.scene.points
    across, up = axis_ranges(trained)
    frame: Json = {"showline": True, "mirror": True, "linecolor": theme.colour("muted", 0.4)}
    layout = theme.layout(
        xaxis=theme.axis(points.axis_names[0], range=across, **frame),
        yaxis=theme.axis(range=up, **frame) | _height_axis(trained, theme),
    )
    line = {"color": theme.colour("muted", 0.5), "width": theme.size(1)}
    rule = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "line": line, "layer": "below"}
    layout["shapes"] = [rule | {"y0": height, "y1": height} for height in rails(trained) or ()]
    styles = [
        theme.class_marks(label, point_size(len(points)), hollow)
        | {"name": as_text(name) + " (test)" * hollow}
        for hollow in (False, True)[: 1 + bool(trained.scene.split.share)]
        for label, name in enumerate(points.classes)
    ]
    hollow_ids = points.ids[~trained.training].tolist()
    return {
        "layout": layout,
        "classes": len(points.classes),
        "styles": styles,
        "hollow": hollow_ids,
        "rails": rails(trained),
        "stacked": _stacked(trained) if points.dimensions == 1 else {},
        "unitWeight": unit_weight(points),
    }


def _stacked(trained: Trained) -> dict[str, float]:
    """The height of each point that stands on another, by its id."""
    ids, heights = trained.scene.points.ids, positions(trained)[:, 1]
    return {str(ids[k]): float(heights[k]) for k in np.flatnonzero(_stacking(trained))}


def _height_axis(trained: Trained, theme: Theme) -> Json:
    points = trained.scene.points
    if points.dimensions == 2:
        return theme.axis(points.axis_names[1])
    if shows_probability(trained):
        title = "probability" if trained.multiclass else f"probability of {trained.names[1]}"
        return theme.axis(title, tickvals=[0, 0.25, 0.5, 0.75, 1])
    return theme.axis("score", tickvals=list(range(-3, 4)))
