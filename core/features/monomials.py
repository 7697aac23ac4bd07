"""The basis of the polynomial feature maps: sums of powers of x."""

from dataclasses import dataclass
from math import comb, prod

import numpy as np

from ..arrays import Array

Powers = tuple[int, ...]  # (2, 1) stands for x₁²x₂

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def monomial_powers(dimensions: int, degree: int) -> list[Powers]:
    """By rising degree, without the constant: x₁, x₂, x₁², x₁x₂, x₂², ..."""
    if dimensions == 1:
        return [(total,) for total in range(1, degree + 1)]
    return [(total - k, k) for total in range(1, degree + 1) for k in range(total + 1)]


def monomial_name(powers: Powers) -> str:
    letters = ["x"] if len(powers) == 1 else ["x₁", "x₂"]
    return "".join(
        letter + (str(power).translate(_RAISED) if power > 1 else "")
        for letter, power in zip(letters, powers, strict=True)
        if power
    )


@dataclass(frozen=True, eq=False)
class Monomials:
    """Feature j is the sum over k of mix[k, j] times the monomial with powers[k]."""

    powers: list[Powers]
    mix: Array
    complete = True

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(
            " + ".join(monomial_name(self.powers[k]) for k in np.flatnonzero(column))
            for column in self.mix.T
        )

    @property
    def _size(self) -> int:
        return sum(self.powers[-1]) + 1

    def design(self, x: Array) -> Array:
        raised = np.ones((self._size, *x.T.shape))  # [power, axis, point]
        for power in range(1, self._size):
            raised[power] = raised[power - 1] * x.T
        monomials = np.ones((len(self.powers), len(x)))
        for monomial, powers in zip(monomials, self.powers, strict=True):
            for axis, power in enumerate(powers):
                monomial *= raised[power, axis]
        columns = np.ones((1 + self.mix.shape[1], len(x)))
        np.matmul(self.mix.T, monomials, out=columns[1:])
        return columns.T

    def scores(self, x: Array, theta: Array) -> Array:
        return self.design(x) @ theta

    def grid_scores(self, axes: list[Array], theta: Array) -> Array:
        if len(axes) == 1:
            return self.scores(axes[0][:, None], theta)
        table = np.zeros((self._size, self._size))  # [power of x₁, power of x₂]
        table[tuple(np.transpose(self.powers))] = self.mix @ theta[1:]
        table[0, 0] = theta[0]
        across, up = (np.vander(axis, self._size, increasing=True) for axis in axes)
        return up @ table.T @ across.T

    def unstandardise(self, theta: Array, centre: Array, spread: Array) -> Array:
        """The same polynomial in x rather than (x - centre) / spread, by the binomial theorem."""

        def share(old: Powers, new: Powers) -> float:
            return prod(
                comb(p, q) * (-c) ** (p - q) / s**p if q <= p else 0.0
                for p, q, c, s in zip(old, new, centre, spread, strict=True)
            )

        terms = [(0,) * len(centre), *self.powers]
        shares = np.array([[share(old, new) for old in self.powers] for new in terms])
        constant, *coefficients = shares @ (self.mix @ theta[1:])
        # A feature that sums monomials (the lift's third) has no raw form, so it keeps its weight.
        single = np.count_nonzero(self.mix, axis=0) == 1
        return np.r_[theta[0] + constant, np.where(single, coefficients @ self.mix, theta[1:])]
