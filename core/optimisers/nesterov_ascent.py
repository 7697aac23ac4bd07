"""Nesterov's method, preconditioned:  θ ← θ + β v + η M g,  with g taken ahead, at θ + β v."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np

from ..arrays import Array
from ..models import Logistic
from ..problem import Problem
from .base import Optimiser, Step
from .coordinates import precondition, printable
from .rates import backtrack
from .stopping import is_stationary

FIRST_RATE = 0.02  # of a full step
RESTART_EVERY = 60  # steps


@dataclass(frozen=True)
class NesterovAscent(Optimiser):
    steps: int | None = None
    key = "nesterov"
    label = "Nesterov (preconditioned)"
    model = Logistic
    rule = "nesterov"
    max_steps = 2000

    def iterate(self, problem: Problem, theta: Array, steps: int) -> Iterator[Step]:
        coordinates = precondition(problem)
        likelihood, u = coordinates.transform(problem.objective), coordinates.position(theta)
        rate, move, streak = FIRST_RATE / problem.weights.sum(), np.zeros_like(u), 0
        M: Array = np.eye(len(u))
        for t in count(1):
            if t % RESTART_EVERY == 0:  # a long climb: fit M to the curvature here
                rate, streak, M = FIRST_RATE, 0, likelihood.solve_hessian(u, np.eye(len(u)))
            momentum = streak / (streak + 3)
            ahead = u + momentum * move
            gradient = likelihood.gradient(ahead)
            direction = M.dot(gradient)
            rate = backtrack(likelihood, ahead, direction, rate)
            move = momentum * move + rate * direction
            u = u + move
            streak = streak + 1 if gradient.dot(move) > 0 else 0  # drop momentum that goes downhill
            done = t % 4 == 0 and is_stationary(likelihood, u)
            matrix = printable(coordinates, M)
            yield Step(coordinates.theta(u), rate, momentum, matrix, converged=done)
