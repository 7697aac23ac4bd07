"""The b that minimises the hinge loss  Σ max(0, 1 - m_i - s_i b),  where m_i = s_i w·φ_i.

Point i's term has its kink at b = s_i (1 - m_i). To the left of every kink the slope of the sum is
-P, where P is the number of positive points, and each kink adds 1. So the sum is least between
the P-th kink and the next.
"""

import numpy as np

from ..arrays import Array

ROUNDING = 1e-9  # kinks this close together are one kink


def best_intercept(sign: Array, margins_without_b: Array) -> float:
    """The best b. Where a whole interval ties, its midpoint, as in LIBSVM."""
    low, high = _lowest_kinks(sign, margins_without_b)
    return (low + high) / 2


def intercept_interval(
    sign: Array, margins_without_b: Array, alpha: Array, C: float
) -> tuple[float, float] | None:
    """At the SVM's optimum, the ends of the interval of best b. None if b is unique."""
    if ((alpha > 0) & (alpha < C)).any():
        return None  # such a point has a margin of exactly 1, which fixes b
    low, high = _lowest_kinks(sign, margins_without_b)
    return (low, high) if high - low > ROUNDING else None


def _lowest_kinks(sign: Array, margins_without_b: Array) -> tuple[float, float]:
    kinks, positives = np.sort(sign * (1 - margins_without_b)), np.count_nonzero(sign > 0)
    return kinks.item(positives - 1), kinks.item(positives)
