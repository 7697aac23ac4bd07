"""Exact solvers. They say where a run should end; no optimiser ever consults them."""

import math
from typing import TYPE_CHECKING

import numpy as np

from .. import space
from ..arrays import Array, Mask
from ..features import Kernel
from ..fits import Solution
from ..models import NO_SLACK, SVM, Logistic
from .dual import solve_by_kernel
from .failure import NoOptimum
from .logistic import maximise_likelihood
from .primal import solve_by_features

if TYPE_CHECKING:
    from ..problem import Problem

ROUNDING_LIMIT = 1e-4  # the most that rounding may move a margin in an answer that is given


def find_optimum(problem: "Problem") -> Solution:
    model, features = problem.model, problem.model.features
    problem.require_both_classes()
    if isinstance(model, Logistic):
        return _logistic(problem, model.l2)
    if isinstance(features, Kernel):
        return _kernel_svm(problem, features, model.C)
    return _explicit_svm(problem, model.C)


def _whitened(problem: "Problem") -> space.Space:
    """Far from the origin, high powers of x round to copies of each other. Then a solver would
    answer a smaller problem, so refuse if moving to the origin reveals more directions."""
    where = space.whitened(problem.phi, problem.sign)
    lost = problem.phi.shape[1] > where.rows.shape[1]
    if lost and np.abs(problem.phi).max() > 1e8:
        near = problem.points - problem.points.mean(axis=0)
        phi = problem.model.features.expand(near / (np.abs(near).max() or 1.0))[1]
        if np.linalg.matrix_rank(phi, tol=1e-8) > where.rows.shape[1]:
            raise NoOptimum("budget")
    return where


def _theta(problem: "Problem", where: space.Space, u: Array) -> Array:
    """The weights for u, provided that rounding lets them reproduce its margins."""
    theta, margins = where.theta(u), where.rows @ u
    error = np.abs(problem.phi @ theta * problem.sign - margins)
    if (error > ROUNDING_LIMIT * (1 + np.abs(margins))).any():
        raise NoOptimum("budget")
    return theta


def _logistic(problem: "Problem", l2: float) -> Solution:
    universal = isinstance(problem.model.features, Kernel)
    if universal and l2 == 0 and _has_a_pure_spot(problem):
        raise NoOptimum("separable")
    problem.require_exact_features()
    where = space.centred(problem.phi, problem.sign) if universal and l2 else _whitened(problem)
    u = maximise_likelihood(where, l2)
    squared = where.ridge.dot(u**2)
    likelihood = -Logistic.loss(where.rows @ u).sum() - l2 * squared / 2
    return Solution(_theta(problem, where, u), float(likelihood), math.sqrt(squared))


def _has_a_pure_spot(problem: "Problem") -> bool:
    """Is there a place with points of one class only? A universal kernel can single it out."""
    spot = np.unique(problem.points, axis=0, return_inverse=True)[1].ravel()
    return bool((np.abs(np.bincount(spot, problem.sign)) == np.bincount(spot)).any())


def _explicit_svm(problem: "Problem", C: float) -> Solution:
    where = _whitened(problem)
    u, alpha = solve_by_features(where, C)
    squared = where.ridge.dot(u**2)
    objective = _svm_objective(squared, where.rows @ u, alpha, C)
    theta = _clear_of_the_hinge(problem, _theta(problem, where, u), alpha < C, C / objective)
    return Solution(theta, objective, math.sqrt(squared), alpha)


def _clear_of_the_hinge(problem: "Problem", theta: Array, no_slack: Mask, price: float) -> Array:
    """With huge features, rounding can leave a point a hair inside the margin, at a cost that
    dwarfs |w|². So stretch theta by that hair. `price` is C, as a share of the objective."""
    if not no_slack.any() or not theta[1:].any():
        return theta
    noise = np.finfo(float).eps * (np.abs(problem.phi) @ np.abs(theta))
    hair = (1 - problem.phi @ theta * problem.sign + 2 * noise)[no_slack].max()
    if hair <= NO_SLACK or hair * price < 1e-8:
        return theta
    if hair > ROUNDING_LIMIT:
        raise NoOptimum("budget")
    return theta * (1 + 1.01 * hair)


def _kernel_svm(problem: "Problem", features: Kernel, C: float) -> Solution:
    (b, alpha), margins = solve_by_kernel(problem.points, problem.sign, C, features)
    squared = alpha.dot(margins) if np.abs(margins).max() > 1e-14 * alpha.sum() else 0.0
    objective = _svm_objective(squared, margins + b * problem.sign, alpha, C)
    return Solution(b, objective, math.sqrt(max(squared, 0.0)), alpha)


def _svm_objective(squared: float, margins: Array, alpha: Array, C: float) -> float:
    # Only points with alpha = C have slack. Any other is rounding, which C would magnify.
    return float(squared / 2 + (alpha * SVM.loss(margins))[alpha == C].sum())
