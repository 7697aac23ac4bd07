"""A model posed on a set of points, and its exact optimum."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import finite, require_modest
from .failure import NoOptimum
from .fits import Fit, Optimum, optimum_from
from .lazy import lazy
from .models import Model
from .objective import Objective
from .solvers.solution import Solution
from .training_set import TrainingSet


@dataclass(frozen=True, eq=False, repr=False)
class Problem(TrainingSet):
    """One objective to optimise: for two classes, or for all the scores of a softmax at once."""

    model: Model

    @property
    def size(self) -> int:
        """The length of theta. A softmax has a [b, w...] for each class, one after another."""
        return self.phi.shape[1] * (len(self.classes) if self.multiclass else 1)

    @lazy
    def C(self) -> float:
        """The weight on the loss. For a hard margin, the finite C that stands in for it."""
        return self.model.loss_weight(self, self._solve)

    @lazy
    def objective(self) -> Objective:
        return self.model.objective(self, self.C)

    def fit(self, theta: ArrayLike) -> Fit:
        checked = finite("theta", theta)
        if checked.shape != (self.size,):
            raise ValueError(f"theta must be [b, w...]: {self.size} numbers here.")
        require_modest("The weights", checked)
        return Fit(self.model, self, checked, float(self.objective(checked)))

    def optimum(self) -> Optimum:
        """The exact optimum, solved once. Raises NoOptimum."""
        return optimum_from(self.model, self, self._solve())

    def _solve(self) -> Solution:
        if isinstance(self._attempt, Solution):
            return self._attempt
        raise NoOptimum(*self._attempt)

    @lazy
    def _attempt(self) -> Solution | tuple[str, ...]:
        """The solution, or why there is none. A stored exception would keep its arrays alive."""
        try:
            self.require_both_classes()
            return self.model.solve(self.counted()).for_all_points(self.weights > 0)
        except NoOptimum as failure:
            return failure.args
        except np.linalg.LinAlgError:
            return "budget", "precision"
