"""The b that minimises the hinge loss  Σ c_i max(0, 1 - m_i - s_i b),  where m_i = s_i w·φ_i.

Point i's term has its kink at b = s_i (1 - m_i). To the left of every kink the slope of the sum is
-P, where P is the weight of the positive points, and each kink adds c_i. So the sum is least
where the kinks passed weigh P in all. Any multiple of c gives the same b.
"""

import numpy as np

from ..arrays import Array

ROUNDING = 1e-9  # kinks this close together are one kink
LEVEL = 1e-12  # a slope this small, as a share of P, is rounding in the weights


def best_intercept(sign: Array, margins_without_b: Array, c: Array) -> float:
    """The best b. Where a whole interval ties, its midpoint, as in LIBSVM."""
    low, high = _lowest_kinks(sign, margins_without_b, c)
    return (low + high) / 2


def intercept_interval(
    sign: Array, margins_without_b: Array, alpha: Array, C: Array
) -> tuple[float, float] | None:
    """At the SVM's optimum, the ends of the interval of best b. None if b is unique."""
    if ((alpha > 0) & (alpha < C)).any():
        return None  # such a point has a margin of exactly 1, which fixes b
    low, high = _lowest_kinks(sign, margins_without_b, C)
    return (low, high) if high - low > ROUNDING else None


def _lowest_kinks(sign: Array, margins_without_b: Array, c: Array) -> tuple[float, float]:
    kinks = sign * (1 - margins_without_b)
    if (c == c[0]).all():  # the P-th kink and the next, which a plain sort finds sooner
        kinks, positives = np.sort(kinks), np.count_nonzero(sign > 0)
        return kinks.item(positives - 1), kinks.item(positives)
    order, P = kinks.argsort(), c.dot(sign > 0)
    ends = c[order].cumsum().searchsorted([P * (1 - LEVEL), P * (1 + LEVEL)])
    low, high = kinks[order.take(ends, mode="clip")].tolist()
    return low, high
