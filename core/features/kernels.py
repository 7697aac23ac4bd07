"""Kernels that are known by their values alone."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, require_positive
from ..linalg import squared_distances, weighted_sum
from .base import GAMMA, Basis, Features
from .landmarks import pivoted_cholesky


@dataclass(frozen=True)
class Kernel(Features):
    """A kernel that is known by its values alone, with k(x, x) = 1. It has infinitely many
    features, so it can separate any distinct points."""

    kernel = True
    universal = True

    @abstractmethod
    def gram(self, a: Array, b: Array) -> Array:
        """The matrix of k(a_i, b_j)."""

    def expand(self, x: Array) -> tuple[Basis, Array]:
        return pivoted_cholesky(x, self)

    def on_grid(self, xs: Array, ys: Array, centres: Array, heights: Array) -> Array:
        """sum over j of heights[j] k(x, centres[j]), with a row for each of the ys."""
        grid = np.column_stack([axis.ravel() for axis in np.meshgrid(xs, ys)])
        return weighted_sum(self.gram, grid, centres, heights).reshape(len(ys), len(xs))


@dataclass(frozen=True)
class RBF(Kernel):
    """k(x, z) = exp(-gamma |x - z|²)."""

    gamma: float = 1.0
    key = "rbf"
    label = "RBF kernel"
    settings = (GAMMA,)

    def __post_init__(self) -> None:
        require_positive("gamma", self.gamma)

    def gram(self, a: Array, b: Array) -> Array:
        exponent = squared_distances(a, b)
        exponent *= -self.gamma
        # Without the floor, products of these numbers turn subnormal, which is very slow.
        return np.exp(np.maximum(exponent, -100.0, out=exponent), out=exponent)

    def on_grid(self, xs: Array, ys: Array, centres: Array, heights: Array) -> Array:
        # A Gaussian bump is a bump along x₁ times a bump along x₂.
        across, up = self.gram(centres[:, :1], xs[:, None]), self.gram(ys[:, None], centres[:, 1:])
        return (up * heights) @ across


KERNELS = (RBF,)
