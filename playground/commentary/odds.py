"""A fit's terms by name, and the sentence that reads its weights out."""

import math
from collections.abc import Sequence

import numpy as np

import core

from ..aliases import Floats
from ..fitting.snapshot import Snapshot
from ..text.names import feature_names
from ..text.numbers import amount, number
from ..text.wording import quote
from .readouts import rounded_weights

READABLE_WEIGHTS = (0.02, 4.0)  # outside these, a step of 1 does next to nothing, or too much


def term_names(problem: core.Problem, axes: Sequence[str]) -> list[str]:
    """What each w multiplies, in the data's own units."""
    names = feature_names(problem.names, axes)
    if isinstance(problem.features, core.Lift) and problem.standardised:
        # This sum keeps its standardised scale.
        scaled = zip(names, problem.spread, strict=False)
        names[-1] = " + ".join(f"({name}/{number(spread, 6)})²" for name, spread in scaled)
    return names


def ratio(log_odds: float, digits: int) -> str:
    """exp of it, with more digits where it is close to 1."""
    if abs(log_odds) > 690:
        return "over 10²⁹⁹" if log_odds > 0 else "under 10⁻²⁹⁹"
    zeros = -2 - math.floor(math.log10(max(abs(log_odds), 1e-8)))
    return number(math.exp(log_odds), digits + max(zeros, 0))


def reading(snapshot: Snapshot, table: core.Coefficients | None) -> str:
    """What a step along each axis does to the odds, or to an SVM's score."""
    trained, w = snapshot.trained, rounded_weights(snapshot)[1]
    if w is None:
        return ""
    if not snapshot.track.is_linear:
        return "A column is in several terms here, so no one weight tells its effect."
    clauses = []
    for k, name in enumerate(trained.scene.points.axis_names):
        step = _readable_step(w[k], trained.scene.points.x[:, k])
        cause = f"adding {amount(step)} to {quote(name)}"
        if not snapshot.track.model.has_probability:
            clauses.append(f"{cause} adds {number(step * w[k], 3)} to the score")
            continue
        odds = "them" if k else f"the odds of {quote(trained.names[1])}"
        clauses.append(f"{cause} multiplies {odds} by {ratio(step * w[k], 3)}")
        if table and len(w) == 1:
            clauses[0] += f" (95% interval {ratios(step * table.interval[1], 3)})"
    sentence = "With the other column held still, " * (len(w) > 1) + ", and ".join(clauses)
    return f"{sentence[0].upper()}{sentence[1:]}."


def ratios(log_odds: Floats, digits: int) -> str:
    return " to ".join(ratio(end, digits) for end in log_odds.tolist())


def _readable_step(weight: float, column: Floats) -> float:
    """A power of ten that the column could really change by."""
    low, high = READABLE_WEIGHTS
    step = 1.0 if not weight or low <= abs(weight) <= high else high / 2 / abs(weight)
    step = 10.0 ** math.floor(math.log10(min(step, float(np.ptp(column)) or 1.0)))
    return step if (column % 1).any() else max(step, 1.0)
