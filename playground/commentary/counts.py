"""Counts of points in words. Where points have weights, what is counted is their cases."""

from ..aliases import Integers
from ..fitting.snapshot import Snapshot
from ..fitting.trained import Trained
from ..text.numbers import amount


def noun(trained: Trained) -> str:
    return "point" if trained.scene.points.weights is None else "case"


def wrong_count(snapshot: Snapshot) -> float:
    return float(snapshot.trained.cases.trained @ snapshot.wrong)


def marked(trained: Trained, rows: Integers) -> str:
    """How many points carry a mark, and what they weigh if that is another number."""
    weight = trained.cases.trained[rows].sum()
    return f"{len(rows):,}" + (f" (weight {amount(weight)})" if weight != len(rows) else "")
