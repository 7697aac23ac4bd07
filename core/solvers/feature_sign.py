"""Maximise  g·d - ½ dᵀH d - Σ λ |u + d|  over the step d, by an active-set method.

Once the sign of each entry of u + d is known, |u + d| is linear and one solve gives the best d. So
guess the signs, and correct the guess one entry at a time, as in feature-sign search.
"""

import numpy as np

from ..arrays import Array
from .steps import steps

DAMPING = 1e-13  # of the largest curvature; more features than points make H singular
ROUNDING = 1e-9  # a slope that exceeds its λ by this share of it frees no weight


def feature_sign_step(hessian: Array, gradient: Array, u: Array, strength: Array) -> Array:
    H, slope = hessian + DAMPING * hessian.max() * np.eye(len(u)), gradient.copy()
    new, signs, freed = u.copy(), np.sign(u) * (strength > 0), -1
    for _ in steps(20 * len(u), usual=len(u)):
        free = np.flatnonzero((signs != 0) | (strength == 0))
        rows = H[free]
        move = np.linalg.solve(rows[:, free], (slope - strength * signs)[free])

        # If a weight would change sign, go only until the first one reaches 0, and hold it there.
        crossing = signs[free] * (new[free] + move) < 0
        if crossing.any():
            shares = -new[free[crossing]] / move[crossing]
            first = free[crossing][shares.argmin()]
            if first == freed and not new[first]:
                break  # only rounding error can turn back the weight that was just freed
            new[free] += shares.min() * move
            slope -= shares.min() * move.dot(rows)
            new[first] = signs[first] = 0.0
            continue

        # Otherwise free the weight at 0 whose slope most exceeds its penalty.
        new[free] += move
        slope -= move.dot(rows)
        excess = np.abs(slope) - strength * (1 + ROUNDING)
        excess[free] = 0.0
        if excess[freed := int(excess.argmax())] <= 0:
            break
        signs[freed] = np.sign(slope[freed])
    return new - u
