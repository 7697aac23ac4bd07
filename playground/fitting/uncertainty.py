"""How far a fit can be trusted: its standard errors, and its fits to bootstrap samples."""

from dataclasses import replace

import core
from core.progress import report, stage

from .cache import BoundedCache
from .track import Track, Training
from .trained import Trained, fitted_classes

RESAMPLES = 20
FEWER_RESAMPLES, CROWDED_KERNEL = 5, 500  # with a kernel on more points than this, each is slow
SEPARATED = (
    "The likelihood has no maximum, because a boundary separates the classes, wholly or in part. "
    "The weights grow for ever, so there are no standard errors."
)

_tables = BoundedCache[core.Coefficients | str](entries=10, weight=10, weigh=lambda _: 1)
_resamples = BoundedCache[list[Training]](
    entries=16, weight=100_000_000, weigh=lambda found: sum(it.size for it in found)
)


def coefficient_table(trained: Trained, track: Track) -> core.Coefficients | str:
    """The table of a track of two classes, or why it has none."""
    return _tables.get(track.key, lambda: _table(trained, track))


def _table(trained: Trained, track: Track) -> core.Coefficients | str:
    # A pair of a softmax was fitted with all the other classes, and shares their uncertainty.
    whole = trained.whole if track.model.multiclass == "softmax" else None
    fitted = next(it for it in whole.tracks if it.plan is track.plan) if whole else track
    if fitted.best is None:
        failure = fitted.training.no_optimum
        return SEPARATED if failure and failure.reason == "separable" else str(failure)
    try:
        if not whole:
            return core.coefficients(fitted.best)
        negative, positive = trained.fitted
        return core.coefficients(fitted.best, baseline=negative).of_class(positive)
    except core.NoStandardErrors as refusal:
        return str(refusal)


def resample_count(trained: Trained, track: Track) -> int:
    slow = track.model.features.universal and trained.training.sum() > CROWDED_KERNEL
    return FEWER_RESAMPLES if slow else RESAMPLES


def resampled(trained: Trained, track: Track) -> list[Track]:
    """The track on each bootstrap sample that has all the classes and an optimum."""
    points, rows, count = trained.scene.points, trained.training, resample_count(trained, track)
    x, y = points.x[rows], points.y[rows]

    def fit_each() -> list[Training]:
        found = []
        for k, weights in enumerate(core.bootstrap_weights(trained.cases.trained[rows], count)):
            report(k / count)  # here an edit can cancel the rest
            if fitted_classes(y, weights) == trained.fitted:
                drawn = weights > 0
                with stage(k / count, (k + 1) / count):
                    own = type(track.training)(track.plan, x[drawn], y[drawn], weights[drawn])
                found.append(own)
        return [it for it in found if it.best]

    return [replace(track, training=it) for it in _resamples.get(track.key, fit_each)]
