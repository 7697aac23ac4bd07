"""Feature maps made of powers of x."""

from dataclasses import dataclass
from math import factorial, prod

import numpy as np

from ..arrays import Array, require_positive, require_whole
from .base import DEGREE, GAMMA, Basis, Features
from .monomials import Monomials, monomial_powers


def _monomials(x: Array, degree: int, mix: Array | None = None) -> tuple[Basis, Array]:
    powers = monomial_powers(x.shape[1], degree)
    basis = Monomials(powers, np.eye(len(powers)) if mix is None else mix)
    return basis, basis.design(x)


@dataclass(frozen=True)
class Linear(Features):
    """phi(x) = x."""

    key = "linear"
    label = "Linear"
    linear = True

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


POLYNOMIALS = (Linear, Polynomial, Lift, PolynomialKernel)
