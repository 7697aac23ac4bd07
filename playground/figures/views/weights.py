"""The weights as named bars, beside the path that they take as the L1 penalty grows."""

from dataclasses import replace
from hashlib import blake2b
from typing import Any, NamedTuple

import numpy as np

import core
from core.paths import L1Path

from ...aliases import Floats, Json
from ...contours import HUGE, marks_at
from ...fitting.cache import BoundedCache
from ...fitting.focus import focused_classes, part_name
from ...fitting.snapshot import Snapshot
from ...messages import Figure, View
from ...text.names import brief
from ...text.numbers import number
from ..theme import Theme

FEWEST_ROWS = 6  # so that two bars are not as thick as they are long
MOST_LOW_ROWS = 9  # in a view that is wide and low, more bars stand side by side
LABELLED_PATHS = 4
MOST_PATH_ENTRIES = 200_000  # points × weights: a path is 40 exact fits, found again at each edit

Plot = tuple[list[Json], Json]  # traces, and their part of the layout

_paths = BoundedCache[L1Path | None](entries=32, weight=32, weigh=lambda _: 1)


class Score(NamedTuple):
    """One score function's weights, without b, in the units that the model sees."""

    name: str  # empty where it is the only one
    now: Floats
    seen: Floats  # rows that the axis must have room for, so that it holds still during a run
    path: L1Path | None


def weights(now: list[Snapshot], theme: Theme) -> View:
    snapshot = now[0]
    track, axes = snapshot.track, snapshot.trained.scene.points.axes
    if track.model.features.universal:
        return {"caption": "This kernel has no named features, and so no weights to show."}
    score, names = _score(snapshot), list(track.problem.names)
    bars = _bars(score, names, theme)
    path = _path(score.path, track.model.l1, score.now, names, theme) if score.path else None
    view: View = {"caption": _caption(snapshot, score, axes)}
    view["figure"] = _side_by_side(bars, path, 0.36, theme)
    if len(names) > MOST_LOW_ROWS:
        view["lowFigure"] = _side_by_side(_upright(*bars), path, 0.68, theme)
    return view


def _side_by_side(bars: Plot, path: Plot | None, width: float, theme: Theme) -> Figure:
    """`width` is the bars' share, if there is a path."""
    data, layout = bars
    if path:
        data, layout = data + path[0], layout | path[1]
        layout["xaxis"] = layout["xaxis"] | {"domain": [0, width]}
        layout["xaxis2"] = layout["xaxis2"] | {"domain": [width + 0.09, 1]}
    return {"data": data, "layout": theme.layout(**layout)}


def _score(snapshot: Snapshot) -> Score:
    if snapshot.trained.multiclass and snapshot.track.model.multiclass == "softmax":
        return _class_score(snapshot)
    part = snapshot.focus
    trained, track = part.trained, part.track
    seen = [part.theta] if part.by_hand else [*track.run.thetas]
    seen += [track.best.theta] if track.best else []
    name = part_name(trained, trained.fitted) if trained.whole else ""
    return Score(name, part.theta[1:], np.array(seen)[:, 1:], _l1_path(track.problem))


def _class_score(snapshot: Snapshot) -> Score:
    """In a softmax the penalty acts on each class's own weights, not on a pair's differences."""
    trained, track = snapshot.trained, snapshot.track
    row = trained.fitted.index(max(focused_classes(trained), default=trained.fitted[0]))
    seen = [*track.run.thetas, *([track.best.theta] if track.best else [])]
    path = _l1_path(track.problem)
    return Score(
        f"The score of {brief(trained.names[row])}",
        snapshot.theta[row, 1:],
        np.array(seen)[:, row, 1:],
        L1Path(path.l1, path.thetas[:, row]) if path else None,
    )


def _l1_path(problem: Any) -> L1Path | None:
    """It is the same at every l1, so sweeping that finds it in the cache."""
    if not isinstance(problem.model, core.Logistic) or _is_too_large(problem):
        return None

    def solved() -> L1Path | None:
        try:
            return core.l1_path(problem)
        except core.NoOptimum:
            return None

    recipe = repr((replace(problem.model, l1=0), problem.points.shape)).encode()
    data = b"".join(it.tobytes() for it in (problem.points, problem.labels, problem.weights))
    return _paths.get(blake2b(recipe + data, digest_size=12).hexdigest(), solved)


def _is_too_large(problem: Any) -> bool:
    return problem.phi.size * (len(problem.classes) - 1) > MOST_PATH_ENTRIES


def _bars(score: Score, names: list[str], theme: Theme) -> Plot:
    """An exact 0 is a ring with a faint name. Any other weight has at least a dot."""
    w, rows = score.now.clip(-HUGE, HUGE), np.arange(len(names))
    data = []
    for colour, own in (("second", w < 0), ("optimum", w > 0)):
        ends = np.column_stack([w[own], rows[own]])
        thickness = 7 if len(names) > 14 else 12
        strokes = np.stack([ends * [0, 1], ends, ends * np.nan], axis=1).reshape(-1, 2)
        data.append(theme.line(colour, thickness) | marks_at(strokes) | {"name": "bars"})
        data.append(theme.marks(colour, "square", 3, 0) | marks_at(ends * [0, 1]))
    zeros = np.column_stack([w, rows])[w == 0]
    data.append(theme.marks("muted", "circle-open", 6, 1) | marks_at(zeros) | {"name": "zeros"})
    ink = theme.colour("ink")
    labels = [
        f'<span style="color:{ink}"><b>{name}</b></span>' if weight else name
        for name, weight in zip(names, w, strict=True)
    ]
    reach = 1.08 * min(float(np.abs(score.seen).max()), HUGE) or 1.0
    spare = max(FEWEST_ROWS - len(names), 0) / 2 + 0.6
    return data, {
        "xaxis": theme.axis("weight", range=[-reach, reach], nticks=5, tickangle=0),
        "yaxis": theme.axis(
            range=[len(names) - 1 + spare, -spare],
            tickvals=rows.tolist(),
            ticktext=labels,
            tickfont={"size": theme.size(10.5) if len(names) > 14 else theme.size(13)},
            showgrid=False,
            zeroline=False,
            automargin=True,
        ),
    }


def _upright(data: list[Json], layout: Json) -> Plot:
    rows = layout["yaxis"] | {"range": layout["yaxis"]["range"][::-1], "tickangle": -90}
    turned = [trace | {"x": trace["y"], "y": trace["x"]} for trace in data]
    return turned, {"xaxis": rows, "yaxis": layout["xaxis"]}


def _path(path: L1Path, l1: float, now: Floats, names: list[str], theme: Theme) -> Plot:
    ws, on_its_axes = path.thetas[:, 1:], {"xaxis": "x2", "yaxis": "y2"}
    data = []
    for colour, own in (("muted", now == 0), ("second", now < 0), ("optimum", now > 0)):
        lines = [np.vstack([np.column_stack([path.l1, w]), [np.nan] * 2]) for w in ws.T[own]]
        style = theme.line(colour, 1, opacity=0.4) if colour == "muted" else theme.line(colour, 1.7)
        vertices = np.concatenate([np.empty((0, 2)), *lines])
        data.append(style | marks_at(vertices) | on_its_axes | {"name": "path"})
    # Weights soar as the penalty vanishes, and would flatten the part where they are dropped.
    shown = ws[path.l1 >= min(l1 or np.inf, path.l1[-1] / 100)]
    reach = 1.15 * float(np.abs(shown).max()) or 1.0
    low, high = np.log10([min(path.l1[0], l1 or np.inf), max(path.l1[-1], l1)]).tolist()
    present = [[l1, -reach], [l1, reach]] if l1 else np.empty((0, 2))
    marker = theme.line("ink", 1.3, "dash") | marks_at(np.array(present))
    data.append(marker | on_its_axes | {"name": "present penalty"})
    log_axis = {"type": "log", "range": [low - 0.05, high + 0.1], "tickangle": 0}
    log_axis |= {
        "dtick": np.ceil((high - low) / (3 if theme.large or len(names) > MOST_LOW_ROWS else 5))
        or 1,
        "tickformat": "~g",
    }
    return data, {
        "xaxis2": theme.axis("L1 penalty λ₁", anchor="y2", **log_axis),
        "yaxis2": theme.axis(range=[-reach, reach], anchor="x2"),
        "annotations": _path_labels(path, reach, names, theme),
    }


def _path_labels(path: L1Path, reach: float, names: list[str], theme: Theme) -> list[Json]:
    """Names for the weights that last longest, where there is room for them."""
    ws, labels = path.thetas[:, 1:], []
    lasts = ((ws != 0) * path.l1[:, None]).max(axis=0)
    taken: list[tuple[int, float]] = []
    for j in np.argsort(-lasts)[:LABELLED_PATHS]:
        heights = ws[:, j] / reach
        for k in np.argsort(np.abs(np.abs(heights) - 0.5)):
            is_free = all(abs(k - at) > 10 or abs(heights[k] - up) > 0.12 for at, up in taken)
            if is_free and 0.05 < abs(heights[k]) < 0.9 and 0 < k < 0.85 * len(ws):
                taken.append((k, heights[k]))
                place = {"x": float(np.log10(path.l1[k])), "y": float(ws[k, j])}
                labels.append(
                    place
                    | {"xref": "x2", "yref": "y2", "text": names[j], "showarrow": False}
                    | {"xanchor": "left", "yanchor": "bottom" if heights[k] > 0 else "top"}
                    | {
                        "font": {"color": theme.colour("ink")},
                        "bgcolor": theme.colour("paper", 0.7),
                    }
                )
                break
    return labels


def _caption(snapshot: Snapshot, score: Score, axes: tuple[str, ...]) -> str:
    track, method = snapshot.track, snapshot.trained.scene.method
    subject = [track.label] * (len(method.models) > 1) + [score.name] * bool(score.name)
    zeros, count = int((score.now == 0).sum()), len(score.now)
    tally = f"{zeros} of {count} weights {'is' if zeros == 1 else 'are'} exactly 0"
    if not zeros or count == 1:
        tally = "The weight is exactly 0" if zeros else "No weight is exactly 0"
    units = ", in standardised units" * method.standardise
    words = ["".join(f"{each}: " for each in subject) + f"{tally}{units}."]
    if score.path:
        l1 = track.model.l1
        marker = f"; the dashes mark {number(l1)}" if l1 else ", which is now 0"
        words.append(f"The lines follow the optimum as λ₁ grows{marker}.")
    elif track.model.has_probability:
        cause = "so many points" if _is_too_large(track.problem) else "these numbers"
        words.append(f"The path as λ₁ grows is not worked out for {cause}.")
    symbols = ["x"] if len(axes) == 1 else ["x₁", "x₂"]
    words += [f"{symbol} is {brief(name)}." for symbol, name in zip(symbols, axes, strict=False)]
    return " ".join(words)
