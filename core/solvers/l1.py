"""Exact logistic regression with an L1 penalty. The penalty bounds w, so an optimum exists.

Whitening would mix the weights and lose their zeros, so the features are only centred and scaled.
"""

from dataclasses import replace

import numpy as np

from ..arrays import Array
from ..failure import NoOptimum
from ..objective import Objective
from ..penalties import L1Penalty, L2Penalty
from ..preconditioning import scaled
from ..training_set import TrainingSet
from .logistic import best_constant
from .newton import maximise
from .precision import checked_theta
from .solution import Solution

# How far a slope may miss its optimality condition: shares of its λ₁, and of Σ c |y - h|.
PENALTY_TOLERANCE, RESIDUAL_TOLERANCE = 1e-7, 1e-9


def solve_l1(data: TrainingSet, likelihood: Objective, start: Array | None = None) -> Solution:
    """The optimum, checked against its optimality conditions. A `start` near it saves steps."""
    assert likelihood.l1
    data.require_exact_features()
    coordinates = scaled(data.phi, np.ones(len(data.phi)), data.weights)
    size = data.phi.shape[1]
    thetas = (best_constant(data, size) if start is None else start).reshape(-1, size)
    scale = np.tile(np.r_[0.0, coordinates.axes], len(thetas))  # w = scale · u
    l1 = L1Penalty(likelihood.l1.strength * scale)
    l2 = L2Penalty(likelihood.penalty.strength * scale**2)
    objective = replace(likelihood, phi=coordinates.rows, penalty=l2, l1=l1)

    u = maximise(objective, np.concatenate([coordinates.position(theta) for theta in thetas]))
    misfit = np.abs(objective.residuals(objective.scores(u))).sum()
    allowed = PENALTY_TOLERANCE * l1.strength + RESIDUAL_TOLERANCE * misfit
    if (np.abs(l1.net_slope(u, objective.gradient(u))) > allowed).any():
        raise NoOptimum("budget", "precision")

    thetas = np.array([checked_theta(data, coordinates, row) for row in u.reshape(thetas.shape)])
    if data.multiclass:  # one number added to every b changes nothing, so make them sum to 0
        thetas[:, 0] -= thetas[:, 0].mean()
    return Solution(thetas.ravel(), float(objective(u)), float(np.linalg.norm(thetas[:, 1:])))
