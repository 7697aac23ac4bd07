"""What the stochastic methods share: the order of the points, and a rate that fades."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array, Indices, require_whole
from ..objective import Objective
from ..settings import Range
from .rates import mean_square

SHUFFLE = Range(
    "shuffle", "Shuffle", "Picks the order in which points are visited.", 0, 0, 9999, whole=True
)
WARM_UP = 30  # steps


def require_seed(shuffle: int) -> None:
    require_whole("shuffle", shuffle, 0, 2**32 - 1)


def batches(weights: Array, size: int, seed: int) -> Iterator[Indices]:
    """Every point once in a shuffled order, again and again.

    With unequal weights, a pass visits each point in proportion to its weight, as its copies would
    be visited: lay the weights end to end, and take n evenly spaced places along them.
    """
    random, n, ends = np.random.RandomState(seed), len(weights), weights.cumsum()
    unequal = np.ptp(weights) > 0
    while True:
        order = random.permutation(n)
        if unequal:
            order = ends.searchsorted((order + random.rand()) / n * ends[-1])
        for start in range(0, n, size):
            yield order[start : start + size]


def fading_rates(objective: Objective, steps: int) -> list[float]:
    """The automatic rate for one point at a time. It warms up, and then falls to 0, because the
    noise dies away only if the rate does."""
    penalty_share = objective.penalty.strength[-1] / len(objective.phi)
    peak = 1 / (objective.weights.mean() * mean_square(objective) + 4 * penalty_share)
    t = np.arange(steps)
    return (peak * np.minimum(1, (t + 1) / WARM_UP) * (1 - t / steps) ** 2).tolist()
