"""Array types, and the checks that arguments pass on their way in."""

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]


def finite(name: str, values: ArrayLike) -> Array:
    try:
        array = np.array(values, dtype=float)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be an array of numbers.") from None
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must hold only finite numbers.")
    return array


def require_positive(name: str, value: object, *, zero: bool = False) -> None:
    if not (isinstance(value, Real) and 0 <= float(value) < math.inf and (zero or value != 0)):
        least = "0 or more" if zero else "above 0"
        raise ValueError(f"{name} must be a number {least}, not {value!r}.")


def require_whole(name: str, value: object, low: float, high: float = math.inf) -> None:
    if not (isinstance(value, Integral) and low <= int(value) <= high):
        span = f"from {low} to {high}" if high < math.inf else f"of at least {low}"
        raise ValueError(f"{name} must be a whole number {span}, not {value!r}.")


def require_option(name: str, value: object, options: Collection[str]) -> None:
    if not (isinstance(value, str) and value in options):
        raise ValueError(f"{name} must be one of {', '.join(options)}, not {value!r}.")


def require_modest(name: str, values: Array) -> None:
    """Their squares, and sums of those, must stay far from overflowing."""
    if not max(values.max(), -values.min()) < 1e60:
        raise ValueError(f"{name} are too large to compute with. Rescale them.")


def require_distinct(points: Array) -> None:
    """A column that varies by next to nothing would need a weight whose square overflows."""
    if any(0 < np.ptp(column) < 1e-20 for column in points.T):
        raise ValueError("The points are too close together to compute with. Rescale them.")
