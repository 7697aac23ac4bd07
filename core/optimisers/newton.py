"""Newton's method:  θ ← θ + η H⁻¹ g,  where η halves from 1 until the likelihood rises."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..models import Logistic
from ..preconditioning import plain, whitened
from ..problem import Problem
from .base import Optimiser, Step
from .stopping import is_stationary


@dataclass(frozen=True)
class Newton(Optimiser):
    steps: int | None = None
    key = "newton"
    label = "Newton's method"
    model = Logistic
    rule = "newton"
    max_steps = 60

    def iterate(self, problem: Problem, theta: Array, steps: int) -> Iterator[Step]:
        # Newton's steps are the same in any coordinates, so change them only to spare rounding.
        phi, sign, c = problem.phi, problem.sign, problem.weights
        coordinates = plain(phi, sign) if np.abs(phi).max() < 1e3 else whitened(phi, sign, c)
        likelihood, u = coordinates.transform(problem.objective), coordinates.position(theta)
        while True:
            direction = likelihood.solve_hessian(u, likelihood.gradient(u))
            rate, before = 1.0, likelihood(u)
            while not likelihood(u + rate * direction) >= before and rate > 1e-30:
                rate /= 2
            u = u + rate * direction
            yield Step(coordinates.theta(u), rate, converged=is_stationary(likelihood, u))
