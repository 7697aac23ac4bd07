"""Every point's numbers at this step."""

import math

import numpy as np

import core

from ...aliases import Floats, Integers
from ...commentary.multiclass import class_values, value_name
from ...fitting.focus import focused_classes, part_name
from ...fitting.snapshot import MulticlassSnapshot, Snapshot
from ...fitting.trained import Trained
from ...messages import Table, View
from ...text.names import brief
from ...text.numbers import NOTHING, amount, number
from ..theme import Theme

ROWS = 60
DERIVED = ("margin s f", "distance", "KKT case")  # left out where two models share the width


def pages(count: int) -> int:
    return max(1, math.ceil(count / ROWS))


def table(now: list[Snapshot], theme: Theme) -> View:
    trained = now[0].trained
    points = trained.scene.points
    first = (min(trained.scene.display.page, pages(len(points))) - 1) * ROWS
    rows = np.arange(first, min(first + ROWS, len(points)))
    columns = [("point", [f"{row + 1:,}" for row in rows])]
    columns += [
        (brief(name), _written(column))
        for name, column in zip(points.axis_names, points.x[rows].T, strict=True)
    ]
    columns.append(("y", [f"{points.y[row]}{_held_out(trained, row)}" for row in rows.tolist()]))
    columns.append(("weight", list(map(amount, points.copies[rows].tolist()))))
    weight_column = len(columns) - 1
    shown = [snapshot for snapshot in now if not snapshot.track.ghost]
    for snapshot in shown:
        prefix = f"{snapshot.track.label} " if len(shown) > 1 else ""
        own = (
            _class_columns(snapshot, rows)
            if isinstance(snapshot, MulticlassSnapshot)
            else _columns(snapshot, rows)
        )
        kept = [name for name in own if len(shown) == 1 or name not in DERIVED]
        columns += [(prefix + name, own[name]) for name in kept]
    caption = f"Points {first + 1:,} to {rows[-1] + 1:,} of {len(points):,}."
    if trained.multiclass:
        caption += " Single out a class or a pair for its scores and α." * any(
            snapshot.track.model.has_margin and not focused_classes(trained) for snapshot in shown
        )
    elif any(snapshot.track.model.has_margin and snapshot.alpha is None for snapshot in shown):
        caption += " Descent has no α, but the exact optimum does; SMO has one at every step."
    elif any(snapshot.track.model.has_margin for snapshot in shown):
        caption += " At the optimum the margin is ≥ 1 if α = 0, ≤ 1 if α = C, and 1 in between."
        caption += " Each point's C is multiplied by its weight." * now[0].track.problem.weighted
    head, cells = zip(*columns, strict=True)
    rows_of_cells = [list(row) for row in zip(*cells, strict=True)]
    found: Table = {"head": list(head), "rows": rows_of_cells}
    found |= {"ids": points.ids[rows].tolist(), "weightColumn": weight_column}
    return {"caption": caption, "table": found}


def _held_out(trained: Trained, row: int) -> str:
    if not trained.training[row]:
        return " test"
    return f" ({amount(tested)} test)" if (tested := trained.cases.tested[row]) else ""


def _class_columns(snapshot: MulticlassSnapshot, rows: Integers) -> dict[str, list[str]]:
    """What each point is called and why, then its place in the SVM that is singled out."""
    values, name = class_values(snapshot, snapshot.scores[rows]), value_name(snapshot)
    columns = {"called": list(map(str, snapshot.predicted[rows]))}
    for label, column in zip(snapshot.trained.fitted, values.T, strict=True):
        columns[f"{'h' if name == 'probability' else name} {label}"] = _written(column)
    if snapshot.singled_out and snapshot.track.model.has_margin:
        part = snapshot.focus
        own, whose = _columns(part, rows), part_name(part.trained, part.trained.fitted)
        columns |= {f"score, {whose}": own["score"], "α": own["α"]}
    return columns


def _columns(snapshot: Snapshot, rows: Integers) -> dict[str, list[str]]:
    scores = snapshot.scores[rows]
    margins = np.where(snapshot.trained.sided, snapshot.margins, math.nan)[rows]
    columns = {
        "score": _written(scores),
        "margin s f": _written(margins),
        "distance": _written(margins / (snapshot.norm if snapshot.has_line else math.nan)),
    }
    if snapshot.track.model.has_probability:
        return columns | {"probability": _written(core.sigmoid(scores))}
    alpha = np.full(len(snapshot.scores), math.nan)
    if snapshot.alpha is not None:
        alpha[snapshot.trained.training] = snapshot.alpha
    limits = np.zeros(len(alpha))
    limits[snapshot.trained.training] = snapshot.track.problem.C * snapshot.track.problem.weights
    return columns | {
        "slack": _written(snapshot.track.model.loss.value(margins)),
        "α": _written(alpha[rows]),
        "KKT case": list(map(_kkt_case, alpha[rows], limits[rows])),
    }


def _kkt_case(alpha: float, limit: float) -> str:
    if math.isnan(alpha):
        return NOTHING
    if alpha == 0:
        return "α = 0"
    return "α = C" if alpha >= limit * (1 - 1e-12) else "0<α<C"


def _written(values: Floats) -> list[str]:
    return [number(round(value, 9), 3 + (abs(value) >= 1)) for value in values.tolist()]
