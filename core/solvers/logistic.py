"""Exact logistic regression: maximise  Σ c [y log h + (1 - y) log(1 - h)] - (λ/2) |w|².

Newton's method,  u ← u + H⁻¹g,  runs in coordinates u where H is well conditioned.
"""

import math
from collections.abc import Callable

import numpy as np

from ..arrays import Array, Mask
from ..failure import NoOptimum
from ..linalg import newton_system
from ..losses import LogLoss
from ..objective import Objective
from ..penalties import L2Penalty, on_weights
from ..preconditioning import Preconditioner, centred
from ..training_set import TrainingSet
from .newton import TOLERANCE
from .precision import checked_theta, checked_whitening
from .separation import places, separable_by_features, separable_by_kernel
from .solution import Solution
from .steps import steps

SAFE_CHANGE = 1.75  # a Newton step that moves no margin further than this always gains
SUSPECT_MARGIN = 15.0  # separation drives a margin past this before the gains reach TOLERANCE
FAINT = 1e-5  # unless the separable points have less than this share of the weight
MAX_STEPS = 500  # Newton's method usually needs 5 to 10
WIDE, MAX_WIDE_STEPS = 300, 30  # with more features than WIDE, each step is slow


def solve_logistic(data: TrainingSet, l2: float) -> Solution:
    if data.features.universal and not l2:
        _require_overlap(separable_by_kernel(data))
    coordinates = newton_coordinates(data, data.sign, l2)
    rank = coordinates.rows.shape[1]

    def check_existence() -> None:
        if not l2:
            _require_overlap(separable_by_features(data, coordinates))

    objective = coordinates.transform(_likelihood(data, l2))
    u = _newton(objective, best_constant(data, rank), check_existence)
    return Solution(
        checked_theta(data, coordinates, u),
        float(objective(u)),
        math.sqrt(coordinates.ridge.dot(u**2)),
        collinear=not l2 and rank < data.phi.shape[1],
    )


class LogisticPath:
    """The optimum at one λ > 0 after another. Each solve starts from the last one's answer."""

    def __init__(self, data: TrainingSet) -> None:
        self._data, self._coordinates = data, newton_coordinates(data, data.sign, l2=1.0)
        self._u = best_constant(data, self._coordinates.rows.shape[1])

    def theta(self, l2: float) -> Array:
        objective = self._coordinates.transform(_likelihood(self._data, l2))
        self._u = _newton(objective, self._u, check_existence=lambda: None)
        return checked_theta(self._data, self._coordinates, self._u)


def _likelihood(data: TrainingSet, l2: float) -> Objective:
    penalty = L2Penalty(l2 * on_weights(data.phi.shape[1]))
    return Objective(data.phi, data.sign, data.weights, LogLoss(), penalty, maximise=True)


def newton_coordinates(data: TrainingSet, sign: Array, l2: float) -> Preconditioner:
    data.require_exact_features()
    # A kernel has too many features to whiten quickly, and a penalty conditions them well enough.
    if data.features.universal and l2:
        return centred(data.phi, sign)
    coordinates = checked_whitening(data, sign)
    if data.features.universal and coordinates.rows.shape[1] <= places(data).max():
        raise NoOptimum("budget", "precision")  # each place needs a score of its own
    return coordinates


def _require_overlap(separable: Mask) -> None:
    if separable.any():
        raise NoOptimum("separable", "complete" if separable.all() else "quasi")


def best_constant(data: TrainingSet, size: int) -> Array:
    """w = 0, and b = the log odds of the positive class; or for each class, its log weight."""
    labels = np.maximum(data.labels, 0)  # a point of no class weighs 0, so any will do
    logs = np.log(np.bincount(labels, data.weights))
    intercepts = logs - logs.mean() if data.multiclass else logs[1:] - logs[0]
    theta = np.zeros(size * len(intercepts))
    theta[::size] = intercepts
    return theta


def _newton(objective: Objective, u: Array, check_existence: Callable[[], None]) -> Array:
    """The maximum. `check_existence` is called once if the margins grow suspiciously large.

    `objective.gradient` and `objective.solve_hessian` would give the same steps, but each works out
    its own sigmoids, which are most of the time that a step takes.
    """
    rows, c, penalty = objective.phi, objective.weights, objective.penalty  # a row is s (1, φ)
    total = c.sum()
    if checked := c.min() < FAINT * total:
        check_existence()

    def evaluate(u: Array) -> tuple[Array, Array, Array]:
        """The margins, the residuals |y - h| and the gradient."""
        margins = rows.dot(u)
        residuals = -objective.loss.derivative(margins)
        return margins, residuals, (c * residuals).dot(rows) - penalty.gradient(u)

    margins, residuals, gradient = evaluate(u)
    if np.abs(gradient).max() <= 1e-14 * total:
        return u  # the best w is exactly 0, and a step would only add rounding error

    for _ in steps(MAX_STEPS if len(u) <= WIDE else MAX_WIDE_STEPS, usual=5):
        if not checked and margins.max() > SUSPECT_MARGIN:
            check_existence()
            checked = True

        curvature = c * residuals * (1 - residuals)
        step = newton_system(rows, curvature, penalty.curvature())(gradient)
        # gradient·step is twice the predicted gain, and each residual is below its point's loss.
        if gradient.dot(step) <= TOLERANCE * (c.dot(residuals) + penalty.value(u)):
            return u + step

        before = margins
        margins, residuals, gradient = evaluate(u + step)
        # The objective is concave, so a step that ends still going uphill has gained.
        if gradient.dot(step) < 0 and np.abs(margins - before).max() > SAFE_CHANGE:
            step = step * _backtrack(objective, u, step)
            margins, residuals, gradient = evaluate(u + step)
        u = u + step
    raise NoOptimum("budget", "work")


def _backtrack(objective: Objective, u: Array, step: Array) -> float:
    """The first rate of 1, 1/2, 1/4, ... at which the objective does not fall."""
    now, rate = objective(u), 1.0
    while objective(u + rate * step) < now:
        rate /= 2
        if rate < 1e-18:
            raise NoOptimum("budget", "precision")
    return rate
