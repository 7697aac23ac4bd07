"""An approximate RBF kernel that is quick to sum, for guessing the support vectors.

A Gaussian bump is a bump along x₁ times a bump along x₂. Along one axis, exp(-(a - b)²) is an
integral over t of exp(-2(a - t)²) exp(-2(b - t)²), which a sum over evenly spaced t matches
closely. So w is a small table, with one entry for each node of a grid, and a score costs the same
however many support vectors there are.
"""

from math import log, pi, sqrt
from typing import NamedTuple

import numpy as np

from ...arrays import Array, Indices

# Lengths are in kernel widths, 1 / sqrt(gamma).
SPACING = 0.39  # between nodes
OVERHANG = 1.8  # how far the nodes reach past the points
FAR = 4.5  # the kernel is below 2e-9 for points further apart than this


class ApproximateKernel:
    """The kernel between training points, to about single precision."""

    ERROR = 2e-6  # a score is off by less than this, times the sum of the |heights|

    def __init__(self, positions: Array) -> None:
        self._positions = positions
        self.spread = sqrt(positions.var(axis=1).sum())
        self._across, self._up = (_bumps_along(axis) for axis in positions)  # [node, point]

    @classmethod
    def of(cls, x: Array, gamma: float) -> "ApproximateKernel | None":
        """None if the kernel is so narrow that the grid would cost more than it saves."""
        positions = np.zeros((2, len(x)))
        positions[: x.shape[1]] = [_in_kernel_widths(axis, gamma) for axis in x.T]
        nodes = (positions.max() + 2 * OVERHANG) / SPACING
        return cls(positions) if nodes <= len(x) ** 0.7 else None

    def features(self, points: Indices) -> "Bumps":
        return Bumps(*(axis.take(points, 1).astype(float) for axis in (self._across, self._up)))

    def weights(self, heights: Array) -> Array:
        """w, given a height for every point."""
        support = heights.nonzero()[0]
        return self.features(support).weights(heights[support])

    def scores(self, w: Array) -> Array:
        """w·phi at every point."""
        return np.einsum("ij,ij->j", w.astype(np.float32).dot(self._up), self._across)

    def cells(self, size: float) -> Indices:
        """For each point, the number of its cell in a grid."""
        column, row = (self._positions / size).astype(np.intp)
        return column * (row.max() + 1) + row


class Bumps(NamedTuple):
    """phi for a few points. Each point's is the outer product of its two columns."""

    across: Array
    up: Array

    def gram(self) -> Array:
        return self.across.T.dot(self.across) * self.up.T.dot(self.up)

    def weights(self, heights: Array) -> Array:
        """w = sum(heights phi)."""
        return (self.across * heights).dot(self.up.T)

    def scores(self, w: Array) -> Array:
        return np.vecdot(w.dot(self.up).T, self.across.T)


def _in_kernel_widths(axis: Array, gamma: float) -> Array:
    positions = sqrt(gamma) * (axis - axis.min())
    if positions.max() > 4 * FAR:  # shorten wide gaps, so that an outlier adds few nodes
        order = axis.argsort()
        positions[order[1:]] = np.minimum(sqrt(gamma) * np.diff(axis[order]), FAR).cumsum()
    return positions


def _bumps_along(axis: Array) -> Array:
    """exp(-2(a - t)²) for each node t and point a, scaled so that k(a, a) = 1."""
    nodes = np.arange(-OVERHANG, axis.max() + OVERHANG + SPACING / 2, SPACING)
    bumps = np.empty((len(nodes), len(axis)), np.float32)
    np.subtract(sqrt(2) * axis, sqrt(2) * nodes[:, None], out=bumps)
    np.square(bumps, out=bumps)
    # Without the cap, products of these numbers turn subnormal, which is very slow.
    bumps.clip(0.0, 17.0, out=bumps)
    np.subtract(log(2 * SPACING / sqrt(pi)) / 2, bumps, out=bumps)
    return np.exp(bumps, out=bumps)
