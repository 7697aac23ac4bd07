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
