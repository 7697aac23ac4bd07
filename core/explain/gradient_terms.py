"""The gradient, taken apart into one term for each point and one for the penalty."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, Indices
from ..objective import Objective
from .update import Update


class Terms(NamedTuple):
    points: Indices  # those that the step looked at
    scores: Array  # f
    residuals: Array  # what multiplies a row (1, φ): c (y - h), or for the SVM -C c s or 0
    rows: Array  # a row for each point: its term
    penalty: Array

    @property
    def gradient(self) -> Array:
        return self.rows.sum(axis=0) + self.penalty


def gradient_terms(
    objective: Objective, theta: Array, batch: Indices | None = None, of_class: int | None = None
) -> Terms:
    """For a softmax, `of_class` says whose part of the gradient to take apart."""
    points = np.arange(len(objective.phi)) if batch is None else np.sort(batch)
    part = objective if batch is None else objective.batch(points)
    scores = part.scores(theta)
    residuals, penalty = part.residuals(scores), part.penalty.gradient(theta)
    if of_class is not None:
        penalty = penalty.reshape(len(scores), -1)[of_class]
        scores, residuals = scores[of_class], residuals[of_class]
    rows = residuals[:, None] * part.phi
    return Terms(points, scores, residuals, rows, -penalty if part.maximise else penalty)


def terms(update: Update) -> Terms:
    objective, step = update.problem.objective, update.step
    ahead = step.momentum * update.move if update.rule == "nesterov" else 0.0
    found = gradient_terms(objective, update.theta + ahead, step.batch, update.of_class)
    if update.rule != "coordinate":
        return found
    # Entry j sees the scores after the entries before it have moved.
    shifts = objective.phi * (step.theta - update.theta)
    scores = found.scores + (np.cumsum(shifts, axis=1) - shifts).T
    return found._replace(rows=objective.residuals(scores).T * objective.phi)
