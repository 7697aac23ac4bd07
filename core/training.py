"""The one loop that drives every optimiser. It owns the budget and watches for divergence."""

from collections.abc import Iterator
from itertools import islice
from types import GeneratorType

import numpy as np
from numpy.typing import ArrayLike

from .arrays import require_modest
from .exact.failure import NoOptimum
from .models import Model
from .optimisers import OPTIMISERS
from .optimisers.base import Optimiser, Step
from .optimisers.smo import SMO
from .optimisers.surface import Surface
from .problem import pose
from .run import Run
from .work import MATMUL, Budget, blocks, stage

BUDGET = 4e9
MOST_NUMBERS = 4_000_000  # in a run's thetas, which bounds its memory
RUNAWAY = 1e9  # weights this many times their size after the first step have diverged
OVERFLOWING = 1e150  # and so have any with a |u|² this large


def train(
    model: Model,
    x: ArrayLike,
    y: ArrayLike,
    optimiser: Optimiser | None = None,
    *,
    standardise: bool = False,
    start: ArrayLike | None = None,
) -> Run:
    """Every iterate from `start` (a theta; zero by default), beside the exact optimum."""
    problem = pose(model, x, y, standardise)
    optimiser = _suited(optimiser, model)
    problem.require_both_classes()
    with stage(0.0, 0.1):
        n, width = problem.phi.shape
    theta = np.zeros(width) if start is None else problem.fit(start).theta
    require_modest("The starting weights", theta)
    if isinstance(optimiser, SMO):
        theta = np.zeros(width)  # it moves alphas, and most thetas have none

    best, no_optimum = None, None
    try:
        # Steps on approximate features head somewhere else, so no gap would be truthful.
        problem.require_exact_features()
        with stage(0.1, 0.4):
            best = problem.optimum()
    except NoOptimum as failure:
        no_optimum = NoOptimum(failure.reason)  # without the traceback, which would pin arrays

    surface = Surface(problem, optimiser.space(problem))
    scoring = n * (MATMUL * width + 25)  # the objective of one iterate
    work = optimiser.work(surface) + scoring
    affordable = max(1, min(int(BUDGET / work), MOST_NUMBERS // width))
    planned = optimiser.plan(surface, affordable)
    allowed = min(planned, affordable)
    walk = optimiser.walk(surface, surface.space.position(theta), allowed)
    assert isinstance(walk, GeneratorType)
    with stage(0.4, 0.8), np.errstate(over="ignore", invalid="ignore"):
        steps, diverged = _follow(walk, optimiser, allowed, work)

    positions = np.reshape([step.u for step in steps], (len(steps), len(surface.ridge)))
    thetas = np.vstack([theta, surface.space.theta(positions)])
    objectives, progress = np.empty(len(thetas)), Budget(scoring * len(thetas))
    with stage(0.8, 1.0):
        for some in blocks(len(thetas), n):
            objectives[some] = problem.objective(thetas[some])
            progress.spend(scoring * len(objectives[some]))
    cut_short = len(steps) == affordable and optimiser.fixed_steps != affordable
    return Run(
        problem,
        optimiser,
        thetas,
        objectives,
        best,
        no_optimum,
        cut_short,
        diverged,
        surface,
        steps,
        walk.gi_code,
    )


def _suited(optimiser: Optimiser | None, model: Model) -> Optimiser:
    if optimiser is None:
        return next(iter(OPTIMISERS[model.key].values()))()
    if not isinstance(optimiser, Optimiser):
        raise ValueError(f"optimiser must be one such as GradientAscent(), not {optimiser!r}.")
    if not isinstance(model, optimiser.model):
        name, wanted = type(optimiser).__name__, optimiser.model.__name__
        raise ValueError(f"{name} trains {wanted}, not {type(model).__name__}.")
    return optimiser


def _follow(
    walk: Iterator[Step], optimiser: Optimiser, allowed: int, work: float
) -> tuple[list[Step], bool]:
    """The steps taken, and whether they diverged."""
    steps: list[Step] = []
    progress, may_settle = Budget(work * allowed), optimiser.fixed_steps is None
    runaway = OVERFLOWING
    for step in islice(walk, allowed):
        size = step.u.dot(step.u)
        if not size < runaway:
            return steps, True
        if not steps and optimiser.fixed_rate:
            runaway = min(runaway, RUNAWAY**2 * max(size, 1.0))
        steps.append(step)
        if step.settled and may_settle:
            break
        progress.spend(work)
    return steps, False
