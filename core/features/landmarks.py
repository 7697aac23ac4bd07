"""Features whose dot products reproduce a kernel."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from ..arrays import Array
from ..lazy import lazy
from ..progress import report
from .kernel_sum import KernelFunction, KernelSum

TOLERANCE = 1e-12  # how closely phi(x)·phi(z) matches the kernel
_FEW = 256  # points whose whole Gram matrix is cheap
_HANDFUL = 96  # candidate landmarks a round, where there are more points than that
_LARGEST = 8e9  # points × landmarks², which bounds the time
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True, eq=False)
class Landmarks:
    """The kernel's bumps on a few points, made orthonormal: phi(x) = L⁻¹ k(centres, x)."""

    kernel: KernelFunction
    centres: Array
    triangle: Array  # L, where L Lᵀ is the centres' Gram matrix
    complete: bool

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(f"φ{j + 1}".translate(_LOWERED) for j in range(len(self.centres)))

    @lazy
    def _inverse(self) -> Array:
        return np.linalg.inv(self.triangle)

    def design(self, x: Array) -> Array:
        phi = self.kernel.gram(x, self.centres) @ self._inverse.T
        return np.column_stack([np.ones(len(x)), phi])

    def scores(self, x: Array, theta: Array) -> Array:
        return self._kernel_sum(theta).scores(x)

    def grid_scores(self, axes: list[Array], theta: Array) -> Array:
        return self._kernel_sum(theta).grid_scores(axes)

    def unstandardise(self, theta: Array, centre: Array, spread: Array) -> Array:
        return theta  # these features have no form in the data's own units

    def _kernel_sum(self, theta: Array) -> KernelSum:
        return KernelSum(self.kernel, self.centres, theta[1:] @ self._inverse, theta[0])


def pivoted_cholesky(x: Array, kernel: KernelFunction) -> tuple[Landmarks, Array]:
    """Factor the Gram matrix as phi phiᵀ, each time taking as the next landmark a point that the
    features so far describe badly. In two dimensions few landmarks are needed.

    Landmarks are picked a handful at a time, so that matrix products do the heavy work.
    """
    n = len(x)
    most = min(n, int(sqrt(_LARGEST / n)))
    columns = np.empty((most + 1, n))
    columns[0] = 1.0
    unexplained = np.ones(n)
    landmarks: list[int] = []
    while (worst := unexplained.max()) > TOLERANCE and len(landmarks) < most:
        floor = TOLERANCE if n <= _FEW else max(TOLERANCE, worst / 30)
        candidates = np.flatnonzero(unexplained > floor)
        some = candidates if n <= _FEW else candidates[:: 1 + len(candidates) // _HANDFUL]
        known = columns[1 : len(landmarks) + 1]
        gram = kernel.gram(x[some], x[some]) - known[:, some].T @ known[:, some]
        picks, new = _greedy_cholesky(gram, floor, most - len(landmarks))
        if len(some) < n:  # extend the new features from the handful to every point
            rest = kernel.gram(x[some[picks]], x) - known[:, some[picks]].T @ known
            new = np.linalg.inv(np.tril(new[:, picks].T)) @ rest
        columns[len(landmarks) + 1 :][: len(picks)] = new
        landmarks.extend(some[picks])
        unexplained -= np.einsum("ij,ij->j", new, new)
        unexplained[some] = np.minimum(unexplained[some], floor)
        report(len(landmarks) / most)
    phi = columns[: len(landmarks) + 1].copy().T
    complete = len(landmarks) < most or most == n
    return Landmarks(kernel, x[landmarks], np.tril(phi[landmarks, 1:]), complete), phi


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
