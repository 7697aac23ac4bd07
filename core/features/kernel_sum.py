"""A score as a sum of kernel bumps:  f(x) = b + Σ heights_j k(x, centres_j)."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ..arrays import Array
from ..linalg import weighted_sum

ROUNDING = 1e-14  # in b, as a share of the heights that it balances
VANISHED = 1e-35  # bumps that have fallen to this share of their heights have no digits left


class KernelFunction(Protocol):
    def gram(self, a: Array, b: Array) -> Array: ...

    def on_grid(self, xs: Array, ys: Array, centres: Array, heights: Array) -> Array: ...


@dataclass(frozen=True, eq=False)
class KernelSum:
    kernel: KernelFunction
    centres: Array
    heights: Array
    intercept: float

    @property
    def b(self) -> float:
        """Far from the centres b alone decides the sign, so rounding must not pass for a b."""
        is_rounding = abs(self.intercept) <= ROUNDING * np.abs(self.heights).sum()
        return 0.0 if is_rounding else float(self.intercept)

    def scores(self, x: Array) -> Array:
        return weighted_sum(self.kernel.gram, x, self.centres, self.heights) + self.b

    def grid_scores(self, axes: list[Array]) -> Array:
        """NaN where b is 0 and the bumps have vanished, so that the score has no sign."""

        def bumps(heights: Array) -> Array:
            if len(axes) == 1:
                return weighted_sum(self.kernel.gram, axes[0][:, None], self.centres, heights)
            return self.kernel.on_grid(axes[0], axes[1], self.centres, heights)

        scores, sizes = bumps(self.heights) + self.b, np.abs(self.heights)
        if self.b == 0:
            scores[bumps(sizes) < VANISHED * sizes.sum()] = np.nan
        return scores
