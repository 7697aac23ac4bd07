"""The objective against the step, with the optimum's level."""

import math

import numpy as np

from ..aliases import Json
from ..commentary.readouts import objective_name
from ..fitting.track import Track
from ..fitting.trained import Trained
from ..messages import Curve
from ..scene.settings import MODEL
from .plane import track_line, with_legend
from .theme import Theme

LONG_RUN = 500  # beyond this, all the action would hug the left edge of a linear axis
SAMPLES = 240
BLOWN_UP = 100  # times the first objective; past this, only a logarithmic axis shows the run


def along(trained: Trained, step: float) -> float:
    """How far across the curve's plot this step lies, from 0 to 1."""
    if trained.last > LONG_RUN:
        return math.log(max(step, 1)) / math.log(trained.last)
    return step / max(trained.last, 1)


def curve(trained: Trained, theme: Theme) -> Curve:
    logarithmic = trained.last > LONG_RUN
    steps = (
        {"type": "log", "range": [0, math.log10(trained.last)], "dtick": 1}
        if logarithmic
        else {"type": "linear", "range": [0, max(trained.last, 1)]}
    )
    across = theme.axis(showgrid=False, zeroline=False, visible=bool(trained.tracks), **steps)
    layout = theme.layout(xaxis=across, yaxis={"visible": False})
    layout["margin"] = {"l": theme.size(48), "r": 12, "t": 6, "b": theme.size(20)}
    layout = with_legend(layout, trained, theme)
    data, titles = [], []
    # The two models' objectives have nothing in common, so each gets an axis.
    for side, model in enumerate(_models(trained)):
        tracks = [track for track in trained.tracks if track.model.key == model]
        blown_up = any(map(_blows_up, tracks))
        scale = _powers_of_ten(tracks) if blown_up else {"range": _range(tracks)}
        axis = theme.axis(nticks=4, zeroline=False, minexponent=4, **scale)
        if side:
            axis |= {"overlaying": "y", "side": "right", "showgrid": False, "tickmode": "auto"}
            layout["margin"]["r"] = layout["margin"]["l"]
        layout["yaxis2" if side else "yaxis"] = axis
        for track in tracks:
            traces = _traces(trained, track, theme, logarithmic)
            if blown_up:
                traces = [trace | {"y": np.abs(trace["y"]).tolist()} for trace in traces]
            data += [trace | {"yaxis": "y2" if side else "y"} for trace in traces]
        titles.append(objective_name(tracks[0].model))
    return {"data": data, "layout": layout, "caption": _caption(trained, titles)}


def _models(trained: Trained) -> list[str]:
    return list(dict.fromkeys(track.model.key for track in trained.tracks))


def _caption(trained: Trained, titles: list[str]) -> str:
    if len(titles) == 2:
        left, right = (MODEL.options[key] for key in _models(trained))
        return f"Objective by step: {left} on the left axis, {right} on the right"
    known = trained.tracks and trained.tracks[0].run.best
    return f"{(titles or ['objective'])[0].capitalize()} by step" + (
        "; the dotted level is the optimum" if known else ""
    )


def _traces(trained: Trained, track: Track, theme: Theme, logarithmic: bool) -> list[Json]:
    last = min(len(track.run) - 1, trained.last)
    spaced = (
        np.geomspace(1, last + 1, SAMPLES) - 1 if logarithmic else np.linspace(0, last, SAMPLES)
    )
    steps = np.unique(spaced.round().astype(int))
    values = {"x": steps.tolist(), "y": track.run.objectives[steps].tolist()}
    traces = [track_line(trained, track, theme, 2) | values]
    if track.run.best:
        level = {"x": [int(logarithmic), max(trained.last, 1)], "y": [track.run.best.objective] * 2}
        traces.append(
            theme.line("optimum", 1.5, "dot")
            | level
            | {"name": "best objective", "showlegend": False}
        )
    return traces


def _blows_up(track: Track) -> bool:
    costs = np.abs(track.run.objectives)
    return track.run.diverged or costs[len(costs) // 2 :].max() > BLOWN_UP * costs[0]


def _powers_of_ten(tracks: list[Track]) -> Json:
    """A log-likelihood is negative, so its size is plotted downwards, after a minus sign."""
    costs = np.abs(np.concatenate([[*it.run.objectives, *_anchors(it)] for it in tracks]))
    low, high = np.log10([costs[costs > 0].min(), costs.max()])
    ends = [float(low - 0.05 * (high - low)), float(high + 0.05 * (high - low))]
    if tracks[0].model.maximises:
        return {"type": "log", "range": ends[::-1], "tickprefix": "−"}
    return {"type": "log", "range": ends}


def _range(tracks: list[Track]) -> list[float]:
    """From the start to the best. A brief spike leaves the plot, so that the rest is not flat."""
    anchors = [value for track in tracks for value in _anchors(track)]
    low, high = min(anchors), max(anchors)
    span = max(high - low, 1e-3 * abs(high), 1e-12)
    values = np.concatenate([track.run.objectives for track in tracks])
    low = max(min(low, values.min()), low - 3 * span)
    high = min(max(high, values.max()), high + 3 * span)
    return [float(low - 0.08 * span), float(high + 0.08 * span)]


def _anchors(track: Track) -> list[float]:
    """The start, the best and where the run spends its time."""
    run = track.run
    tenth = len(run) // 10
    usual = np.sort(run.objectives)[[tenth, -1 - tenth]].tolist()
    return [run.objectives[0], run.best.objective if run.best else 0.0, *usual]
