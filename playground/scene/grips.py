"""A line that is held by two grips, (x, y, x, y), and its weights."""

import math

import numpy as np

import core

from ..aliases import Floats, Viewport


def first_grips(viewport: Viewport) -> tuple[float, ...]:
    """An upright line through the middle of the viewport, with class 1 on its right."""
    middle = sum(viewport[0]) / 2
    low, high = viewport[1] if len(viewport) == 2 else (-1.0, 2.0)
    return middle, low + (high - low) / 4, middle, high - (high - low) / 4


def flipped(grips: tuple[float, ...]) -> tuple[float, ...]:
    return grips[2:] + grips[:2]


def theta_from_grips(grips: tuple[float, ...], scale: float, problem: core.Problem) -> Floats:
    """(b, w...) with |w| = scale. Walking from the first grip to the second, w points right."""
    dimensions = len(problem.centre)
    first, second = (np.reshape(grips, (2, 2))[:, :dimensions] - problem.centre) / problem.spread
    if dimensions == 1:
        normal = np.array([1.0 if grips[3] >= grips[1] else -1.0])
    else:
        across, up = second - first
        length = math.hypot(across, up)
        normal = np.array([up, -across]) / length if length else np.array([1.0, 0.0])
    return scale * np.r_[-normal @ first, normal]


def grips_on(w: Floats, b: float, viewport: Viewport) -> tuple[float, ...] | None:
    """Two grips on w·x + b = 0, with w pointing right. None if the line misses the viewport."""
    if not w.any():
        return None
    if len(w) == 1:
        cut, (low, high) = float(-b / w[0]), viewport[0]
        return (cut, float(w[0] < 0), cut, float(w[0] > 0)) if low <= cut <= high else None

    # The line is foot + t * along. Find the range of t that lies inside the viewport.
    foot, along = -b * w / (w @ w), np.array([-w[1], w[0]])
    with np.errstate(divide="ignore", invalid="ignore"):
        crossings = np.sort((np.array(viewport) - foot[:, None]) / along[:, None])
    enters, leaves = crossings[:, 0].max(), crossings[:, 1].min()
    if not enters < leaves:
        return None
    first, second = (foot + (enters + share * (leaves - enters)) * along for share in (0.25, 0.75))
    return (*first.tolist(), *second.tolist())
