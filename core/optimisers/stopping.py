"""When an ascent has gone as far as is worth watching."""

import numpy as np

from ..arrays import Array
from ..objective import Objective

LARGEST_HESSIAN = 30  # entries of theta; beyond this it costs far more than a step


def is_stationary(objective: Objective, theta: Array) -> bool:
    """Is there next to nothing left to gain?"""
    misfit = np.abs(objective.residuals(objective.phi.dot(theta))).sum()  # Σ c |y - h|
    if misfit < 1e-4 * min(objective.weights.max(), 1) and not objective.penalty.strength.any():
        return True  # every point is classed with near certainty
    gradient = objective.gradient(theta)
    if len(theta) > LARGEST_HESSIAN:
        return gradient.dot(gradient) <= (1e-4 * misfit) ** 2
    # A gentle slope may still be a long one. g·H⁻¹g is twice what Newton's method would gain.
    return gradient.dot(objective.solve_hessian(theta, gradient)) <= 1e-6 * misfit
