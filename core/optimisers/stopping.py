"""When an ascent has gone as far as is worth watching."""

import numpy as np

from ..arrays import Array
from ..objective import Objective

LARGEST_HESSIAN = 30  # entries of theta; beyond this it costs far more than a step


def is_stationary(objective: Objective, theta: Array) -> bool:
    """Is there next to nothing left to gain?"""
    misfit = np.abs(objective.residuals(objective.scores(theta))).sum()  # Σ c |y - h|
    penalised = objective.l1 or objective.penalty.strength.any()
    if not penalised and misfit < 1e-4 * min(objective.weights.max(), 1):
        return True  # every point is classed with near certainty
    gradient = objective.gradient(theta)
    if objective.l1:
        gradient = objective.l1.net_slope(theta, gradient)
    if len(theta) > LARGEST_HESSIAN:
        return gradient.dot(gradient) <= (1e-4 * misfit) ** 2
    hessian = objective.hessian(theta)
    if objective.l1:  # leave out the weights that it holds at 0
        free = (theta != 0) | (gradient != 0)
        gradient, hessian = gradient[free], hessian[free][:, free]
    # A gentle slope may still be a long one. g·H⁻¹g is twice what Newton's method would gain.
    return gradient.dot(np.linalg.solve(hessian, gradient)) <= 1e-6 * misfit
