"""The objective of both models, and its derivatives.

    cost(θ) = Σ c_i loss(f_i) + penalty(θ),    where f_i = θ·(1, φ_i) = b + w·φ_i

The SVM minimises this cost. Logistic regression maximises its negative, the log-likelihood.
An L1 penalty counts in the cost, but has no derivatives: those are of the rest.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Indices
from .lazy import lazy
from .linalg import blocks, hessian_of
from .losses import Loss
from .penalties import L1Penalty, L2Penalty


@dataclass(frozen=True, eq=False)
class Objective:
    phi: Array  # (n, size of theta): a row (1, φ_i) for each point
    sign: Array  # (n,): s = 2y - 1
    weights: Array  # (n,): each point's weight c, times C for the SVM
    loss: Loss
    penalty: L2Penalty
    maximise: bool = False
    l1: L1Penalty | None = None

    def __call__(self, thetas: ArrayLike) -> Array:
        """The objective at one theta, or at each row of a stack of them."""
        stack = np.asarray(thetas, dtype=float)
        if stack.ndim == 1:
            return self._signed(self.cost(stack))
        costs = np.empty(len(stack))
        for some in blocks(len(stack), self.sign.size):
            costs[some] = self.cost(stack[some])
        return self._signed(costs)

    def scores(self, theta: Array) -> Array:
        return theta.dot(self.phi.T)

    def cost(self, theta: Array) -> Array:
        losses = self.loss.value(self.scores(theta), self.sign)
        smooth = losses.dot(self.weights) + self.penalty.value(theta)
        return smooth + self.l1.value(theta) if self.l1 else smooth

    def gradient(self, theta: Array) -> Array:
        """Logistic: Σ c (y - h) (1, φ) - λ (0, w).  SVM: (0, w) - C Σ c s (1, φ) where s f < 1."""
        residuals = self.residuals(self.phi.dot(theta))
        return residuals.dot(self.phi) + self._signed(self.penalty.gradient(theta))

    def residuals(self, scores: Array) -> Array:
        """What multiplies each row in the gradient: c (y - h), or for the SVM -C c s or 0."""
        return self._signed(self.weights * self.loss.derivative(scores, self.sign))

    def hessian(self, theta: Array) -> Array:
        """H = Σ c loss''(f) (1, φ) (1, φ)ᵀ + λ, the Hessian of the cost."""
        scores = self.phi.dot(theta)
        # Where every point is far on its wrong side, H is all but 0. The floor keeps steps finite.
        floor = 1e-12 * np.abs(self.loss.derivative(scores, self.sign))
        curvature = self.weights * np.maximum(self.loss.curvature(scores), floor)
        return hessian_of(self.phi, curvature, self.penalty.curvature())

    def solve_hessian(self, theta: Array, target: Array) -> Array:
        """H⁻¹ target."""
        return np.linalg.solve(self.hessian(theta), target)

    def batch(self, points: Indices) -> "Objective":
        """The terms of these points alone, with their share of the penalty.

        Points are drawn in proportion to their weights, so each draw carries the mean weight.
        """
        share = len(points) / len(self.phi)
        return replace(
            self,
            phi=self.phi[points],
            sign=self.sign[..., points],
            weights=self._evened_weights[points],
            penalty=L2Penalty(share * self.penalty.strength),
            l1=self.l1 and L1Penalty(share * self.l1.strength),
        )

    @lazy
    def _evened_weights(self) -> Array:
        return np.full_like(self.weights, self.weights.mean())

    def _signed(self, cost: Array) -> Array:
        return -cost if self.maximise else cost
