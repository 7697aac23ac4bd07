"""One run at one step: what every layer, read-out and view asks about."""

from ...messages import EXACT
from ..trained import Trained
from .many_classes import MulticlassSnapshot, focused_snapshots
from .two_classes import (
    CURVE_SAMPLES,
    Snapshot,
    axis_ranges,
    logit,
    rail_spacing,
    sampled,
    score_contours,
    shows_probability,
)

__all__ = [
    "CURVE_SAMPLES",
    "MulticlassSnapshot",
    "Snapshot",
    "axis_ranges",
    "focused_snapshots",
    "logit",
    "rail_spacing",
    "sampled",
    "score_contours",
    "shows_probability",
    "snapshots",
]


def snapshots(trained: Trained, position: float) -> list[Snapshot]:
    """Every track at this position. Beside a hand-placed line, a ghost stands at its end."""
    position = trained.resolve(position)
    ghost_position = EXACT if trained.hand_fit else position
    kind = MulticlassSnapshot if trained.multiclass else Snapshot
    return [kind(trained, it, ghost_position if it.ghost else position) for it in trained.tracks]
