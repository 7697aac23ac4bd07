"""The exact SVM: minimise  ½ |w|² + C Σ c max(0, 1 - s f).  C = inf is the hard margin.

A weight only scales a point's C, so below `solve_svm` C is an array, with C c for each point.
"""

import math

import numpy as np

from ..arrays import Array, Mask
from ..failure import NoOptimum
from ..features import Kernel
from ..features.kernel_sum import KernelSum
from ..losses import HingeLoss
from ..training_set import TrainingSet
from .feature_svm import solve_by_features
from .intercept import best_intercept, intercept_interval
from .kernel_svm import solve_by_kernel
from .precision import EPSILON, ROUNDING_LIMIT, checked_theta, checked_whitening
from .separation import separable_by_features, separable_by_kernel
from .solution import Solution


def solve_svm(data: TrainingSet, C: float) -> Solution:
    if isinstance(data.features, Kernel):
        return _with_kernel(data, data.features, C * data.weights)
    return _with_features(data, C * data.weights)


def _with_features(data: TrainingSet, C: Array) -> Solution:
    whitening = checked_whitening(data, data.sign)
    if math.isinf(C[0]) and not separable_by_features(data, whitening).all():
        raise NoOptimum("inseparable")
    u, alpha = solve_by_features(whitening, C)

    squared_norm, margins = whitening.ridge.dot(u**2), whitening.rows.dot(u)
    objective = _objective(squared_norm, margins, alpha, C)
    theta = checked_theta(data, whitening, u)
    theta = _without_false_slack(data, theta, alpha < C, C.max() / objective)
    interval = intercept_interval(data.sign, margins - data.sign * theta[0], alpha, C)
    return Solution(theta, objective, math.sqrt(squared_norm), alpha, interval)


def _with_kernel(data: TrainingSet, kernel: Kernel, C: Array) -> Solution:
    hard = math.isinf(C[0])
    if hard and not separable_by_kernel(data).all():
        raise NoOptimum("inseparable")
    alpha, margins_without_b = solve_by_kernel(data.points, data.sign, C, kernel)

    b = best_intercept(data.sign, margins_without_b, np.ones(len(C)) if hard else C)
    flat = np.abs(margins_without_b).max() <= 1e-14 * alpha.sum()  # w = 0, but for rounding
    squared_norm = 0.0 if flat else max(alpha.dot(margins_without_b), 0.0)
    support = (alpha > 0) & (squared_norm > 0)
    return Solution(
        KernelSum(kernel, data.points[support], (alpha * data.sign)[support], b),
        _objective(squared_norm, margins_without_b + b * data.sign, alpha, C),
        math.sqrt(squared_norm),
        alpha,
        intercept_interval(data.sign, margins_without_b, alpha, C),
    )


def _objective(squared_norm: float, margins: Array, alpha: Array, C: Array) -> float:
    """Only points with alpha = C have slack. Any other's is rounding, which C would magnify."""
    return float(squared_norm / 2 + (alpha * HingeLoss().value(margins))[alpha == C].sum())


def _without_false_slack(
    data: TrainingSet, theta: Array, no_slack: Mask, relative_C: float
) -> Array:
    """With huge features, rounding in theta can give slack to a point that has none, at a cost
    far above ½ |w|². Scaling theta up by that error removes it. `relative_C` is C / objective."""
    if not no_slack.any() or not theta[1:].any():
        return theta
    rounding = EPSILON * np.abs(data.phi).dot(np.abs(theta))
    slack = (1 - data.phi.dot(theta) * data.sign + 2 * rounding)[no_slack].max()
    if slack <= HingeLoss.ROUNDING or slack * relative_C < 1e-8:
        return theta
    if slack > ROUNDING_LIMIT:
        raise NoOptimum("budget", "precision")
    return theta * (1 + 1.01 * slack)
