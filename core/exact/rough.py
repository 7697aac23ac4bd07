"""A quick, rough copy of the RBF kernel, for guessing which points will matter."""

from math import sqrt

import numpy as np

from ..arrays import Array, Indices


class RoughGram:
    """The kernel between training points in single precision, where exp is several times faster."""

    ERROR = 2e-6  # a weighted sum is off by less than this, times the sum of its |heights|

    def __init__(self, x: Array, gamma: float) -> None:
        self._axes = sqrt(gamma) * np.ascontiguousarray((x - x[0]).T)  # in kernel widths
        squares, ones = (self._axes**2).sum(axis=0), np.ones(len(x))
        # -|a - b|² = 2 a·b - |a|² - |b|² is one matrix product, if those terms are not too large.
        self.usable = bool(squares.max() < 1e7)
        self._left = np.vstack([2 * self._axes, -squares, -ones]).T
        self._right = np.vstack([self._axes, ones, squares])
        self._scratch = np.empty((16, len(x)))  # a few rows at a time stay in the cache

    def among(self, points: Indices) -> Array:
        return self._exp(self._left[points] @ self._right[:, points])

    def weighted_sum(self, centres: Indices, heights: Array) -> Array:
        """At every point x, the sum over j of heights[j] k(x, centres[j])."""
        left, weights = self._left[centres[heights != 0]], heights[heights != 0].astype(np.float32)
        total = np.zeros(len(self._left))
        size = len(self._scratch)
        for start in range(0, len(left), size):
            some = left[start : start + size]
            exponent = np.matmul(some, self._right, out=self._scratch[: len(some)])
            total += weights[start : start + size] @ self._exp(exponent)
        return total

    def cells(self, size: float) -> Indices:
        """For each point, the number of its cell in a grid. `size` is in kernel widths."""
        places = ((self._axes - self._axes.min(axis=1, keepdims=True)) / size).astype(np.intp)
        return places[0] * (places[-1].max() + 1) + places[-1]

    @staticmethod
    def _exp(exponent: Array) -> Array:
        rough = exponent.astype(np.float32)
        return np.exp(np.maximum(rough, -40.0, out=rough), out=rough)  # the floor, as in RBF.gram
