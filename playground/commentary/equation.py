"""The model's equation, with this step's numbers, in the data's own units."""

from ..aliases import Floats
from ..fitting.focus import part_name
from ..fitting.snapshot import MulticlassSnapshot, Snapshot
from ..text.names import feature_names
from ..text.numbers import number
from .multiclass import rule
from .readouts import rounded_weights

MOST_TERMS = 3
DIGITS = 3
LONGEST_NAMES = 24  # characters, of both axes together


def equation(snapshot: Snapshot) -> str:
    if isinstance(snapshot, MulticlassSnapshot):
        if not snapshot.singled_out:
            return rule(snapshot)
        part = snapshot.focus
        return f"{part_name(part.trained, part.trained.fitted)}: f = {_score(part)}"
    score = _score(snapshot)
    return f"h = σ({score})" if snapshot.track.model.has_probability else f"f = {score}"


def _score(snapshot: Snapshot) -> str:
    b, w = rounded_weights(snapshot)
    return _weighted_sum(snapshot, w) + _signed(b)


def _weighted_sum(snapshot: Snapshot, w: Floats | None) -> str:
    if w is None:
        return "w·φ(x)" if snapshot.alpha is None else "Σ αᵢ sᵢ k(xᵢ, x)"
    problem = snapshot.track.problem
    # Long names, or names with powers, would not fit. The axes say what x₁ and x₂ are.
    axes = snapshot.trained.scene.points.axes
    fits = snapshot.track.is_linear and sum(map(len, axes)) <= LONGEST_NAMES
    names = feature_names(problem.names, axes if fits else ())
    if problem.standardised:  # a sum of squares keeps its standardised scale
        names = [name.replace("x₁² + x₂²", "(x₁/σ₁)² + (x₂/σ₂)²") for name in names]
    names = [f"({name})" if " + " in name else name for name in names]
    first, *rest = zip(w[:MOST_TERMS].tolist(), names, strict=False)
    terms = [f"{number(first[0], DIGITS)} {first[1]}", *(f"{_signed(k)} {it}" for k, it in rest)]
    return "".join(terms) + " + …" * (len(w) > MOST_TERMS)


def _signed(value: float) -> str:
    return f" {'−' if value < 0 else '+'} {number(abs(value), DIGITS)}"
