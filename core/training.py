"""The one loop that drives every optimiser. It limits the steps and watches for divergence."""

from itertools import islice
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array
from .failure import NoOptimum
from .linalg import blocks
from .models import Model
from .multiclass import MulticlassProblem, MulticlassRun
from .optimisers import optimisers_for
from .optimisers.base import Optimiser, Step
from .posing import pose
from .problem import Problem
from .progress import report, stage
from .run import Run

# A large problem gets fewer steps, which bounds the time and the memory of a run.
MOST_STEPS_TIMES_CELLS = 1e9  # where the cells are points × features
MOST_STEPS_TIMES_FEATURES = 4e6
RUNAWAY = 1e9  # at a fixed rate, weights this many times the first step have diverged
OVERFLOWING = 1e150  # and so have any with a |θ|² this large


def train(
    model: Model,
    x: ArrayLike,
    y: ArrayLike,
    optimiser: Optimiser | None = None,
    *,
    weights: ArrayLike | None = None,
    standardise: bool = False,
    start: ArrayLike | None = None,
) -> Run | Any:
    """Every iterate from `start` (a theta; zero by default), beside the exact optimum.

    With more than two classes it is a MulticlassRun.
    """
    return optimise(pose(model, x, y, standardise, weights=weights), optimiser, start)


@overload
def optimise(
    problem: Problem, optimiser: Optimiser | None = None, start: ArrayLike | None = None
) -> Run: ...
@overload
def optimise(
    problem: MulticlassProblem, optimiser: Optimiser | None = None, start: ArrayLike | None = None
) -> MulticlassRun: ...
def optimise(
    problem: Problem | MulticlassProblem, optimiser: Optimiser | None = None, start: Any = None
) -> Run | MulticlassRun:
    """As `train`, for a problem that is already posed, and perhaps solved."""
    optimiser = _checked(optimiser, problem.model, len(problem.classes))
    if isinstance(problem, Problem):
        return _run(problem, optimiser, start)
    runs, count = [], len(problem.problems)
    for k, theta in enumerate([None] * count if start is None else problem.split(start)):
        with stage(k / count, (k + 1) / count):
            runs.append(_run(problem.problems[k], optimiser, theta))
    return MulticlassRun(problem, optimiser, runs)


def _run(problem: Problem, optimiser: Optimiser, start: ArrayLike | None) -> Run:
    problem.require_both_classes()
    with stage(0.0, 0.1):
        n, size = len(problem.points), problem.size
    best, no_optimum = None, None
    try:
        # Steps on approximate features head somewhere else, so no gap would be truthful.
        problem.require_exact_features()
        with stage(0.1, 0.4):
            best = problem.optimum()
    except NoOptimum as failure:
        no_optimum = NoOptimum(*failure.args)  # its traceback would hold arrays

    theta = np.zeros(size) if start is None else problem.fit(start).theta
    if optimiser.dual:
        theta = np.zeros(size)
    planned = optimiser.planned_steps(problem)
    limit = max(1, int(min(MOST_STEPS_TIMES_CELLS / n, MOST_STEPS_TIMES_FEATURES) / size))
    with stage(0.4, 0.8), np.errstate(over="ignore", invalid="ignore"):
        steps, diverged = _take_steps(optimiser, problem, theta, min(planned, limit))

    thetas = np.array([theta, *(step.theta for step in steps)])
    objectives = np.empty(len(thetas))
    with stage(0.8, 1.0):
        for some in blocks(len(thetas), n // 4):
            objectives[some] = problem.objective(thetas[some])
            report(some.stop / len(thetas))
    cut_short = len(steps) == limit < planned
    return Run(problem, optimiser, thetas, objectives, best, no_optimum, cut_short, diverged, steps)


def _checked(optimiser: Optimiser | None, model: Model, classes: int) -> Optimiser:
    if optimiser is None:
        return optimisers_for(model, classes)[0]()
    if not isinstance(optimiser, Optimiser):
        raise ValueError(f"optimiser must be one such as GradientAscent(), not {optimiser!r}.")
    if refusal := optimiser.refusal(model, classes):
        raise ValueError(f"{refusal} Use {optimisers_for(model, classes)[0].__name__}().")
    return optimiser


def _take_steps(
    optimiser: Optimiser, problem: Problem, theta: Array, most: int
) -> tuple[list[Step], bool]:
    """The steps taken, and whether they diverged."""
    steps: list[Step] = []
    too_large, may_stop = OVERFLOWING, optimiser.fixed_steps is None
    report_every = 1 + 4_000_000 // (problem.phi.size + 20_000)  # a few milliseconds
    for step in islice(optimiser.iterate(problem, theta.copy(), most), most):
        size = step.theta.dot(step.theta)
        if not size < too_large:
            return steps, True
        if not steps and optimiser.fixed_rate:
            too_large = min(too_large, RUNAWAY**2 * max(size, 1.0))
        steps.append(Step(step.theta.copy(), *step[1:]))  # the optimiser may write `theta += ...`
        if may_stop and optimiser.has_converged(problem, steps):
            break
        if len(steps) % report_every == 0:
            report(len(steps) / most)
    return steps, False
