"""The numbers beside the plane, and those of a single point."""

import numpy as np

import core

from ..aliases import Floats
from ..fitting.snapshot import Snapshot
from ..messages import Readouts
from ..text.numbers import NOTHING, distance, number, percent, vector
from .by_hand import clearance

TRAINING = ("step", "rate", "objective", "gap", "C")  # these go with the curve
Reading = tuple[str, str]  # a label and a value


def readouts(now: list[Snapshot]) -> Readouts:
    """Rows of (key, label, a value for each track). The keys never change during a run."""
    columns = [_readings(snapshot) for snapshot in now]
    labels = {key: label for column in columns[::-1] for key, (label, _) in column.items()}
    if len({snapshot.track.model.key for snapshot in now}) > 1:
        labels["objective"] = "objective"
    keys = dict.fromkeys(key for column in columns for key in column)
    return {
        "head": [snapshot.track.label for snapshot in now] if len(now) > 1 else [],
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


def _readings(snapshot: Snapshot) -> dict[str, Reading]:
    trained, model, fit = snapshot.trained, snapshot.track.model, snapshot.fit
    readings = {
        **({} if snapshot.by_hand else _progress(snapshot)),
        **_weights(snapshot),
        "objective": (objective_name(model), number(fit.objective, 6)),
        **({} if snapshot.by_hand else {"gap": ("gap to optimum", _gap(snapshot))}),
        "accuracy": ("accuracy", percent(1 - snapshot.wrong[trained.training].mean())),
    }
    if trained.scene.split.share:
        tested = snapshot.wrong[~trained.training]
        readings["accuracy"] = "training accuracy", readings["accuracy"][1]
        readings["test"] = "test accuracy", percent(1 - tested.mean()) if len(tested) else NOTHING
    if model.has_margin:
        readings |= _margin(snapshot)
    return readings | _measurements(snapshot)


def rounded_weights(snapshot: Snapshot) -> tuple[float, Floats | None]:
    """b, and w unless a kernel hides it. What moves no score by a billionth is rounding, so 0."""
    fit, rounding = snapshot.fit, 1e-9 * min(np.abs(snapshot.scores).max(), 1)
    b = fit.b * (abs(fit.b) > rounding)
    if fit.model.features.kernel:
        return b, None
    w = fit.w * snapshot.has_line
    if snapshot.track.is_linear:
        w = w * (np.abs(w) * np.diff(snapshot.trained.home).ravel() > rounding)
    return b, w


def _weights(snapshot: Snapshot) -> dict[str, Reading]:
    b, w = rounded_weights(snapshot)
    weights = f"length {number(snapshot.norm)}" if w is None else vector(w.tolist())
    return {"w": ("w", weights), "b": ("b", number(b))}


def _progress(snapshot: Snapshot) -> dict[str, Reading]:
    if snapshot.optimum:
        return {"step": ("step", "exact"), "rate": ("η", NOTHING)}
    run = snapshot.track.run
    rate = None if run.optimiser.dual else run.rate(snapshot.step)
    return {"step": ("step", f"{snapshot.step:,} of {len(run) - 1:,}"), "rate": ("η", number(rate))}


def _gap(snapshot: Snapshot) -> str:
    if snapshot.optimum:
        return "0"
    gap = snapshot.track.run.gap(snapshot.step)
    return NOTHING if gap is None else distance(gap)


def _margin(snapshot: Snapshot) -> dict[str, Reading]:
    hard, label = snapshot.track.model.hard_margin, "margin width" + _unit(snapshot)
    if snapshot.by_hand:  # 2 / |w| is only the scale, so measure the band that the points leave
        return {"width": (label, number(2 * clearance(snapshot) or None))} if hard else {}
    readings = {
        "width": (label, number(snapshot.fit.margin_width if snapshot.has_line else None)),
        "support": ("support vectors", f"{len(snapshot.support):,}")
        if snapshot.optimum
        else ("points pulling", f"{len(snapshot.pulling):,}"),
    }
    if hard:
        readings["C"] = "C standing in for ∞", number(snapshot.track.problem.C)
    return readings


def _unit(snapshot: Snapshot) -> str:
    return " (in sd)" if snapshot.trained.scene.method.standardise else ""


def _measurements(snapshot: Snapshot) -> dict[str, Reading]:
    scene = snapshot.trained.scene
    index = scene.measured
    if index is None:
        return {}
    scale = 1 if snapshot.by_hand else scene.display.scale  # a hand-placed line already carries it
    geometric = snapshot.margins[index] / snapshot.norm if snapshot.has_line else None
    times = f" at scale {number(scale)}" if scale != 1 else ""
    return {
        "functional": ("functional margin" + times, number(scale * snapshot.margins[index])),
        "geometric": ("geometric margin" + _unit(snapshot), number(geometric)),
    }
