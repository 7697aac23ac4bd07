"""How a line fitted by hand compares with the optimum that Reveal would show."""

import math

import numpy as np

from ..fitting.snapshot import Snapshot
from ..messages import Offer
from ..scene.settings import SCALE
from ..text.numbers import counted, number, percent
from .advice import offer
from .counts import noun, wrong_count

WORTH_RESCALING = 0.002  # the share of the best that another scale must add


def clearance(snapshot: Snapshot) -> float:
    """The distance from the line to the nearest training point, or 0 if it gets one wrong."""
    margins = snapshot.margins[snapshot.trained.cases.trained > 0]
    return max(float(margins.min()), 0.0) / snapshot.norm


def verdict(snapshot: Snapshot) -> tuple[str, list[Offer]]:
    """A sentence on the line, and perhaps a button that gives it a better scale."""
    track, best = snapshot.track, snapshot.track.best
    if track.model.hard_margin:
        return _hard_margin(snapshot), []
    penalised = track.model.penalty_weight or track.model.l1
    likelihood = "penalised likelihood" if penalised else "likelihood"
    if best is None:
        failure = track.training.no_optimum
        if not (failure and failure.reason == "separable"):
            return "The best fit is beyond the solver, so your line has no score.", []
        value = math.exp(snapshot.fit.objective)
        written = "just under 1" if value > 0.999 else number(value, 3)
        return f"Your line's likelihood is {written}. The likelihood has no maximum here.", []

    def share(objective: float) -> float:
        if track.model.maximises:
            return math.exp(min(objective - best.objective, 0))
        return min(best.objective / objective, 1)

    now = share(snapshot.fit.objective)
    text = (
        f"Your line's {likelihood} is {percent(now)} of the best."
        if track.model.maximises
        else f"Your line's objective is {number(snapshot.fit.objective, 3)} and the best is "
        f"{number(best.objective, 3)}, so it scores {percent(now)}."
    )
    scale, objective = _best_scale(snapshot)
    if share(objective) < now + WORTH_RESCALING or scale == SCALE.low:
        return text, []
    better = f"At a scale of {number(scale)}, the same line would get {percent(share(objective))}."
    return f"{text} {better}", [offer("Use that scale", scale=scale)]


def _hard_margin(snapshot: Snapshot) -> str:
    best, failure = snapshot.track.best, snapshot.track.training.no_optimum
    wrong = counted(wrong_count(snapshot), noun(snapshot.trained))
    if failure and failure.reason == "inseparable":
        return (
            f"Your line gets {wrong} wrong. Every line gets some wrong, so no hard margin exists."
        )
    if wrong_count(snapshot):
        return f"Your line gets {wrong} wrong, so it has no margin yet."
    margin = f"Your line's margin is {number(clearance(snapshot), 3)}"
    return (
        f"{margin}: {percent(clearance(snapshot) * best.norm)} of the best."
        if best
        else f"{margin}."
    )


def _best_scale(snapshot: Snapshot) -> tuple[float, float]:
    """The scale at which this line does best, and its objective there. The cost is convex in the
    scale, so each round can close in on the neighbours of the best so far."""
    objective, direction = snapshot.track.problem.objective, snapshot.theta / snapshot.norm
    low, high = SCALE.low, SCALE.high
    for _ in range(5):
        scales = np.geomspace(low, high, 11)
        best = int(np.abs(objective(np.outer(scales, direction))).argmin())
        low, high = scales[max(best - 1, 0)], scales[min(best + 1, 10)]
    scale = float(f"{scales[best]:.3g}")
    return scale, float(objective(scale * direction))
