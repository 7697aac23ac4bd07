"""One line that says what was fitted, for a file that leaves the controls behind."""

import core
from core.models import LOGISTIC_MULTICLASS, SVM_MULTICLASS
from core.settings import Range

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
    if trained.multiclass:
        ways = {**LOGISTIC_MULTICLASS.options, **SVM_MULTICLASS.options}
        parts.append(" and ".join(dict.fromkeys(ways[it.multiclass].lower() for it in models)))
    if models[0].class_weight == "balanced":
        parts.append("balanced classes")
    if display.view == "roc" and not trained.multiclass:  # it moves the boundary
        for setting in (THRESHOLD[model.key] for model in models):
            if (value := getattr(display, setting.key)) != setting.default:
                parts.append(f"{setting.label.lower()} {number(value)}")
    return " · ".join(parts)


def _model(model: core.Model) -> str:
    if model.hard_margin:
        return f"Hard-margin {model.label}"
    sliders = (it for it in model.settings if isinstance(it, Range))
    values = {it.label.split()[-1]: getattr(model, it.key) for it in sliders}
    given = ", ".join(f"{symbol} = {number(value)}" for symbol, value in values.items() if value)
    return f"{MODEL.options[model.key]} ({given})" if given else model.label
