"""The numbers beside the plane, and those of a single point."""

import numpy as np

import core

from .look import brief
from .moment import Moment
from .numbers import NOTHING, distance, number, percent, vector
from .points import Json

ESSENTIAL = ("objective", "gap", "accuracy", "test")  # when several runs share a crowded side
Reading = tuple[str, str]  # a label and a value


def readouts(now: list[Moment]) -> Json:
    """Rows of (key, label, a value for each track). The keys never change during a run."""
    columns = [_readings(moment) for moment in now]
    labels = {key: label for column in columns[::-1] for key, (label, _) in column.items()}
    if len({moment.track.is_svm for moment in now}) > 1:
        labels["objective"] = "objective"
    keys = dict.fromkeys(key for column in columns for key in column)
    return {
        "head": [moment.track.label for moment in now] if len(now) > 1 else [],
        "rows": [
            [
                key,
                labels[key],
                *(column[key][1] if key in column else NOTHING for column in columns),
            ]
            for key in keys
        ],
    }


def objective_name(model: core.Logistic | core.SVM) -> str:
    return "log-likelihood" if isinstance(model, core.Logistic) and not model.l2 else "objective"


def _readings(moment: Moment) -> dict[str, Reading]:
    run, trained = moment.track.run, moment.trained
    model, fit, gap = run.problem.model, run[moment.step], run.gap(moment.step)
    # What moves no score by a millionth of the largest is rounding, and reads better as 0.
    noise = 1e-6 * np.abs(moment.scores).max()
    b, w = fit.b * (abs(fit.b) > noise), fit.w
    if moment.track.is_linear:
        w = w * (np.abs(w) * np.diff(trained.window).ravel() > noise)
    weights = f"length {number(moment.norm)}" if model.features.kernel else vector(w.tolist())
    readings = {
        "step": ("step", f"{moment.step:,} of {min(len(run) - 1, trained.last):,}"),
        "objective": (objective_name(model), number(fit.objective, 6)),
        "w": ("w", weights),
        "b": ("b", number(b)),
        "gap": ("gap to optimum", NOTHING if gap is None else distance(gap)),
        "accuracy": ("accuracy", percent(1 - moment.wrong[trained.training].mean())),
    }
    if trained.scene["test"]:
        tested = moment.wrong[~trained.training]
        readings["accuracy"] = "training accuracy", readings["accuracy"][1]
        readings["test"] = "test accuracy", percent(1 - tested.mean()) if len(tested) else NOTHING
    if isinstance(model, core.SVM):
        width = number(fit.margin_width if moment.has_line else None)
        readings["width"] = "margin width" + _unit(moment), width
        readings["support"] = (
            ("support vectors", f"{len(moment.support):,}")
            if moment.optimum
            else ("points pulling", f"{len(moment.pulling):,}")
        )
        if np.isinf(model.C):
            readings["C"] = "C standing in for ∞", number(run.problem.C)
    if trained.scene["hand"]:  # nothing is stepping
        readings = {key: it for key, it in readings.items() if key not in ("step", "support")}
    return readings | _measurements(moment)


def _unit(moment: Moment) -> str:
    return " (in sd)" if moment.trained.scene["standardise"] else ""


def _measurements(moment: Moment) -> dict[str, Reading]:
    scene = moment.trained.scene
    index = scene.points.index_of(scene["chosen"])
    if index is None:
        return {}
    scale = 1 if scene["hand"] else scene["scale"]  # a hand-placed line already carries it
    geometric = moment.margins[index] / moment.norm if moment.has_line else None
    times = f" at scale {number(scale)}" if scale != 1 else ""
    return {
        "functional": ("functional margin" + times, number(scale * moment.margins[index])),
        "geometric": ("geometric margin" + _unit(moment), number(geometric)),
    }


def tip(now: list[Moment], point_id: int) -> str:
    """What hovering over a point says."""
    index = now[0].trained.scene.points.index_of(point_id) if now else None
    if index is None:
        return ""
    points, training = now[0].trained.scene.points, now[0].trained.training
    held_out = "" if training[index] else ", a test point"
    name = brief(points.classes[points.y[index]])
    lines = [f"{name} at {vector(points.x[index].tolist())}{held_out}"]
    for moment in now:
        score, margin = moment.scores[index], moment.margins[index : index + 1]
        loss = moment.track.run.problem.model.loss(margin)[0]
        middle = (
            f"margin {number(margin[0], 3)}"
            if moment.track.is_svm
            else f"probability {number(core.sigmoid(np.array([score]))[0], 3)}"
        )
        name = f"{moment.track.label}: " if len(now) > 1 else ""
        lines.append(f"{name}score {number(score, 3)} · {middle} · loss {number(loss, 3)}")
    return "\n".join(lines)
