"""The numbers beside the plane, and those of a single point."""

import numpy as np

import core

from .hand import clearance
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
    if len({moment.track.model.key for moment in now}) > 1:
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


def objective_name(model: core.Model) -> str:
    return "log-likelihood" if model.maximises and not model.penalty_weight else "objective"


def _readings(moment: Moment) -> dict[str, Reading]:
    trained, model, fit = moment.trained, moment.track.model, moment.fit
    readings = {
        **({} if trained.scene["hand"] else _progress(moment)),
        **_weights(moment),
        "objective": (objective_name(model), number(fit.objective, 6)),
        **({} if trained.scene["hand"] else {"gap": ("gap to optimum", _gap(moment))}),
        "accuracy": ("accuracy", percent(1 - moment.wrong[trained.training].mean())),
    }
    if trained.scene["test"]:
        tested = moment.wrong[~trained.training]
        readings["accuracy"] = "training accuracy", readings["accuracy"][1]
        readings["test"] = "test accuracy", percent(1 - tested.mean()) if len(tested) else NOTHING
    if model.has_margin:
        readings |= _margin(moment)
    return readings | _measurements(moment)


def _weights(moment: Moment) -> dict[str, Reading]:
    # What moves no score by a billionth is rounding, and reads better as 0.
    fit, rounding = moment.fit, 1e-9 * min(np.abs(moment.scores).max(), 1)
    b = "b", number(fit.b * (abs(fit.b) > rounding))
    if fit.model.features.kernel:
        return {"w": ("w", f"length {number(moment.norm)}"), "b": b}
    w = fit.w * moment.has_line
    if moment.track.is_linear:
        w = w * (np.abs(w) * np.diff(moment.trained.window).ravel() > rounding)
    return {"w": ("w", vector(w.tolist())), "b": b}


def _progress(moment: Moment) -> dict[str, Reading]:
    if moment.optimum:
        return {"step": ("step", "exact"), "rate": ("η", NOTHING)}
    run = moment.track.run
    rate = None if run.optimiser.dual else run.rate(moment.step)
    return {"step": ("step", f"{moment.step:,} of {len(run) - 1:,}"), "rate": ("η", number(rate))}


def _gap(moment: Moment) -> str:
    if moment.optimum:
        return "0"
    gap = moment.track.run.gap(moment.step)
    return NOTHING if gap is None else distance(gap)


def _margin(moment: Moment) -> dict[str, Reading]:
    hard, label = moment.track.model.hard_margin, "margin width" + _unit(moment)
    if moment.by_hand:  # 2 / |w| is only the scale, so measure the band that the points leave
        return {"width": (label, number(2 * clearance(moment) or None))} if hard else {}
    readings = {
        "width": (label, number(moment.fit.margin_width if moment.has_line else None)),
        "support": ("support vectors", f"{len(moment.support):,}")
        if moment.optimum
        else ("points pulling", f"{len(moment.pulling):,}"),
    }
    if hard:
        readings["C"] = "C standing in for ∞", number(moment.track.problem.C)
    return readings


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
        loss = moment.track.model.loss.value(margin)[0]
        middle = (
            f"margin {number(margin[0], 3)}"
            if moment.track.model.has_margin
            else f"probability {number(core.sigmoid(np.array([score]))[0], 3)}"
        )
        name = f"{moment.track.label}: " if len(now) > 1 else ""
        lines.append(f"{name}score {number(score, 3)} · {middle} · loss {number(loss, 3)}")
    return "\n".join(lines)
