"""Feature maps. A kernel becomes features too, so every model and optimiser has one path."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from math import factorial, prod
from typing import ClassVar

import numpy as np

from .arrays import Array, require_positive, require_whole
from .bases import Basis, Monomials, monomial_powers
from .landmarks import pivoted_cholesky
from .linalg import squared_distances, weighted_sum
from .settings import Range, Setting

DEGREE = Range("degree", "Degree", "Higher powers let the boundary bend more.", 2, 1, 6, whole=True)
GAMMA = Range(
    "gamma", "γ", "A larger γ lets the boundary bend more tightly.", 1.0, 0.01, 100, log=True
)


@dataclass(frozen=True)
class Features(ABC):
    key: ClassVar[str]
    label: ClassVar[str]
    settings: ClassVar[tuple[Setting, ...]] = ()
    kernel: ClassVar[bool] = False
    dimensions: ClassVar[tuple[int, ...]] = (1, 2)

    @abstractmethod
    def expand(self, x: Array) -> tuple[Basis, Array]:
        """The basis for these points, and their rows [1, phi(x)]."""


def _monomials(x: Array, degree: int, mix: Array | None = None) -> tuple[Basis, Array]:
    powers = monomial_powers(x.shape[1], degree)
    basis = Monomials(powers, np.eye(len(powers)) if mix is None else mix)
    return basis, basis.design(x)


@dataclass(frozen=True)
class Linear(Features):
    """phi(x) = x."""

    key = "linear"
    label = "Linear"

    def expand(self, x: Array) -> tuple[Basis, Array]:
        return _monomials(x, 1)


@dataclass(frozen=True)
class Polynomial(Features):
    """phi(x) = (x₁, x₂, x₁², x₁x₂, x₂², ...)."""

    degree: int = 2
    key = "polynomial"
    label = "Polynomial"
    settings = (DEGREE,)

    def __post_init__(self) -> None:
        require_whole("degree", self.degree, DEGREE.low, DEGREE.high)

    def expand(self, x: Array) -> tuple[Basis, Array]:
        return _monomials(x, self.degree)


@dataclass(frozen=True)
class Lift(Features):
    """phi(x) = (x₁, x₂, x₁² + x₂²): a plane through this bowl cuts out a circle."""

    key = "lift"
    label = "Lift to a bowl"
    dimensions = (2,)

    def expand(self, x: Array) -> tuple[Basis, Array]:
        powers = np.array(monomial_powers(x.shape[1], 2))
        is_square = powers.max(axis=1) == 2
        return _monomials(x, 2, np.column_stack([np.eye(len(powers), x.shape[1]), is_square]))


@dataclass(frozen=True)
class PolynomialKernel(Features):
    """k(x, z) = (gamma x·z + coef0)^degree. Multiplied out, it is weighted monomials."""

    degree: int = 2
    gamma: float = 1.0
    coef0: float = 1.0
    key = "polykernel"
    label = "Polynomial kernel"
    settings = (DEGREE, GAMMA)
    kernel = True

    def __post_init__(self) -> None:
        require_whole("degree", self.degree, DEGREE.low, DEGREE.high)
        require_positive("gamma", self.gamma)
        require_positive("coef0", self.coef0, zero=True)

    def expand(self, x: Array) -> tuple[Basis, Array]:
        # The constant term is left out: the unpenalised b already does its job.
        weights = []
        for powers in monomial_powers(x.shape[1], self.degree):
            rest = self.degree - sum(powers)
            ways = factorial(self.degree) / prod(map(factorial, (*powers, rest)))
            weights.append(ways * self.gamma ** sum(powers) * self.coef0**rest)
        return _monomials(x, self.degree, np.diag(np.sqrt(weights))[:, np.flatnonzero(weights)])


@dataclass(frozen=True)
class Kernel(Features):
    """A kernel that is known by its values alone, with k(x, x) = 1. Its endless features can
    separate any distinct points."""

    kernel = True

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


FEATURES: dict[str, type[Features]] = {
    features.key: features for features in (Linear, Polynomial, Lift, PolynomialKernel, RBF)
}
