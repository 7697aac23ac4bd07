"""What pointing at the plane says: about a point, or about an empty spot."""

from collections.abc import Sequence

import numpy as np

import core

from ..fitting.snapshot import Snapshot
from ..text.names import brief
from ..text.numbers import number, percent, vector


def point_tip(now: list[Snapshot], point_id: int) -> str:
    index = now[0].trained.scene.points.index_of(point_id) if now else None
    if index is None:
        return ""
    points, training = now[0].trained.scene.points, now[0].trained.training
    held_out = "" if training[index] else ", a test point"
    name = brief(points.classes[points.y[index]])
    lines = [f"Point {index + 1:,}: {name} at {vector(points.x[index].tolist())}{held_out}"]
    for snapshot in now:
        model, score, margin = snapshot.track.model, snapshot.scores[index], snapshot.margins[index]
        middle = (
            f"margin {number(margin, 3)}"
            if model.has_margin
            else f"probability {number(float(core.sigmoid(score)), 3)}"
        )
        loss = number(float(model.loss.value(margin)), 3)
        lines.append(f"{_prefix(snapshot, now)}score {number(score, 3)} · {middle} · loss {loss}")
    return "\n".join(lines)


def spot_tip(now: list[Snapshot], spot: Sequence[float]) -> str:
    if not now:
        return ""
    spot = spot[: now[0].trained.scene.points.dimensions]
    lines = [f"{_prefix(snapshot, now)}{prediction(snapshot, spot)}" for snapshot in now]
    return "\n".join([f"At {vector(spot)}", *lines])


def prediction(snapshot: Snapshot, spot: Sequence[float]) -> str:
    """Such as "99.96% O-ring damage", or "Class 0, score −1.2"."""
    classes = snapshot.trained.scene.points.classes
    score = float(np.nan_to_num(snapshot.fit.decision([spot])[0]))
    if snapshot.track.model.has_probability:
        return f"{percent(float(core.sigmoid(score)), closer=True)} {brief(classes[1])}"
    return f"{brief(classes[score > snapshot.cut])}, score {number(score, 3)}"


def _prefix(snapshot: Snapshot, now: list[Snapshot]) -> str:
    return f"{snapshot.track.label}: " if len(now) > 1 else ""
