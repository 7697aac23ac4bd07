"""Which part of the plane shows. It changes only when a point would be out of it, or the
axes would no longer have one scale.
"""

from typing import Any

import numpy as np

from ..aliases import Floats, Viewport
from .points import Points

DEFAULT_REACH = 5.0  # an empty plane spans -5 to 5
PADDING = 1.15
UNEQUAL = 4  # with units this unequal, the default viewport would leave the points a sliver
FEW = 6  # points; fewer are too few to estimate a spread
SKEW = 1.02  # axes this close to one scale bend a right angle by about a degree


def framed(
    points: Points, probe: Floats, viewport: Viewport | None, spread: Floats | None
) -> Viewport:
    """The present viewport or a new one, which holds every point and the probe, and is square in
    the units that the model sees. `spread` is one such unit along each axis, if there is a model.
    """
    x = np.vstack([points.x, probe])
    unit = np.ones(points.dimensions) if spread is None else spread
    unequal = unit.max() > UNEQUAL * unit.min()
    # Two level clicks would shrink the plane to a strip, and later ones could land only there.
    just_begun = unequal and len(points) < FEW and not points.axes and _within_default(x)
    if viewport and _holds(viewport, x) and (just_begun or _is_square(viewport, spread)):
        return viewport
    centre, reach = np.zeros(points.dimensions), np.full(points.dimensions, DEFAULT_REACH)
    if len(x):
        low, high = x.min(axis=0), x.max(axis=0)
        fits_default = _within_default(x) and not 0 < (high - low).max() < 1
        if points.axes or not fits_default or unequal:
            centre, reach = (low + high) / 2, (high - low) / 2 * PADDING
    # Points that coincide still need room, and more of it than rounding takes away.
    half = max((reach / unit).max(), (np.abs(centre) / unit).max() * 1e-12) or 1.0
    return tuple(zip((centre - half * unit).tolist(), (centre + half * unit).tolist(), strict=True))


def zoomed(zoom: tuple[float, ...], viewport: Viewport) -> Viewport:
    """The chosen ranges, with one widened if need be to keep the viewport's proportions."""
    if len(zoom) != 2 * len(viewport):
        return viewport
    ends, unit = np.reshape(zoom, (-1, 2)), np.diff(viewport).ravel()
    centre, half = ends.mean(axis=1), (np.diff(ends).ravel() / unit).max() / 2 * unit
    return tuple(zip((centre - half).tolist(), (centre + half).tolist(), strict=True))


def read_viewport(data: Any, points: Points) -> Viewport | None:
    refusal = "The viewport must have a low and a high end on each axis."
    try:
        ends = tuple((float(low), float(high)) for low, high in data or ())
    except (OverflowError, TypeError, ValueError) as error:
        raise ValueError(refusal) from error
    sound = all(-1e100 < low < high < 1e100 for low, high in ends)
    if ends and not (sound and len(ends) == points.dimensions):
        raise ValueError(refusal)
    return ends or None


def _within_default(x: Floats) -> bool:
    return bool((np.abs(x) <= DEFAULT_REACH).all())


def _holds(viewport: Viewport, x: Floats) -> bool:
    low, high = np.array(viewport).T
    return bool(((low <= x) & (x <= high)).all())


def _is_square(viewport: Viewport, spread: Floats | None) -> bool:
    if spread is None:
        return True
    sides = np.diff(viewport).ravel() / spread
    return bool(sides.max() <= SKEW * sides.min())
