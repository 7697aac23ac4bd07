"""The objective with one score a class:  f_k = θ_k·(1, φ),  and θ is the θ_k one after another."""

from dataclasses import dataclass, field

import numpy as np

from .arrays import Array
from .linalg import with_ridge
from .objective import Objective


@dataclass(frozen=True, eq=False)
class SoftmaxObjective(Objective):
    """`sign`, the scores and the residuals have shape (K, n)."""

    # (K, m): how the scores are made from theta's m parts. It is the identity, except in the exact
    # solver, where K - 1 parts give scores that sum to 0.
    coding: Array = field(kw_only=True)

    def scores(self, theta: Array) -> Array:
        parts = theta.reshape(*theta.shape[:-1], -1, self.phi.shape[1])
        return self.coding @ parts @ self.phi.T

    def gradient(self, theta: Array) -> Array:
        """For class k,  Σ c (y_k - h_k) (1, φ) - λ (0, w_k)."""
        by_class = self.residuals(self.scores(theta)).dot(self.phi)
        return self.coding.T.dot(by_class).ravel() - self.penalty.gradient(theta)

    def hessian(self, theta: Array) -> Array:
        """Block (j, k) is  Σ c loss''_jk (1, φ) (1, φ)ᵀ,  and λ is added to the diagonal."""
        count, size = self.coding.shape[1], self.phi.shape[1]
        by_class = self.loss.curvature(self.scores(theta))
        curvature = self.coding.T @ (self.coding.T @ by_class).swapaxes(0, 1) * self.weights
        blocks = np.empty((count, size, count, size))
        for j in range(count):
            for k in range(j + 1):
                blocks[j, :, k] = blocks[k, :, j] = (self.phi.T * curvature[j, k]).dot(self.phi)
        return with_ridge(blocks.reshape(len(theta), -1), self.penalty.curvature())
