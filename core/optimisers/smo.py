"""Sequential minimal optimisation: improve the SVM's dual two alphas at a time, from alpha = 0.

With the errors E = f - s, a step adds t to sᵢαᵢ and takes t from sⱼαⱼ, where
    t = (Eⱼ - Eᵢ) / |φᵢ - φⱼ|²,    cut short if it would take either alpha out of [0, C c].
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..models import SVM
from ..problem import Problem
from ..solvers.intercept import best_intercept
from .base import Optimiser, Step

DUALITY_GAP = 1e-5  # as a share of the objective; SMO stops here


@dataclass(frozen=True)
class SMO(Optimiser):
    steps: int | None = None
    key = "smo"
    label = "SMO"
    model = SVM
    rule = "smo"
    dual = True

    def iterate(self, problem: Problem, theta: Array, steps: int) -> Iterator[Step]:
        s, C = problem.sign, problem.C * problem.weights
        # Centring changes no alpha, and keeps large features from swamping their differences.
        mean = problem.phi[:, 1:].mean(axis=0)
        phi = problem.phi[:, 1:] - mean
        squares, low = np.einsum("ij,ij->i", phi, phi), np.minimum(C * s, 0)
        height = np.zeros(len(s))  # s alpha, which lies between low and low + C
        w, error = np.zeros(phi.shape[1]), -s
        while True:
            # The pair, by LIBSVM's rule: the lowest error, and the partner that gains most with it.
            i = int(np.where(height < low + C, error, np.inf).argmin())
            lead, distance = error - error[i], squares[i] + squares - 2 * phi.dot(phi[i])
            curvature = np.maximum(distance, 1e-12 * squares[i] + 1e-150)
            gain = np.where(height > low, lead * np.abs(lead) / curvature, -np.inf)
            gain[i] = -np.inf
            j = int(gain.argmax())

            room_i, room_j = low[i] + C[i] - height[i], height[j] - low[j]
            t = min(max(lead[j], 0.0) / curvature[j], room_i, room_j)
            # An alpha that reaches 0 or C is put there exactly.
            height[i] = low[i] + C[i] if room_i - t <= 1e-14 * t else height[i] + t
            height[j] = low[j] if room_j - t <= 1e-14 * t else height[j] - t
            w = w + t * (phi[i] - phi[j])

            scores = phi.dot(w)
            error, b = scores - s, best_intercept(s, s * scores, C)
            theta, pair = np.concatenate([[b - w.dot(mean)], w]), np.array([i, j])
            primal, dual = problem.objective.cost(theta), height.dot(s) - w.dot(w) / 2
            done = primal - dual <= DUALITY_GAP * primal or t == 0
            yield Step(theta, t, batch=pair, alphas=np.abs(height[pair]), converged=done)
