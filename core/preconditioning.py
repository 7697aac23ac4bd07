"""Preconditioners: changes of coordinates for the exact solvers and the accelerated optimisers.

Changing coordinates leaves the objective and its optimum alone, but can turn a long thin valley
into a round bowl. A position u stands for the weights  w = axes @ u[1:],  b = u[0] - mean·w.
"""

from dataclasses import dataclass, replace

import numpy as np

from .arrays import Array
from .lazy import lazy
from .objective import Objective
from .penalties import L2Penalty

_ROUNDING = 1e-14  # a spread this small, relative to the numbers themselves, is rounding error


@dataclass(frozen=True, eq=False)
class Preconditioner:
    rows: Array  # s [1, features], so that the margins are rows @ u
    mean: Array
    axes: Array  # orthogonal columns; or a vector, which stands for a diagonal matrix

    @lazy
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

    @lazy
    def matrix(self) -> Array:
        """T, where theta = T u."""
        return self.theta(np.eye(len(self.ridge))).T

    def transform(self, objective: Objective) -> Objective:
        """The same objective, as a function of u."""
        penalty = L2Penalty(objective.penalty.strength[-1] * self.ridge)
        return replace(objective, phi=self.rows, sign=np.ones(len(self.rows)), penalty=penalty)

    def damped(self, stiffness: float) -> "Preconditioner":
        """Shorten the axes along which the penalty, rather than the data, curves the objective."""
        factor = 1 / np.sqrt(1 + stiffness * self.ridge)
        return replace(self, rows=self.rows * factor, axes=self.axes * factor[1:])


def _signed_rows(features: Array, sign: Array) -> Array:
    rows = np.empty((len(sign), features.shape[1] + 1), order="F")
    rows[:, 0] = sign
    np.multiply(features, sign[:, None], out=rows[:, 1:])
    return rows


def _mean(rows: Array, weights: Array | None) -> Array:
    return rows.mean(axis=0) if weights is None else weights.dot(rows) / weights.sum()


def _centre(phi: Array, weights: Array | None = None) -> tuple[Array, Array]:
    # Measuring from one of the points makes a constant column exactly 0.
    origin = phi[0 if weights is None else weights.argmax(), 1:]
    deviations = phi[:, 1:] - origin
    shift = _mean(deviations, weights)
    deviations -= shift
    return deviations, origin + shift


def plain(phi: Array, sign: Array) -> Preconditioner:
    """The data as given: u is theta."""
    width = phi.shape[1] - 1
    return Preconditioner(phi * sign[:, None], np.zeros(width), np.ones(width))


def centred(phi: Array, sign: Array) -> Preconditioner:
    deviations, mean = _centre(phi)
    return Preconditioner(_signed_rows(deviations, sign), mean, np.ones(len(mean)))


def scaled(phi: Array, sign: Array, weights: Array | None = None) -> Preconditioner:
    """Every feature has mean 0 and variance 1."""
    deviations, mean = _centre(phi, weights)
    spread = np.sqrt(_mean(deviations**2, weights))
    spread[spread <= _ROUNDING * np.abs(mean)] = 1.0
    return Preconditioner(_signed_rows(deviations / spread, sign), mean, 1 / spread)


def whitened(phi: Array, sign: Array, weights: Array | None = None) -> Preconditioner:
    """Uncorrelated features of variance 1. Directions that the data does not span are dropped.

    Columns may differ in size by many orders (x beside x⁶), so each is first put on one scale.
    """
    deviations, mean = _centre(phi, weights)
    size = np.abs(phi[:, 1:]).max(axis=0)
    size[size == 0] = 1.0
    root_n = np.sqrt(len(phi))
    deviations /= size * root_n
    if weights is not None:
        root_share = np.sqrt(weights / weights.mean())[:, None]
        deviations *= root_share
    left, spread, right = np.linalg.svd(deviations, full_matrices=False)
    rank = np.count_nonzero(spread > _ROUNDING)
    # Rotate the directions so that their axes are orthogonal in w too, which also picks the
    # shortest of all the w with the same scores. The SVD is most accurate with the largest rows
    # first.
    order = np.argsort(-size)
    stretch = (right[:rank].T * spread[:rank] * size[:, None])[order]
    directions, lengths, rotation = np.linalg.svd(stretch, full_matrices=False)
    axes = (directions / lengths)[np.argsort(order)]
    features = (root_n * rotation @ left[:, :rank].T).T
    if weights is not None:  # a point of weight 0 is left at 0, since it adds nothing
        features /= np.where(root_share > 0, root_share, np.inf)
    return Preconditioner(_signed_rows(features, sign), mean, axes)
