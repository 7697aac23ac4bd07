"""Marks that answer a question about one place: a probe, a measured point or a kernel bump."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from core.features import Kernel

from ...commentary.tips import prediction
from ...contours import Contours, marks_at, no_marks
from ...fitting.snapshot import CURVE_SAMPLES, Snapshot, axis_ranges
from ...fitting.trained import Trained
from ...messages import Marks
from ...text.names import as_text
from ...text.numbers import number, vector
from ..theme import Theme
from .backdrop import point_size, positions
from .layer import Layer

BUMP_LEVELS = (0.1, 0.3, 0.5, 0.7, 0.9)  # of its peak


def inspections(trained: Trained, theme: Theme) -> Iterator[Layer]:
    scene = trained.scene
    size = point_size(len(scene.points))
    font = {"size": theme.size(15), "color": theme.colour("second")}
    font["shadow"] = ", ".join([f"0 0 4px {theme.colour('paper')}"] * 4)
    if has_bumps(trained) and (centre := scene.points.index_of(scene.display.bump)) is not None:
        label, drawn = f"kernel bump of point {centre + 1:,}", partial(_bump, centre)
        yield Layer("bump", theme.line("second", 1.6), drawn, label, plain=True)
    if scene.measured is not None:
        ends = theme.marks("second", "circle-open", 1, 2)["marker"]
        ends["size"] = [theme.size(2.2 * size), theme.size(8), 0, 0]
        style = theme.line("second", 2) | {"mode": "lines+markers+text", "marker": ends}
        yield Layer(
            "perpendicular", style | {"textfont": font}, lambda it: _perpendicular(it.focus)
        )
    if scene.probe:
        (left, right), (bottom, top) = axis_ranges(trained)
        side = "right" if scene.probe[0] < (left + right) / 2 else "left"
        level = "bottom" if scene.probe[1:] and scene.probe[1] > (bottom + top) / 2 else "top"
        style = theme.marks("second", "diamond", 14) | {"mode": "markers+text", "textfont": font}
        yield Layer("probe", style | {"textposition": f"{level} {side}"}, _probe)


def has_bumps(trained: Trained) -> bool:
    first = trained.tracks[0].model if trained.tracks and not trained.multiclass else None
    return first is not None and first.has_margin and first.features.universal


def _bump(index: int, snapshot: Snapshot) -> Marks:
    """One support vector's term in the score, α s k(xᵢ, x): its level lines, or its graph."""
    trained, problem = snapshot.trained, snapshot.track.problem
    row = int(trained.training[:index].sum())
    if snapshot.alpha is None or not trained.training[index] or not snapshot.alpha[row]:
        return no_marks()
    kernel, centre = problem.features, problem.points[[row]]
    assert isinstance(kernel, Kernel)
    axes = [np.linspace(*ends, 2 * CURVE_SAMPLES) for ends in trained.viewport]
    seen = problem.seen_axes(axes)
    if len(axes) == 2:
        heights = kernel.on_grid(seen[0], seen[1], centre, np.ones(1))
        return Contours(axes[0], axes[1], heights).lines(*BUMP_LEVELS)
    heights = snapshot.alpha[row] * problem.sign[row] * kernel.gram(centre, seen[0][:, None])[0]
    return marks_at(np.column_stack([axes[0], heights]))


def _probe(snapshot: Snapshot) -> Marks:
    spot = snapshot.trained.scene.probe
    (bottom, top), height = axis_ranges(snapshot.trained)[1], spot[-1]
    if len(spot) == 1:
        height = float(np.clip(snapshot.curves(np.array(spot)).max(), bottom, top))
    words = as_text(f"{vector(spot)}: {prediction(snapshot, spot)}")
    return marks_at(np.array([[spot[0], height]])) | {"text": [f"<b>{words}</b>"]}


def _perpendicular(snapshot: Snapshot) -> Marks:
    """From the chosen point to its foot on the boundary, labelled with the length."""
    scene = snapshot.trained.scene
    index = scene.measured
    assert index is not None
    start = positions(snapshot.trained)[index]
    if not (snapshot.has_line and snapshot.track.is_linear):
        return marks_at(start[None]) | {"text": []}
    foot, score = start.copy(), snapshot.scores[[index]]
    foot[: scene.points.dimensions] = snapshot.projected(scene.points.x[[index]], -score)[0]
    length = f"<b>{number(abs(score[0]) / snapshot.norm, 3)}</b>"
    # The label stands to one side, clear of the point however short the distance is.
    forward = np.r_[snapshot.theta[1:], 0][:2] / snapshot.norm
    aside = 0.07 * np.diff(axis_ranges(snapshot.trained)).ravel() * [-forward[1], forward[0]]
    vertices = np.array(
        [start, foot, [np.nan, np.nan], (start + foot) / 2 + aside * np.sign(aside[1] or 1)]
    )
    return marks_at(vertices) | {"text": ["", "", "", length]}
