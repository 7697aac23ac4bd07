"""How a run is going, judged from its objective."""

from enum import Enum

import numpy as np

from .arrays import Array, Mask

CONVERGED_GAP = 1e-3
MEMORY = 10  # steps for which a setback counts
ROUNDING = 1e-9  # a rise this small, as a share of the cost, is no setback


class Outcome(Enum):
    CONVERGED = "converged"
    APPROACHING = "approaching"
    OVERSHOOTING = "overshooting"
    DIVERGED = "diverged"
    SEPARABLE = "separable"
    INSEPARABLE = "inseparable"


def relative_gap(objective: float, best: float) -> float:
    return abs(float(objective) - best) / max(abs(best), 1e-100)


def overshooting(cost: Array, least: float, tolerance: float, diverged: bool) -> Mask:
    """At which steps a fixed rate shows itself too large.

    `least` is the best cost known, and `tolerance` how far above it a healthy run may bounce.
    """
    worse = np.r_[False, cost[1:] > cost[:-1] * (1 + ROUNDING)]
    if not worse.any():
        return worse
    if not tolerance:  # at a sound rate this optimiser improves at every step
        recent = np.convolve(worse, np.ones(MEMORY))[: len(cost)] > 0
        return recent | (cost > np.minimum.accumulate(cost) * (1 + ROUNDING))

    # Other optimisers get worse now and then anyway, so judge the rate by the run's last quarter.
    tail = cost[-max(2, len(cost) // 4) :]
    excess = tail.mean() - least
    # Too small a rate also ends far away, but creeps there with only tiny setbacks.
    bouncing = np.diff(tail).clip(min=0).mean() > 0.02 * excess
    # A rare, huge setback is followed by a long, smooth recovery.
    thrown_back = excess > 2 * (cost[: -len(tail)].min(initial=np.inf) - least)
    far_off = excess > tolerance * least and (
        bouncing or thrown_back or tail.mean() > 1.5 * cost[0]
    )
    return np.maximum.accumulate(worse) & (diverged or far_off)
