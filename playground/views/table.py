"""Every point's numbers at this step."""

import math

import numpy as np

import core

from ..look import Look, brief
from ..moment import Moment
from ..numbers import NOTHING, number
from ..points import Floats, Integers, Json

ROWS = 60


def pages(count: int) -> int:
    return max(1, math.ceil(count / ROWS))


def table(now: list[Moment], look: Look) -> Json:
    trained = now[0].trained
    points = trained.scene.points
    first = (min(trained.scene["page"], pages(len(points))) - 1) * ROWS
    rows = np.arange(first, min(first + ROWS, len(points)))
    columns = [
        (brief(name), _written(column))
        for name, column in zip(points.axis_names, points.x[rows].T, strict=True)
    ]
    columns.append(("y", [str(points.y[i]) + " test" * (not trained.training[i]) for i in rows]))
    shown = [moment for moment in now if not moment.track.ghost]
    for moment in shown:
        prefix = f"{moment.track.label} " if len(shown) > 1 else ""
        columns += [(prefix + name, cells) for name, cells in _columns(moment, rows).items()]
    caption = f"Points {first + 1:,} to {rows[-1] + 1:,} of {len(points):,}."
    if any(moment.track.model.has_margin and moment.alpha is None for moment in shown):
        caption += " Descent has no α, but the exact optimum does; SMO has one at every step."
    elif any(moment.track.model.has_margin for moment in shown):
        caption += " At the optimum the margin is ≥ 1 if α = 0, ≤ 1 if α = C, and 1 in between."
    head, cells = zip(*columns, strict=True)
    return {"caption": caption, "table": {"head": head, "rows": list(zip(*cells, strict=True))}}


def _columns(moment: Moment, rows: Integers) -> dict[str, list[str]]:
    scores, margins = moment.scores[rows], moment.margins[rows]
    columns = {
        "score": _written(scores),
        "functional margin": _written(margins),
        "geometric margin": _written(margins / (moment.norm if moment.has_line else math.nan)),
    }
    if moment.track.model.has_probability:
        return columns | {"probability": _written(core.sigmoid(scores))}
    alpha = np.full(len(moment.scores), math.nan)
    if moment.alpha is not None:
        alpha[moment.trained.training] = moment.alpha
    limit = moment.track.problem.C
    return columns | {
        "slack": _written(moment.track.model.loss.value(margins)),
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
