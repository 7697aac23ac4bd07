"""Coordinates to optimise in.

Changing coordinates leaves the objective and its optimum alone, but can turn a long thin valley
into a round bowl. A position u stands for the weights  w = axes @ u[1:],  b = u[0] - mean·w.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from .arrays import Array

_ROUNDING = 1e-14  # a spread this small, relative to the numbers themselves, is noise


@dataclass(frozen=True, eq=False)
class Space:
    kind: Literal["plain", "centred", "scaled", "whitened"]
    rows: Array  # s [1, features], so that the margins are rows @ u
    mean: Array
    axes: Array  # orthogonal columns; or a vector, which stands for a diagonal matrix

    @cached_property
    def ridge(self) -> Array:
        """|w|² = sum(ridge * u²). The first entry is 0, because b is never penalised."""
        squares = self.axes**2
        return np.concatenate([[0.0], squares if squares.ndim == 1 else squares.sum(axis=0)])

    @property
    def sign(self) -> Array:
        return self.rows[:, 0]

    def theta(self, u: Array) -> Array:
        """[b, w...] for one position, or for a row of them each."""
        w = u[..., 1:] * self.axes if self.axes.ndim == 1 else u[..., 1:] @ self.axes.T
        return np.concatenate([(u[..., 0] - w @ self.mean)[..., None], w], axis=-1)

    def position(self, theta: Array) -> Array:
        w = theta[1:]
        along = w * self.axes if self.axes.ndim == 1 else w @ self.axes
        return np.concatenate([[theta[0] + self.mean @ w], along / self.ridge[1:]])

    def tempered(self, stiffness: float) -> "Space":
        """Shorten the axes along which the penalty, rather than the data, bends the objective."""
        factor = 1 / np.sqrt(1 + stiffness * self.ridge)
        return replace(self, rows=self.rows * factor, axes=self.axes * factor[1:])


def _signed_rows(features: Array, sign: Array) -> Array:
    rows = np.empty((len(sign), features.shape[1] + 1), order="F")
    rows[:, 0] = sign
    np.multiply(features, sign[:, None], out=rows[:, 1:])
    return rows


def _centre(phi: Array) -> tuple[Array, Array]:
    # Measuring from the first point makes a constant column exactly 0.
    deviations = phi[:, 1:] - phi[0, 1:]
    shift = deviations.mean(axis=0)
    deviations -= shift
    return deviations, phi[0, 1:] + shift


def plain(phi: Array, sign: Array) -> Space:
    """The data as given: u is theta."""
    width = phi.shape[1] - 1
    return Space("plain", phi * sign[:, None], np.zeros(width), np.ones(width))


def centred(phi: Array, sign: Array) -> Space:
    deviations, mean = _centre(phi)
    return Space("centred", _signed_rows(deviations, sign), mean, np.ones(len(mean)))


def scaled(phi: Array, sign: Array) -> Space:
    """Every feature has mean 0 and variance 1."""
    deviations, mean = _centre(phi)
    spread = np.sqrt((deviations**2).mean(axis=0))
    spread[spread <= _ROUNDING * np.abs(mean)] = 1.0
    return Space("scaled", _signed_rows(deviations / spread, sign), mean, 1 / spread)


def whitened(phi: Array, sign: Array) -> Space:
    """Uncorrelated features of variance 1. Directions that the data does not span are dropped.

    Columns may differ in size by many orders (x beside x⁶), so each is first put on one scale.
    """
    deviations, mean = _centre(phi)
    size = np.abs(phi[:, 1:]).max(axis=0)
    size[size == 0] = 1.0
    root_n = np.sqrt(len(phi))
    deviations /= size * root_n
    left, spread, right = _thin_svd(deviations)
    rank = np.count_nonzero(spread > _ROUNDING)
    # Turn the directions so that their axes are orthogonal in w too, which also picks the shortest
    # of all the w with the same scores. The SVD stays accurate if the largest rows come first.
    order = np.argsort(-size)
    stretch = (right[:rank].T * spread[:rank] * size[:, None])[order]
    directions, lengths, turn = np.linalg.svd(stretch, full_matrices=False)
    axes = (directions / lengths)[np.argsort(order)]
    features = (root_n * turn @ left[:, :rank].T).T
    return Space("whitened", _signed_rows(features, sign), mean, axes)


def _thin_svd(tall: Array) -> tuple[Array, Array, Array]:
    """With many rows, go by way of the small matrix tallᵀ tall, if that loses few digits."""
    if len(tall) >= 1000:
        _, squares, right = np.linalg.svd(tall.T @ tall)
        if squares[-1] > 1e-5 * squares[0]:
            spread = np.sqrt(squares)
            return (right / spread[:, None] @ tall.T).T, spread, right
    return np.linalg.svd(tall, full_matrices=False)
