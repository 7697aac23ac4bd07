"""Every point's numbers at this step."""

import math

import numpy as np

import core

from ...aliases import Floats, Integers
from ...fitting.snapshot import Snapshot
from ...messages import View
from ...text.names import brief
from ...text.numbers import NOTHING, number
from ..theme import Theme

ROWS = 60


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
    columns.append(("y", [str(points.y[i]) + " test" * (not trained.training[i]) for i in rows]))
    shown = [snapshot for snapshot in now if not snapshot.track.ghost]
    for snapshot in shown:
        prefix = f"{snapshot.track.label} " if len(shown) > 1 else ""
        columns += [(prefix + name, cells) for name, cells in _columns(snapshot, rows).items()]
    caption = f"Points {first + 1:,} to {rows[-1] + 1:,} of {len(points):,}."
    if any(snapshot.track.model.has_margin and snapshot.alpha is None for snapshot in shown):
        caption += " Descent has no α, but the exact optimum does; SMO has one at every step."
    elif any(snapshot.track.model.has_margin for snapshot in shown):
        caption += " At the optimum the margin is ≥ 1 if α = 0, ≤ 1 if α = C, and 1 in between."
    head, cells = zip(*columns, strict=True)
    rows_of_cells = [list(row) for row in zip(*cells, strict=True)]
    return {"caption": caption, "table": {"head": list(head), "rows": rows_of_cells}}


def _columns(snapshot: Snapshot, rows: Integers) -> dict[str, list[str]]:
    scores, margins = snapshot.scores[rows], snapshot.margins[rows]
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
    limit = snapshot.track.problem.C
    return columns | {
        "slack": _written(snapshot.track.model.loss.value(margins)),
        "α": _written(alpha[rows]),
        "KKT case": [_kkt_case(value, limit) for value in alpha[rows]],
    }


def _kkt_case(alpha: float, limit: float) -> str:
    if math.isnan(alpha):
        return NOTHING
    if alpha == 0:
        return "α = 0"
    return "α = C" if alpha >= limit else "0<α<C"


def _written(values: Floats) -> list[str]:
    return [number(round(value, 9), 3 + (abs(value) >= 1)) for value in values.tolist()]
