"""One line that says what was fitted, for a file that leaves the controls behind."""

import core

from ...fitting.trained import Trained
from ...scene.settings import MODEL, THRESHOLD
from ...text.numbers import number


def caption(trained: Trained) -> str:
    models = [track.model for track in trained.tracks if not track.ghost]
    if not models:
        return ""
    features = models[0].features
    parts = [" and ".join(map(_model, models))]
    if not features.linear:
        values = (
            f"{it.label.lower()} = {number(getattr(features, it.key))}" for it in features.settings
        )
        parts.append(", ".join([features.label, *values]))
    display = trained.scene.display
    if display.view == "roc":  # it moves the boundary
        for setting in (THRESHOLD[model.key] for model in models):
            if (value := getattr(display, setting.key)) != setting.default:
                parts.append(f"{setting.label.lower()} {number(value)}")
    return " · ".join(parts)


def _model(model: core.Model) -> str:
    if model.hard_margin:
        return f"Hard-margin {model.label}"
    values = {it.label.split()[-1]: getattr(model, it.key) for it in model.settings}
    given = ", ".join(f"{symbol} = {number(value)}" for symbol, value in values.items() if value)
    return f"{MODEL.options[model.key]} ({given})" if given else model.label
