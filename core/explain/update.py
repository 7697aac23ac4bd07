"""All that went into one step."""

from typing import NamedTuple

from ..arrays import Array
from ..optimisers.base import Step
from ..problem import Problem


class Update(NamedTuple):
    problem: Problem
    rule: str  # as the optimiser declares it
    theta: Array  # before the step
    move: Array  # the step before it, v
    step: Step
    alpha: Array | None  # before the step, in a dual method
    of_class: int | None = None  # the class to write out, in a softmax

    @property
    def entries(self) -> slice:
        """The part of theta to write out."""
        size, k = self.problem.phi.shape[1], self.of_class or 0
        return slice(k * size, (k + 1) * size)
