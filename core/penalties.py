"""What the weights pay for their size, with the derivatives directly beneath."""

from dataclasses import dataclass

import numpy as np

from .arrays import Array


@dataclass(frozen=True, eq=False)
class L2Penalty:
    strength: Array  # one λ for each entry of theta

    @classmethod
    def on_weights(cls, l2: float, size: int) -> "L2Penalty":
        """For theta = [b, w...] of this size. b is never penalised."""
        strength = np.full(size, float(l2))
        strength[0] = 0.0
        return cls(strength)

    def value(self, theta: Array) -> Array:
        """(λ / 2) |w|², for one theta or for each row of a stack of them."""
        return (theta * theta).dot(self.strength) / 2

    def gradient(self, theta: Array) -> Array:
        """λ (0, w)."""
        return self.strength * theta

    def curvature(self) -> Array:
        """The diagonal of the Hessian, λ (0, 1, 1, ...)."""
        return self.strength
