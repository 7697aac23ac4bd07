"""Cross-validation: curves over one setting, or a map over the penalty and γ."""

from typing import Any

import numpy as np

import core

from ...aliases import Floats, Json
from ...contours import marks_at
from ...fitting.selection import validation as validated
from ...fitting.snapshot import Snapshot
from ...fitting.trained import Trained
from ...messages import Fold, Option, View
from ...scene.settings import SYMBOLS
from ...text.numbers import number, percent
from ..theme import Theme

SHADES = 8
MOST_RINGS = 1000  # for a fold, on the plane
GAP = [np.nan, np.nan]
CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1], GAP])


def validation(now: list[Snapshot], theme: Theme) -> View:
    trained = now[0].trained
    try:
        model, grid = validated(trained)
    except ValueError as refusal:
        return {"caption": str(refusal)}
    progress = grid.progress
    here = [_place(key, each, trained.scene[key]) for key, each in grid.values.items()]
    best = grid.best if progress == 1 else None
    peak = tuple(each.index(best[key]) for key, each in grid.values.items()) if best else None
    data, layout = (_map if len(here) == 2 else _curves)(grid, here, peak, theme)
    nearest = tuple(int(it) for it in np.clip(np.round(here), 0, np.array(grid.accuracy.shape) - 1))
    whose = f"{model.label}. " * (len(trained.scene.method.models) > 1)
    view: View = {
        "caption": whose + _caption(grid, peak),
        "figure": {"data": data, "layout": layout},
        "options": _options(grid, nearest),
        "folds": _folds(trained, grid, nearest),
        "foldsLabel": f"Held out at {named(grid.settings(nearest))}",
        "progress": progress,
    }
    if best:
        view["offer"] = {"label": "Use the best", "change": best}
    return view


def named(settings: Json) -> str:
    return ", ".join(f"{SYMBOLS[key]} = {number(value)}" for key, value in settings.items())


def _caption(grid: core.Grid, peak: tuple[int, ...] | None) -> str:
    if grid.progress < 1:
        return f"Fitting each of the {len(grid.held_out)} folds at every setting…"
    words = []
    if peak:
        score = percent(float(grid.accuracy[peak]))
        words.append(
            f"Held-out accuracy is best (★) at {named(grid.settings(peak))}, with {score}."
        )
    if failure := next(iter(grid.no_optimum.values()), None):
        failure = core.NoOptimum(failure.reason, failure.detail)  # core knows no class's name
        remedy = "Raise the penalty λ." if failure.reason == "separable" else ""
        words.append(f"Blank where a fold has no optimum. {failure} {remedy}".strip())
    return " ".join(words)


def _place(key: str, values: list[Any], value: Any) -> float:
    """Along an axis whose values stand at 0, 1, 2, ... One beyond them goes to the edge."""
    if isinstance(value, str) or not value:  # the hard margin, or no penalty
        return len(values) - 0.5 if value else -0.5
    scale = np.asarray if key == "degree" else np.log
    places = np.arange(len(values))
    return float(np.interp(scale(value), scale(values), places, -0.5, len(values) - 0.5))


def _axis(key: str, values: list[Any], theme: Theme, **more: Any) -> Json:
    ticks = list(range(0, len(values), 1 if key == "degree" else 2))
    labels = [
        number(values[k]) if values[k] < 1e4 else f"10<sup>{np.log10(values[k]):.0f}</sup>"
        for k in ticks
    ]
    span = [-0.5, len(values) - 0.5]
    return theme.axis(
        SYMBOLS[key],
        range=span,
        tickvals=ticks,
        ticktext=labels,
        tickangle=0,
        zeroline=False,
        **more,
    )


def _curves(
    grid: core.Grid, here: list[float], peak: tuple[int, ...] | None, theme: Theme
) -> tuple[list[Json], Json]:
    ((key, values),) = grid.values.items()
    places, data, lowest = np.arange(len(values)), [], 0.9
    for name, colour, dash, scores in (
        ("training", "muted", "dash", grid.fold_training_accuracy),
        ("held out, ± 1 sd over the folds", "good", "solid", grid.fold_accuracy),
    ):
        mean, spread = scores.mean(axis=1), scores.std(axis=1)
        low, high = mean - spread, np.minimum(mean + spread, 1)
        data.append(theme.fill(colour, 0.15) | marks_at(_band(low, high)))
        line = theme.line(colour, 2.2, dash) | {"name": name, "showlegend": True}
        data.append(line | marks_at(np.column_stack([places, mean])))
        lowest = np.nanmin(np.append(low, lowest))
    bottom = max(float(np.floor(10 * lowest)) / 10, 0) if grid.progress == 1 else 0.4
    data.append(
        theme.marks("good", "circle", 6, 0) | marks_at(np.column_stack([places, grid.accuracy]))
    )
    data.append(theme.line("ink", 1.5) | {"name": "present", "x": 2 * here, "y": [0, 1.1]})
    if peak:
        data.append(
            theme.marks("ink", "star", 15, 1) | {"x": [peak[0]], "y": [grid.accuracy[peak]]}
        )
    layout = theme.layout(
        xaxis=_axis(key, values, theme),
        yaxis=theme.axis("accuracy", range=[bottom, 1.015], tickformat=".0%"),
        showlegend=True,
        legend={"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
    )
    layout["margin"] |= {"t": theme.size(28), "l": theme.size(56)}
    return data, layout


def _band(low: Floats, high: Floats) -> Floats:
    """An outline for each stretch that has scores."""
    known = np.flatnonzero(~np.isnan(low))
    outlines = [
        np.vstack([np.column_stack([np.r_[run, run[::-1]], np.r_[low[run], high[run][::-1]]]), GAP])
        for run in np.split(known, np.flatnonzero(np.diff(known) > 1) + 1)
    ]
    return np.concatenate(outlines)[:-1]


def _map(
    grid: core.Grid, here: list[float], peak: tuple[int, ...] | None, theme: Theme
) -> tuple[list[Json], Json]:
    cells = np.argwhere(~np.isnan(grid.accuracy))
    scores = grid.accuracy[*cells.T]
    low, high = scores.min(initial=1), scores.max(initial=0)
    # Cubing spends the shades on the good cells, among which the choice lies.
    shades = np.round((SHADES - 1) * ((scores - low) / max(high - low, 0.01)) ** 3)
    data = [
        theme.fill("good", round(0.04 + 0.56 * shade / (SHADES - 1), 2))
        | marks_at((cells[shades == shade, None] + 0.48 * CORNERS).reshape(-1, 2)[:-1])
        for shade in range(SHADES)
    ]
    font = {"color": theme.colour("ink"), "size": theme.size(11)}
    texts = [f"{min(100 * it, 99 + (it == 1)):.0f}" for it in scores.tolist()]
    data.append(
        {"type": "scatter", "mode": "text", "text": texts, "textfont": font}
        | marks_at(cells.astype(float))
    )
    frame = np.array(here) + 0.5 * CORNERS[:-1]
    data.append(theme.line("ink", 2.2) | {"name": "present"} | marks_at(frame))
    if peak:
        data.append(theme.marks("ink", "star", 11, 0.8) | marks_at(np.add([peak], [0.36, 0.36])))
    across, up = (_axis(key, each, theme, showgrid=False) for key, each in grid.values.items())
    layout = theme.layout(xaxis=across, yaxis=up)
    layout["margin"] |= {"l": theme.size(56)}
    return data, layout


def _options(grid: core.Grid, nearest: tuple[int, ...]) -> list[Option]:
    accuracy, options = grid.accuracy, []
    columns, rows = (*accuracy.shape, 1)[:2]
    for cell in np.ndindex(accuracy.shape):
        (column, row), change = (*cell, 0)[:2], grid.settings(cell)
        box = [column / columns, 1 - (row + 1) / rows, 1 / columns, 1 / rows]
        label = f"{named(change)}: {percent(float(accuracy[cell]))}"
        options.append(Option(change=change, label=label, box=box, chosen=cell == nearest))
    return options


def _folds(trained: Trained, grid: core.Grid, cell: tuple[int, ...]) -> list[Fold]:
    ids = trained.scene.points.ids[trained.training]
    return [
        {"label": percent(score), "ids": own[:: 1 + len(own) // MOST_RINGS].tolist()}
        for score, held in zip(grid.fold_accuracy[cell].tolist(), grid.held_out, strict=True)
        for own in [ids[held > 0]]
    ]
