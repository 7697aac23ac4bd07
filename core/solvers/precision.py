"""Checks that rounding has not changed the problem, or the answer, on the way to whitened
coordinates u and back. Each raises NoOptimum rather than let a wrong answer through."""

import numpy as np

from ..arrays import Array
from ..failure import NoOptimum
from ..preconditioning import Preconditioner, whitened
from ..training_set import TrainingSet

EPSILON = float(np.finfo(float).eps)
ROUNDING_LIMIT = 1e-4  # the most that rounding may move a margin in an answer that is given


def checked_whitening(data: TrainingSet, sign: Array) -> Preconditioner:
    """Far from the origin, powers of x round to multiples of each other, and whitening drops them
    as collinear. So refuse if the same points, moved to the origin, span more directions."""
    coordinates = whitened(data.phi, sign)
    rank = coordinates.rows.shape[1]
    if rank < data.phi.shape[1] and not data.features.universal:
        mean = data.points.mean(axis=0)
        offsets = data.points - mean
        if (np.abs(mean) > 3 * offsets.std(axis=0)).any() or np.abs(data.phi).max() > 1e8:
            phi = data.features.expand(offsets / (np.abs(offsets).max() or 1.0))[1]
            if np.linalg.matrix_rank(phi, tol=1e-8) > rank:
                raise NoOptimum("budget", "precision")
    return coordinates


def checked_theta(data: TrainingSet, coordinates: Preconditioner, u: Array) -> Array:
    """theta for the position u, provided that it reproduces u's margins."""
    theta, margins = coordinates.theta(u), coordinates.rows.dot(u)
    error = np.abs(data.phi.dot(theta) * coordinates.sign - margins)
    if (error > ROUNDING_LIMIT * (1 + np.abs(margins))).any():
        raise NoOptimum("budget", "precision")
    return theta
