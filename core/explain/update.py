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
        return entries(self.problem, self.of_class)


def entries(problem: Problem, of_class: int | None) -> slice:
    """The part of theta to write out: all of it, or in a softmax one class's."""
    size, k = problem.phi.shape[1], of_class or 0
    return slice(k * size, (k + 1) * size)
