"""What is said of three to five classes, where two classes' words would not be true."""

from collections.abc import Sequence

from ..aliases import Floats
from ..fitting.snapshot import MulticlassSnapshot
from ..text.names import brief
from ..text.numbers import counted, number, percent
from ..text.wording import listing

RULES = {
    "softmax": "hₖ = exp fₖ / Σ exp fⱼ, with fₖ = {score} for each class",
    "ovr": "The highest fₖ = {score} wins: each class against the rest",
    "ovo": "Each pair of classes votes by the sign of its fₖ = {score}",
}


def rule(snapshot: MulticlassSnapshot) -> str:
    """The model's equation, while no part is singled out to give it numbers."""
    features = "x" if snapshot.track.is_linear else "φ(x)"
    return RULES[snapshot.way].format(score=f"wₖ·{features} + bₖ")


def prediction(snapshot: MulticlassSnapshot, spot: Sequence[float]) -> str:
    """Such as "82% virginica", "virginica, 2 votes" or "virginica, score 1.2"."""
    scores, names = snapshot.scores_at([spot])[0], list(map(brief, snapshot.trained.names))
    first = int(scores.argmax())
    tied = [name for name, score in zip(names, scores, strict=True) if score == scores[first]]
    if len(tied) > 1:
        return f"{listing(tied)} tie, so {names[first]}"
    value = class_values(snapshot, scores[None])[0, first]
    if snapshot.track.model.has_probability:
        return f"{percent(value, closer=True)} {names[first]}"
    reason = counted(value, "vote") if snapshot.way == "ovo" else f"score {number(value, 3)}"
    return f"{names[first]}, {reason}"


def breakdown(snapshot: MulticlassSnapshot, spot: Sequence[float]) -> str:
    """Every class's probability, votes or score there."""
    values = class_values(snapshot, snapshot.scores_at([spot]))[0].tolist()
    each = zip(snapshot.trained.names, values, strict=True)
    return f"{value_name(snapshot)}: " + " · ".join(f"{brief(a)} {number(b, 3)}" for a, b in each)


def class_values(snapshot: MulticlassSnapshot, scores: Floats) -> Floats:
    model = snapshot.track.model
    return model.probabilities(scores) if model.has_probability else scores


def value_name(snapshot: MulticlassSnapshot) -> str:
    if snapshot.track.model.has_probability:
        return "probability"
    return "votes" if snapshot.way == "ovo" else "score"
