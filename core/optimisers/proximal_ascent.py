"""Proximal gradient ascent:  θ ← shrink(θ + η g),  where g leaves out the L1 penalty, and shrink
moves each w towards 0 by η λ₁, stopping at 0. With λ₁ = 0 it is gradient ascent."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..penalties import L1Penalty
from ..problem import Problem
from .base import Ascent, Step
from .rates import backtrack_proximal, first_rate


@dataclass(frozen=True)
class ProximalAscent(Ascent):
    key = "proximal"
    label = "Proximal gradient ascent"
    rule = "proximal"
    handles_l1 = True

    def iterate(self, problem: Problem, theta: Array, steps: int) -> Iterator[Step]:
        likelihood = problem.objective
        l1 = likelihood.l1 or L1Penalty(np.zeros_like(theta))
        rate = first_rate(likelihood)
        while True:
            gradient = likelihood.gradient(theta)
            rate = self.rate or backtrack_proximal(likelihood, l1, theta, gradient, rate)
            theta = l1.shrink(theta + rate * gradient, rate)
            yield Step(theta, rate)
