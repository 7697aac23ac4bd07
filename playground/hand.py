"""Fitting by hand: a line held by two grips, and how it compares with the best."""

import math

import numpy as np

import core

from .numbers import number, percent
from .points import Floats, Integers, Window


def first_grips(window: Window) -> tuple[float, ...]:
    """An upright line through the middle of the window, with class 1 on its right."""
    middle = sum(window[0]) / 2
    low, high = window[1] if len(window) == 2 else (-1.0, 2.0)
    return middle, low + (high - low) / 4, middle, high - (high - low) / 4


def flipped(grips: tuple[float, ...]) -> tuple[float, ...]:
    return grips[2:] + grips[:2]


def hand_theta(grips: tuple[float, ...], scale: float, problem: core.Problem) -> tuple[float, ...]:
    """(b, w...) with |w| = scale. Walking from the first grip to the second, w points right."""
    dimensions = len(problem.centre)
    first, second = (np.reshape(grips, (2, 2))[:, :dimensions] - problem.centre) / problem.spread
    if dimensions == 1:
        normal = np.array([1.0 if grips[3] >= grips[1] else -1.0])
    else:
        across, up = second - first
        length = math.hypot(across, up)
        normal = np.array([up, -across]) / length if length else np.array([1.0, 0.0])
    return tuple((scale * np.r_[-normal @ first, normal]).tolist())


def verdict(run: core.Run, x: Floats, y: Integers) -> str:
    """One sentence on the line that `run` starts from, as a share of the best."""
    problem, theta, objective = run.problem, run.thetas[0], run.objectives[0]
    if isinstance(problem.model, core.Logistic):
        # With no maximum, the likelihood is measured against its ceiling of 1.
        share = math.exp(min(objective - (run.best.objective if run.best else 0), 0))
        name = "penalised likelihood" if problem.model.l2 else "likelihood"
        return f"Your line's {name} is {percent(share)} of the best."
    try:
        widest = core.solve(core.SVM(C=math.inf), (x - problem.centre) / problem.spread, y)
    except core.NoOptimum:
        if run.best is None:
            return "No hard margin exists for these points, so every line gets one wrong."
        score = percent(run.best.objective / objective)
        return (
            f"No line separates these points; by the objective, yours scores {score} of the best."
        )
    margins = problem.sign * (problem.phi @ theta) / np.linalg.norm(theta[1:])
    if wrong := int((margins <= 0).sum()):
        return f"Your line gets {wrong} point{'s' * (wrong > 1)} wrong, so it has no margin yet."
    share = margins.min() * np.linalg.norm(widest.w)
    return f"Your line's margin is {number(margins.min(), 3)}: {percent(share)} of the best."
