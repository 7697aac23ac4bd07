"""The Gaussian (RBF) kernel, and features whose dot products reproduce it."""

from dataclasses import dataclass
from functools import cached_property, partial
from math import sqrt

import numpy as np

from .arrays import Array, Indices
from .linalg import weighted_sum
from .work import MATMUL, Budget

TOLERANCE = 1e-12  # how closely phi(x)·phi(z) matches the kernel
_FEW = 256  # points whose whole Gram matrix is cheap
_HANDFUL = 96  # candidate landmarks a round, where there are more points than that
_BUDGET = 8e9  # points × landmarks²
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def gaussian(a: Array, b: Array, gamma: float) -> Array:
    """The matrix of exp(-gamma |a_i - b_j|²)."""
    exponent = np.square(a[:, :1] - b[:, 0])
    if a.shape[1] == 2:
        exponent += np.square(a[:, 1:] - b[:, 1])
    exponent *= -gamma
    # Without the floor, products of these numbers turn subnormal, which is very slow.
    return np.exp(np.maximum(exponent, -100.0, out=exponent), out=exponent)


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
        return np.exp(np.maximum(rough, -40.0, out=rough), out=rough)  # the floor, as in gaussian


@dataclass(frozen=True, eq=False)
class Bumps:
    """Gaussian bumps on the landmarks, made orthonormal: phi(x) = L⁻¹ k(landmarks, x)."""

    gamma: float
    landmarks: Array
    triangle: Array  # L, where L Lᵀ is the landmarks' Gram matrix
    complete: bool

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(f"φ{j + 1}".translate(_LOWERED) for j in range(len(self.landmarks)))

    @cached_property
    def _inverse(self) -> Array:
        return np.linalg.inv(self.triangle)

    def design(self, x: Array) -> Array:
        phi = gaussian(x, self.landmarks, self.gamma) @ self._inverse.T
        return np.column_stack([np.ones(len(x)), phi])

    def scores(self, x: Array, theta: Array) -> Array:
        kernel = partial(gaussian, gamma=self.gamma)
        return weighted_sum(kernel, x, self.landmarks, theta[1:] @ self._inverse) + theta[0]

    def grid_scores(self, xs: Array, ys: Array, theta: Array) -> Array:
        # A bump is a bump along x₁ times a bump along x₂.
        across = gaussian(self.landmarks[:, :1], xs[:, None], self.gamma)
        up = gaussian(ys[:, None], self.landmarks[:, 1:], self.gamma)
        return (up * (theta[1:] @ self._inverse)) @ across + theta[0]


def pivoted_cholesky(x: Array, gamma: float) -> tuple[Bumps, Array]:
    """Factor the Gram matrix as phi phiᵀ, each time taking as the next landmark a point that the
    features so far describe badly. In two dimensions few landmarks are needed.

    Landmarks are picked a handful at a time, so that matrix products do the heavy work.
    """
    n = len(x)
    most = min(n, int(sqrt(_BUDGET / n)))
    columns = np.empty((most + 1, n))
    columns[0] = 1.0
    unexplained = np.ones(n)
    landmarks: list[int] = []
    progress = Budget(MATMUL * n * most**2 + 15 * n * most)
    while (worst := unexplained.max()) > TOLERANCE and len(landmarks) < most:
        floor = TOLERANCE if n <= _FEW else max(TOLERANCE, worst / 30)
        needy = np.flatnonzero(unexplained > floor)
        some = needy if n <= _FEW else needy[:: 1 + len(needy) // _HANDFUL]
        known = columns[1 : len(landmarks) + 1]
        gram = gaussian(x[some], x[some], gamma) - known[:, some].T @ known[:, some]
        picks, new = _greedy_cholesky(gram, floor, most - len(landmarks))
        if len(some) < n:  # extend the new features from the handful to every point
            rest = gaussian(x[some[picks]], x, gamma) - known[:, some[picks]].T @ known
            new = np.linalg.inv(np.tril(new[:, picks].T)) @ rest
        columns[len(landmarks) + 1 :][: len(picks)] = new
        landmarks.extend(some[picks])
        unexplained -= np.einsum("ij,ij->j", new, new)
        unexplained[some] = np.minimum(unexplained[some], floor)
        progress.spend(new.size * (MATMUL * len(landmarks) + 15))
    phi = columns[: len(landmarks) + 1].copy().T
    complete = len(landmarks) < most or most == n
    return Bumps(gamma, x[landmarks], np.tril(phi[landmarks, 1:]), complete), phi


def _greedy_cholesky(gram: Array, floor: float, most: int) -> tuple[list[int], Array]:
    rows, unexplained = np.zeros_like(gram), gram.diagonal().copy()
    picks: list[int] = []
    for k in range(min(most, len(gram))):
        pick = int(unexplained.argmax())
        if unexplained[pick] <= floor:
            break
        rows[k] = row = (gram[pick] - rows[:k, pick].dot(rows[:k])) / sqrt(unexplained[pick])
        unexplained -= row * row
        picks.append(pick)
    return picks, rows[: len(picks)]
