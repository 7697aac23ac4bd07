"""Four small planes over one setting, with their ROC curves together."""

from typing import Any

import numpy as np

import core

from ...aliases import Floats, Json
from ...commentary.counts import noun
from ...contours import HUGE, Contours, joined, marks_at
from ...fitting.selection import comparison
from ...fitting.snapshot import Snapshot
from ...fitting.trained import Trained
from ...messages import Option, View
from ...text.numbers import number
from ..theme import Theme
from .roc import area_under, judged_weights, roc_curve, roc_marks
from .validation import named

STYLES = (("muted", "dot"), ("second", "dash"), ("good", "dashdot"), ("wrong", "solid"))
SAMPLES = 50  # along each axis of a plane
MOST_POINTS = 150  # in a plane
PLANES_WIDTH = 0.6  # as a share of the figure's, beside ROC curves
TITLE_HEIGHT = 0.075


def side_by_side(now: list[Snapshot], theme: Theme) -> View:
    trained = now[0].trained
    work, scene = comparison(trained), trained.scene
    fits = [*work.fits]
    width = 0.5 if trained.multiclass else PLANES_WIDTH / 2
    data: list[Json] = []
    layout = theme.layout(annotations=[], margin=dict.fromkeys("lrtb", 2))
    options, names = [], [named({work.key: value}) for value in work.values]
    for k, (value, name) in enumerate(zip(work.values, names, strict=True)):
        left, top, chosen = k % 2 * width, k // 2 / 2, scene[work.key] == value
        box = [left, top, width, 0.5]
        options.append(Option(change={work.key: value}, label=name, box=box, chosen=chosen))
        fit = fits[k] if k < len(fits) else None
        on_its_axes = {"xaxis": f"x{k + 2}", "yaxis": f"y{k + 2}"}
        data += [trace | on_its_axes for trace in _plane(trained, fit, theme)]
        layout |= _plane_axes(trained, k + 2, box, chosen, theme)
        title = f"<b>{name}</b>" if chosen else name
        colour = "ink" if trained.multiclass else STYLES[k][0]  # that of its ROC curve
        note = ": no optimum" * isinstance(fit, core.NoOptimum)
        layout["annotations"].append(_title(title + note, k + 2, colour, theme))
    caption = f"{work.model.label}, at the exact optimum."
    if not trained.multiclass:
        curves, axes, whose = _roc_curves(trained, fits, work.values, theme)
        data, layout = data + curves, layout | axes
        caption += f" The ROC curves are on the {whose} {noun(trained)}s."
    figure: Any = {"data": data, "layout": layout}
    return {"caption": caption, "figure": figure, "options": options, "progress": len(fits) / 4}


def _ranges(trained: Trained) -> list[tuple[float, float]]:
    """Points on a line stand at the height of their class."""
    return [*trained.viewport, (-1, len(trained.scene.points.classes))][:2]


def _plane(trained: Trained, fit: Any, theme: Theme) -> list[Json]:
    points, traces = trained.scene.points, []
    if fit and not isinstance(fit, core.NoOptimum):
        xs, ys = (np.linspace(*ends, SAMPLES) for ends in _ranges(trained))
        leads = [Contours(xs, ys, lead) for lead in _leads(fit, xs, ys, points.dimensions)]
        for label, lead in zip(trained.fitted, leads, strict=True):
            traces.append(theme.fill(f"class {label}", 0.16) | lead.between(0, HUGE))
        edges = joined([lead.lines(0) for lead in leads[1:]])
        traces.append(theme.line("ink", 1.3) | edges | {"name": "boundary"})
    spots = np.column_stack([points.x, points.y])[:, :2]
    for label in trained.fitted:
        rows = np.flatnonzero(trained.training & (points.y == label))
        shown = spots[rows[:: 1 + len(points) // MOST_POINTS]]
        traces.append(theme.class_marks(label, 4.5) | marks_at(shown))
    return traces


def _leads(fit: Any, xs: Floats, ys: Floats, dimensions: int) -> Floats:
    """For each class, a grid that is above 0 where that class is predicted."""
    scores = fit.decision_grid(*(xs, ys)[:dimensions])
    if dimensions == 1:
        scores = scores[..., None, :].repeat(len(ys), axis=-2)
    if len(fit.classes) == 2:
        return np.array([-scores, scores])
    scores = scores - 1e-9 * np.arange(len(scores))[:, None, None]  # a tie goes to the first
    return np.array([own - np.delete(scores, k, 0).max(axis=0) for k, own in enumerate(scores)])


def _plane_axes(trained: Trained, k: int, box: list[float], chosen: bool, theme: Theme) -> Json:
    (left, top, width, height), (across, up) = box, _ranges(trained)
    frame: Json = {
        "showticklabels": False,
        "showgrid": False,
        "zeroline": False,
        "constrain": "domain",
    }
    frame |= {"mirror": True, "linecolor": theme.colour("ink" if chosen else "rule")}
    scale: Json = {}
    if trained.scene.points.dimensions == 2:  # one scale in the units that the model sees
        spread = trained.tracks[0].problem.spread
        scale = {"scaleanchor": f"x{k}", "scaleratio": float(spread[0] / spread[1])}
    x_domain, y_domain = (
        [left + 0.005, left + width - 0.01],
        [1 - top - height, 1 - top - TITLE_HEIGHT],
    )
    return {
        f"xaxis{k}": theme.axis(range=across, domain=x_domain, anchor=f"y{k}", **frame),
        f"yaxis{k}": theme.axis(range=up, domain=y_domain, anchor=f"x{k}", **frame, **scale),
    }


def _title(text: str, k: int, colour: str, theme: Theme) -> Json:
    place = {"xref": f"x{k} domain", "yref": f"y{k} domain", "x": 0.5, "y": 1, "yanchor": "bottom"}
    return place | {"text": text, "showarrow": False, "font": {"color": theme.colour(colour)}}


def _roc_curves(
    trained: Trained, fits: list[Any], values: list[float], theme: Theme
) -> tuple[list[Json], Json, str]:
    weights, whose = judged_weights(trained)
    judged = (weights > 0) & trained.sided
    traces = [theme.line("rule", 1) | {"x": [0, 1], "y": [0, 1]}]
    for fit, value, (colour, dash) in zip(fits, values, STYLES, strict=False):
        if isinstance(fit, core.NoOptimum):
            continue
        scores = fit.decision(trained.scene.points.x[judged])
        corners = roc_curve(scores, trained.y[judged], weights[judged])
        name = {
            "name": f"{number(value)}: area {number(area_under(corners), 3)}",
            "showlegend": True,
        }
        traces.append(theme.line(colour, 1.8, dash) | roc_marks(corners) | name)
    ends, left = {"range": [-0.03, 1.03], "tickvals": [0, 1]}, PLANES_WIDTH + 0.08
    axes: Json = {
        "xaxis": theme.axis("false positive rate", domain=[left, 1], **ends),
        "yaxis": theme.axis("true positive rate", domain=[0.48, 1 - TITLE_HEIGHT], **ends),
        "showlegend": True,
        "legend": {"x": PLANES_WIDTH + 0.02, "y": 0, "yanchor": "bottom", "tracegroupgap": 0},
    }
    for axis in ("xaxis", "yaxis"):
        axes[axis]["title"]["font"] = {"size": theme.size(12)}
    return traces, axes, whose
