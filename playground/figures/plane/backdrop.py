"""What holds still while a model trains: the axes and the points."""

import numpy as np

from ...aliases import Floats, Json
from ...fitting.snapshot import axis_ranges, shows_probability
from ...fitting.trained import Trained
from ...messages import Backdrop
from ...text.names import as_text
from ..theme import Theme

MOST_STACKED = 250  # points
POINT_SIZES = ((24, 13), (120, 11), (400, 9), (3000, 6))  # up to so many points, so many pixels


def baseline(trained: Trained) -> float | None:
    """The height at which one-dimensional points sit."""
    if trained.scene.points.dimensions == 2:
        return None
    low, high = axis_ranges(trained)[1]
    return round(low + 0.07 * (high - low), 2)


def positions(trained: Trained) -> Floats:
    """Where each point is drawn."""
    x, height = trained.scene.points.x, baseline(trained)
    return x if height is None else np.column_stack([x, height + _raised(trained)])


def _raised(trained: Trained) -> Floats:
    """Points at one place on a line are stacked, so that each can be seen and counted."""
    x = trained.scene.points.x[:, 0]
    if len(x) > MOST_STACKED:
        return np.zeros(len(x))
    below = np.tril(x[:, None] == x, -1).sum(axis=1)
    storey = min(0.022, 0.14 / below.max(initial=1)) * np.ptp(axis_ranges(trained)[1])
    return (storey * below).round(4)


def point_size(count: int) -> float:
    return next((size for most, size in POINT_SIZES if count <= most), 3.5)


def backdrop(trained: Trained, theme: Theme) -> Backdrop:
    """The layout, and a style for each kind of point. The browser supplies the points it holds."""
    points = trained.scene.points
    across, up = axis_ranges(trained)
    frame: Json = {"showline": True, "mirror": True, "linecolor": theme.colour("muted", 0.4)}
    layout = theme.layout(
        xaxis=theme.axis(points.axis_names[0], range=across, **frame),
        yaxis=theme.axis(range=up, **frame) | _height_axis(trained, theme),
    )
    if (height := baseline(trained)) is not None:
        rule = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": height, "y1": height}
        line = {"color": theme.colour("muted", 0.6), "width": theme.size(1.5)}
        layout["shapes"] = [rule | {"line": line, "layer": "below"}]
    styles = [
        theme.class_marks(label, point_size(len(points)), hollow)
        | {"name": as_text(name) + " (test)" * hollow}
        for hollow in (False, True)[: 1 + bool(trained.scene.split.share)]
        for label, name in enumerate(points.classes)
    ]
    hollow_ids = points.ids[~trained.training].tolist()
    return {
        "layout": layout,
        "styles": styles,
        "hollow": hollow_ids,
        "baseline": height,
        "stacked": {} if height is None else _stacked(trained, height),
    }


def _stacked(trained: Trained, floor: float) -> dict[str, float]:
    """The height of each point that stands on another, by its id."""
    ids, heights = trained.scene.points.ids, positions(trained)[:, 1]
    return {str(ids[k]): float(heights[k]) for k in np.flatnonzero(heights != floor)}


def _height_axis(trained: Trained, theme: Theme) -> Json:
    points = trained.scene.points
    if points.dimensions == 2:
        return theme.axis(points.axis_names[1])
    if shows_probability(trained):
        return theme.axis(f"probability of {points.classes[1]}", tickvals=[0, 0.25, 0.5, 0.75, 1])
    return theme.axis("score", tickvals=list(range(-3, 4)))
