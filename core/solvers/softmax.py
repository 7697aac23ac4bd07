"""Exact softmax regression: maximise  Σ c log h_y - (λ/2) Σ |w_k|²,  where h = softmax(f).

Adding one number to all of a point's scores changes no h. So the scores are made to sum to 0,
which the penalty prefers anyway, and Newton's method has K - 1 sets of weights to find.
"""

import math
from functools import cache
from itertools import combinations

import numpy as np

from ..arrays import Array, Mask
from ..failure import NoOptimum
from ..losses import SoftmaxLoss
from ..penalties import L2Penalty
from ..preconditioning import Preconditioner
from ..softmax_objective import SoftmaxObjective
from ..training_set import TrainingSet
from .logistic import FAINT, SUSPECT_MARGIN, best_constant, newton_coordinates
from .newton import maximise
from .precision import checked_theta
from .separation import places, rounding_error, separable_rows
from .solution import Solution


def solve_softmax(data: TrainingSet, l2: float) -> Solution:
    K, c = len(data.classes), data.weights
    if data.features.universal and not l2:
        _require_overlap(data, _separable_by_kernel(data))
    coordinates, coding = newton_coordinates(data, np.ones(len(c)), l2), _contrasts(K)
    rank = coordinates.rows.shape[1]
    penalty = L2Penalty(np.tile(l2 * coordinates.ridge, K - 1))
    objective = SoftmaxObjective(
        coordinates.rows, data.sign.T.copy(), c, SoftmaxLoss(), penalty, True, coding=coding
    )
    exists, faint = l2 > 0, c.min() < FAINT * c.sum()

    def check_existence(u: Array) -> None:
        nonlocal exists
        if not exists and (faint or np.ptp(objective.scores(u), axis=0).max() > SUSPECT_MARGIN):
            _require_overlap(data, _separable_by_features(data, coordinates))
            exists = True

    u = coding.T.dot(best_constant(data, rank).reshape(K, rank)).ravel()
    check_existence(u)
    if np.abs(objective.gradient(u)).max() > 1e-14 * c.sum():  # or else the best w is exactly 0
        u = maximise(objective, u, check_existence)
    positions = coding.dot(u.reshape(K - 1, rank))
    return Solution(
        np.concatenate([checked_theta(data, coordinates, position) for position in positions]),
        float(objective(u)),
        math.sqrt((positions**2).dot(coordinates.ridge).sum()),
        collinear=not l2 and rank < data.phi.shape[1],
    )


@cache
def _contrasts(K: int) -> Array:
    """(K, K - 1): orthonormal columns that each sum to 0."""
    return np.linalg.qr(np.eye(K, K - 1) - 1 / K)[0]


def _separable_by_features(data: TrainingSet, whitening: Preconditioner) -> Mask:
    """(n, K): can point i's own score beat class k's, while no point's own score is beaten?

    Each such lead, f_y - f_k, is linear in the weights, just as a two-class margin is.
    """
    coding, rivals = _contrasts(len(data.classes)), data.sign < 0
    point, rival = rivals.nonzero()
    contrast = coding[data.labels[point]] - coding[rival]
    rows = (contrast[:, :, None] * whitening.rows[point, None]).reshape(len(point), -1)
    separable = np.zeros_like(rivals)
    separable[rivals] = separable_rows(rows, 2 * rounding_error(data, whitening))
    return separable


def _separable_by_kernel(data: TrainingSet) -> Mask:
    """The same for a universal kernel: it can, unless a point of class k is at the same place."""
    place = places(data)
    present = np.zeros((place.max() + 1, len(data.classes)), dtype=bool)
    present[place, data.labels] = True
    return ~present[place]


def _require_overlap(data: TrainingSet, separable: Mask) -> None:
    if not separable.any():
        return
    names, K = data.classes.tolist(), len(data.classes)
    beats = np.array([separable[data.labels == k].all(axis=0) for k in range(K)])
    apart = (beats & beats.T) | np.eye(K, dtype=bool)
    if apart.all():
        raise NoOptimum("separable", "complete")
    causes = [f"Class {names[k]} is separable from the rest" for k in range(K) if apart[k].all()]
    causes += [
        f"Classes {names[j]} and {names[k]} are separable from each other"
        for j, k in combinations(range(K), 2)
        if apart[j, k]
    ]
    cause = causes[0] if causes else "Some points are separable from another class"
    message = f"{cause} (quasi-separation), so the likelihood has no maximum."
    raise NoOptimum("separable", "quasi", message)
