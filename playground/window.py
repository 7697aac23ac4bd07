"""Which part of the plane shows. It holds still for as long as it is honest."""

import numpy as np

from .points import Floats, Points, Window

HOME = 5.0  # an empty plane spans -5 to 5
PADDING = 1.15
LOPSIDED = 4  # with units this unequal, showing all of home would leave the points a sliver
FEW = 6  # the spreads of fewer points than this are an accident
SKEW = 1.02  # axes this close to one scale bend a right angle by about a degree


def framed(points: Points, spread: Floats | None) -> Window:
    """A window that holds every point and is square in the units that the model sees.

    `spread` is the length of one such unit along each axis, or None while there is no model.
    """
    unit = np.ones(points.dimensions) if spread is None else spread
    lopsided = unit.max() > LOPSIDED * unit.min()
    # Two clicks that happen to be level would shrink the plane to a strip, and trap the rest in it.
    just_begun = lopsided and len(points) < FEW and not points.axes and _at_home(points.x)
    window = points.window
    if window and _holds(window, points.x) and (just_begun or _is_square(window, spread)):
        return window
    centre, reach = np.zeros(points.dimensions), np.full(points.dimensions, HOME)
    if len(points):
        low, high = points.x.min(axis=0), points.x.max(axis=0)
        at_home = _at_home(points.x) and not 0 < (high - low).max() < 1
        if points.axes or not at_home or lopsided:
            centre, reach = (low + high) / 2, (high - low) / 2 * PADDING
    # Points that coincide still need room, and more of it than rounding takes away.
    half = max((reach / unit).max(), (np.abs(centre) / unit).max() * 1e-12) or 1.0
    return tuple(zip((centre - half * unit).tolist(), (centre + half * unit).tolist(), strict=True))


def _at_home(x: Floats) -> bool:
    return bool((np.abs(x) <= HOME).all())


def _holds(window: Window, x: Floats) -> bool:
    low, high = np.array(window).T
    return bool(((low <= x) & (x <= high)).all())


def _is_square(window: Window, spread: Floats | None) -> bool:
    if spread is None:
        return True
    sides = np.diff(window).ravel() / spread
    return bool(sides.max() <= SKEW * sides.min())
