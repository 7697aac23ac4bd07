"""The numbers beside the plane, and those of a single point."""

import numpy as np

import core

from ..aliases import Floats
from ..fitting.evaluation import accuracy, balanced_accuracy, confusion, rare_class, recalls
from ..fitting.focus import part_name
from ..fitting.snapshot import Snapshot
from ..messages import Readouts
from ..text.names import brief
from ..text.numbers import NOTHING, distance, number, percent, vector
from .by_hand import clearance
from .counts import marked

TRAINING = ("step", "rate", "objective", "gap", "C")  # these go with the curve
Reading = tuple[str, str]  # a label and a value


def readouts(now: list[Snapshot]) -> Readouts:
    """Rows of (key, label, a value for each track). The keys never change during a run."""
    columns = [_readings(snapshot) for snapshot in now]
    labels = {key: label for column in columns[::-1] for key, (label, _) in column.items()}
    if len({snapshot.track.model.key for snapshot in now}) > 1:
        labels["objective"] = "objective"
    if len({snapshot.focus.trained.fitted for snapshot in now}) > 1:  # a pair beside a class
        for whose in (_whose(snapshot.focus) for snapshot in now):
            labels = {key: label.replace(whose, ", own line") for key, label in labels.items()}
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
    penalised = model.penalty_weight or model.l1
    return "log-likelihood" if model.maximises and not penalised else "objective"


def _readings(snapshot: Snapshot) -> dict[str, Reading]:
    model, fit = snapshot.track.model, snapshot.fit
    readings = {
        **({} if snapshot.by_hand else _progress(snapshot)),
        **_weights(snapshot.focus),
        "objective": (objective_name(model), number(fit.objective, 6)),
        **({} if snapshot.by_hand else {"gap": ("gap to optimum", _gap(snapshot))}),
        **_accuracies(snapshot),
    }
    if model.has_margin:
        readings |= _margin(snapshot)
    return readings | _measurements(snapshot.focus)


def _accuracies(snapshot: Snapshot) -> dict[str, Reading]:
    """Imbalanced classes also get the figures that their accuracy would hide."""
    trained, readings = snapshot.trained, {}
    rare, cases = rare_class(trained), trained.cases
    sets = [(("accuracy", "balanced", "recall"), "", cases.trained)]
    if trained.scene.split.share:
        sets = [(sets[0][0], "training ", cases.trained)]
        sets += [(("test", "test-balanced", "test-recall"), "test ", cases.tested)]
    for (plain, balanced, recall), which, weights in sets:
        counts = confusion(snapshot, weights)
        readings[plain] = f"{which}accuracy", percent(accuracy(counts))
        if rare is not None:
            name = brief(trained.scene.points.classes[rare])
            readings[balanced] = f"{which}balanced accuracy", percent(balanced_accuracy(counts))
            readings[recall] = f"{which}recall of {name}", percent(recalls(counts)[rare])
    return readings


def _whose(snapshot: Snapshot) -> str:
    """Names the part that a reading is about, if there are many classes."""
    trained = snapshot.trained
    return f", {part_name(trained, trained.fitted)}" if trained.whole else ""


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
    return {"w": ("w" + _whose(snapshot), weights), "b": ("b" + _whose(snapshot), number(b))}


def _progress(snapshot: Snapshot) -> dict[str, Reading]:
    if snapshot.optimum:
        return {"step": ("step", "exact"), "rate": ("η", NOTHING)}
    run = snapshot.track.run
    # A softmax takes one step for all its classes, while other parts each have their own rate.
    if isinstance(run, core.MulticlassRun) and not run.parts:
        label, rate = "η", run.rate(snapshot.step, 0)
    else:
        part = snapshot.focus
        label = "η" + _whose(part)
        rate = None if run.optimiser.dual else part.track.run.rate(part.step)
    return {
        "step": ("step", f"{snapshot.step:,} of {len(run) - 1:,}"),
        "rate": (label, number(rate)),
    }


def _gap(snapshot: Snapshot) -> str:
    if snapshot.optimum:
        return "0"
    gap = snapshot.track.run.gap(snapshot.step)
    return NOTHING if gap is None else distance(gap)


def _margin(snapshot: Snapshot) -> dict[str, Reading]:
    part, trained = snapshot.focus, snapshot.trained
    hard, label = snapshot.track.model.hard_margin, f"margin width{_unit(part)}{_whose(part)}"
    if snapshot.by_hand:  # 2 / |w| is only the scale, so measure the band that the points leave
        return {"width": (label, number(2 * clearance(snapshot) or None))} if hard else {}
    readings = {
        "width": (label, number(part.fit.margin_width if part.has_line else None)),
        "support": ("support vectors", marked(trained, snapshot.support))
        if snapshot.optimum
        else ("points pulling", marked(trained, snapshot.pulling)),
    }
    if hard:
        readings["C"] = "C standing in for ∞" + _whose(part), number(part.track.problem.C)
    return readings


def _unit(snapshot: Snapshot) -> str:
    return " (in sd)" if snapshot.trained.scene.method.standardise else ""


def _measurements(snapshot: Snapshot) -> dict[str, Reading]:
    scene = snapshot.trained.scene
    index = scene.measured
    if index is None or not snapshot.trained.sided[index]:
        return {}
    scale = 1 if snapshot.by_hand else scene.display.scale  # a hand-placed line already carries it
    geometric = snapshot.margins[index] / snapshot.norm if snapshot.has_line else None
    times = f" at scale {number(scale)}" if scale != 1 else ""
    return {
        "functional": ("functional margin" + times, number(scale * snapshot.margins[index])),
        "geometric": ("geometric margin" + _unit(snapshot), number(geometric)),
    }
