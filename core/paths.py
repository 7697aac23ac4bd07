"""The exact weights as the L1 penalty grows."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, finite
from .models import Logistic
from .multiclass import MulticlassProblem
from .problem import Problem
from .progress import report, stage
from .solvers.l1 import solve_l1
from .solvers.logistic import best_constant

COUNT = 40  # penalties, unless they are given
SMALLEST = 0.01  # they reach down to this, or to a thousandth of the largest if that is less


class L1Path(NamedTuple):
    l1: Array  # the penalties
    thetas: Array  # the optimum's theta at each, in the units that the model sees


def l1_path(problem: Problem | MulticlassProblem, penalties: ArrayLike | None = None) -> L1Path:
    """The problem's optimum at each penalty, in place of its own l1. Raises NoOptimum.

    By default they rise evenly on a log scale, to the least at which every w is 0.
    """
    if not isinstance(problem.model, Logistic):
        raise ValueError(f"The {problem.model.label} has no L1 penalty.")
    problem.require_both_classes()
    problems = [problem] if isinstance(problem, Problem) else problem.problems
    if penalties is None:
        largest = max(map(_zeroing_penalty, problems)) or 1.0
        penalties = np.geomspace(min(largest / 1000, SMALLEST), largest, COUNT)
    l1 = finite("penalties", penalties)
    if l1.ndim != 1 or not len(l1) or l1.min() <= 0:
        raise ValueError("penalties must be a list of numbers above 0.")
    paths = []
    for k, each in enumerate(problems):
        with stage(k / len(problems), (k + 1) / len(problems)):
            paths.append(_thetas(each, l1))
    thetas = np.hstack(paths)
    if problem.multiclass:
        thetas = thetas.reshape(len(l1), len(problem.classes), -1)
    return L1Path(l1, thetas)


def _zeroing_penalty(problem: Problem) -> float:
    """w = 0 is optimal once λ₁ outweighs every slope there."""
    gradient = problem.objective.gradient(best_constant(problem, problem.phi.shape[1]))
    rounding = 1e-14 * problem.weights.dot(np.abs(problem.phi)).max()
    return steepest if (steepest := float(np.abs(gradient).max())) > rounding else 0.0


def _thetas(problem: Problem, l1: Array) -> Array:
    """From the largest penalty down, each solve starts at the last one's answer."""
    assert isinstance(problem.model, Logistic)
    data, thetas, theta = problem.counted(), {}, None
    for done, k in enumerate(np.argsort(-l1)):
        model = replace(problem.model, l1=l1[k])
        with stage(done / len(l1), (done + 1) / len(l1)):
            solution = solve_l1(data, model.objective(data, 1.0), theta)
        assert isinstance(solution.parameters, np.ndarray)
        thetas[k] = theta = solution.parameters
        report((done + 1) / len(l1))
    return np.array([thetas[k] for k in range(len(l1))])
