"""What pointing at the plane says: about a point, or about an empty spot."""

from collections.abc import Sequence

import numpy as np

import core

from ..fitting.snapshot import MulticlassSnapshot, Snapshot
from ..fitting.trained import Trained
from ..text.names import brief
from ..text.numbers import amount, number, percent, vector
from . import multiclass


def point_tip(now: list[Snapshot], point_id: int) -> str:
    index = now[0].trained.scene.points.index_of(point_id) if now else None
    if index is None:
        return ""
    points = now[0].trained.scene.points
    name, spot = brief(points.classes[points.y[index]]), points.x[index].tolist()
    lines = [f"Point {index + 1:,}: {name} at {vector(spot)}{_standing(now[0].trained, index)}"]
    for snapshot in now:
        if isinstance(snapshot, MulticlassSnapshot):
            called = brief(points.classes[snapshot.predicted[index]])
            lines += [
                f"{_prefix(snapshot, now)}called {called}",
                multiclass.breakdown(snapshot, spot),
            ]
            continue
        if points.y[index] not in snapshot.trained.fitted:
            lines.append(f"{_prefix(snapshot, now)}{prediction(snapshot, spot)}")
            continue
        model, score, margin = snapshot.track.model, snapshot.scores[index], snapshot.margins[index]
        middle = (
            f"margin {number(margin, 3)}"
            if model.has_margin
            else f"probability {number(float(core.sigmoid(score)), 3)}"
        )
        loss = number(float(model.loss.value(margin)), 3)
        lines.append(f"{_prefix(snapshot, now)}score {number(score, 3)} · {middle} · loss {loss}")
    return "\n".join(lines)


def _standing(trained: Trained, index: int) -> str:
    weight, tested = trained.scene.points.copies[index], trained.cases.tested[index]
    words = f", weight {amount(weight)}" if weight != 1 else ""
    if not trained.training[index]:
        return f"{words}, a test point"
    return f"{words}, {amount(tested)} held out" if tested else words


def spot_tip(now: list[Snapshot], spot: Sequence[float]) -> str:
    if not now:
        return ""
    spot = spot[: now[0].trained.scene.points.dimensions]
    lines = [f"{_prefix(snapshot, now)}{prediction(snapshot, spot)}" for snapshot in now]
    if isinstance(now[0], MulticlassSnapshot):
        lines.insert(1, multiclass.breakdown(now[0], spot))
    return "\n".join([f"At {vector(spot)}", *lines])


def prediction(snapshot: Snapshot, spot: Sequence[float]) -> str:
    """Such as "99.96% O-ring damage", or "Class 0, score −1.2"."""
    if isinstance(snapshot, MulticlassSnapshot):
        return multiclass.prediction(snapshot, spot)
    classes = snapshot.trained.names
    score = float(np.nan_to_num(snapshot.fit.decision([spot])[0]))
    if snapshot.track.model.has_probability:
        return f"{percent(float(core.sigmoid(score)), closer=True)} {brief(classes[1])}"
    return f"{brief(classes[score > snapshot.cut])}, score {number(score, 3)}"


def _prefix(snapshot: Snapshot, now: list[Snapshot]) -> str:
    return f"{snapshot.track.label}: " if len(now) > 1 else ""
