"""The layers that show how sure the exact optimum is: a 95% band, and bootstrap fits."""

from collections.abc import Iterator
from functools import cache, partial

import numpy as np

import core
from core.inference import Z_95

from ...aliases import Floats
from ...contours import Contours, joined, marks_at, no_marks
from ...fitting.snapshot import MulticlassSnapshot, Snapshot, axis_ranges, sampled
from ...fitting.track import Track
from ...fitting.trained import Trained
from ...fitting.uncertainty import coefficient_table, resample_count, resampled
from ...messages import EXACT, Marks
from ..theme import Theme
from . import marks
from .layer import Layer, track_colour

CURVE_SAMPLES = 160


def layers(trained: Trained, track: Track, theme: Theme) -> Iterator[Layer]:
    """Neither follows the step, so each is worked out once for all the frames of a request."""
    colour = track_colour(trained, track)
    best = (MulticlassSnapshot if trained.multiclass else Snapshot)(trained, track, EXACT)
    if track.model.has_probability:
        band = cache(partial(_band, best))
        yield Layer(
            "confidence band",
            theme.fill(colour, 0.1) | theme.line(colour, 0.8, opacity=0.45),
            lambda _: band()[0],
            "95% band",
            "confidence",
            plain=True,
            note=lambda _: band()[1],
        )
    fits = cache(partial(_resamples, best))
    whose = f" ({track.label})" * (len(trained.scene.method.models) > 1)
    yield Layer(
        "resamples",
        theme.line(colour, 1, opacity=0.35),
        lambda _: fits()[0],
        f"bootstrap fits{whose}",
        "resample",
        plain=True,
        slow=True,
        note=lambda _: fits()[1],
    )


def _band(best: Snapshot) -> tuple[Marks, str]:
    """The marks, or why there are none."""
    parts = best.singled_out if isinstance(best, MulticlassSnapshot) else [best]
    if not parts:
        return no_marks(), "Single out a class or a pair for its 95% band."
    around = _around_curve if _on_a_line(best) and parts[0] is best else _around_boundary
    pieces = []
    for part in parts:
        table = coefficient_table(part.trained, part.track)
        if isinstance(table, str):
            return no_marks(), f"No 95% band. {table}"
        pieces.append(around(part, table))
    return joined(pieces), ""


def _around_curve(best: Snapshot, table: core.Coefficients) -> Marks:
    """The interval of the log-odds, through the sigmoid, so that it stays between 0 and 1."""
    xs = np.linspace(*axis_ranges(best.trained)[0], CURVE_SAMPLES)
    score, se = table.log_odds(xs)
    outline = np.r_[score - Z_95 * se, (score + Z_95 * se)[::-1]]
    return _curve(np.r_[xs, xs[::-1]], best.height_of(outline))


def _around_boundary(best: Snapshot, table: core.Coefficients) -> Marks:
    """Where the interval of the log-odds holds the boundary's own level."""

    def z_on_grid(*axes: Floats) -> Floats:
        grid = np.stack(np.meshgrid(*axes), axis=-1)
        score, se = table.log_odds(grid.reshape(-1, len(axes)))
        return ((score - best.cut) / se).reshape(grid.shape[:-1])

    return Contours(*sampled(best.trained, z_on_grid)).between(-Z_95, Z_95)


def _resamples(best: Snapshot) -> tuple[Marks, str]:
    """The marks, and what is missing from them."""
    trained, count = best.trained, resample_count(best.trained, best.track)
    fits = [type(best)(trained, track, EXACT) for track in resampled(trained, best.track)]
    missing = f"No optimum to draw for {count - len(fits)} of the {count} bootstrap samples."
    return joined(list(map(_outline, fits))), missing * (len(fits) < count)


def _outline(fit: Snapshot) -> Marks:
    if _on_a_line(fit):
        xs = np.linspace(*axis_ranges(fit.trained)[0], CURVE_SAMPLES)
        return joined([_curve(xs, heights) for heights in fit.curves(xs)])
    if isinstance(fit, MulticlassSnapshot):
        return fit.regions.borders if fit.has_line else no_marks()
    return marks.boundary(fit)


def _on_a_line(snapshot: Snapshot) -> bool:
    return snapshot.trained.scene.points.dimensions == 1


def _curve(xs: Floats, heights: Floats) -> Marks:
    return marks_at(np.column_stack([xs, heights.clip(-500, 500).round(4)]))
