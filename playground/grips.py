"""Puts grips back on a line that is known only by its weights: the inverse of `hand_theta`."""

import numpy as np

from .points import Floats, Window


def grips_on(w: Floats, b: float, window: Window) -> tuple[float, ...] | None:
    """Two grips on w·x + b = 0, with w pointing right. None if the line misses the window."""
    if not w.any():
        return None
    if len(w) == 1:
        cut, (low, high) = float(-b / w[0]), window[0]
        return (cut, float(w[0] < 0), cut, float(w[0] > 0)) if low <= cut <= high else None

    # The line is foot + t * along. Find the range of t that lies inside the window.
    foot, along = -b * w / (w @ w), np.array([-w[1], w[0]])
    with np.errstate(divide="ignore", invalid="ignore"):
        crossings = np.sort((np.array(window) - foot[:, None]) / along[:, None])
    enters, leaves = crossings[:, 0].max(), crossings[:, 1].min()
    if not enters < leaves:
        return None
    first, second = (foot + (enters + share * (leaves - enters)) * along for share in (0.25, 0.75))
    return (*first.tolist(), *second.tolist())
