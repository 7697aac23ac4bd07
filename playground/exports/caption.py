"""One line that says what was fitted, for a file that leaves the controls behind."""

import math

import core

from ..numbers import number
from ..training import Trained


def caption(trained: Trained) -> str:
    models = [track.run.problem.model for track in trained.tracks if not track.ghost]
    if not models:
        return ""
    features = models[0].features
    parts = [" and ".join(map(_model, models))]
    if not isinstance(features, core.Linear):
        values = (
            f"{it.label.lower()} = {number(getattr(features, it.key))}" for it in features.settings
        )
        parts.append(", ".join([features.label, *values]))
    return " · ".join(parts)


def _model(model: core.Logistic | core.SVM) -> str:
    if isinstance(model, core.Logistic):
        return f"Logistic (λ = {number(model.l2)})" if model.l2 else model.label
    return "Hard-margin SVM" if math.isinf(model.C) else f"SVM (C = {number(model.C)})"
