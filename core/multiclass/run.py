"""The runs of a problem with many classes, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import overload

import numpy as np

from ..arrays import Array, Indices
from ..explain import Lines, Terms
from ..failure import NoOptimum
from ..lazy import lazy
from ..optimisers.base import Optimiser
from ..outcomes import CONVERGED_GAP, Outcome, relative_gap
from ..run import Run
from .fits import MulticlassFit, MulticlassOptimum
from .problem import MulticlassProblem


@dataclass(frozen=True, eq=False, repr=False)
class MulticlassRun(Sequence[MulticlassFit]):
    """All take a step together, and one that has stopped waits at its last.

    A `row` is a row of theta: a class, or in one against one a pair.
    """

    problem: MulticlassProblem
    optimiser: Optimiser
    _runs: list[Run]  # one for each of problem.problems

    @property
    def parts(self) -> list[Run]:
        """Each part's own two-class run. A softmax has none, since its classes move as one."""
        return [] if self._softmax else self._runs

    def __len__(self) -> int:
        return max(map(len, self._runs))

    @overload
    def __getitem__(self, step: int) -> MulticlassFit: ...
    @overload
    def __getitem__(self, step: slice) -> list[MulticlassFit]: ...
    def __getitem__(self, step: int | slice) -> MulticlassFit | list[MulticlassFit]:
        if isinstance(step, slice):
            return [self[each] for each in range(len(self))[step]]
        fits = [run[self._within(run, step)] for run in self._runs]
        return MulticlassFit(self.problem.model, self.problem, self.problem.parts, fits)

    def __repr__(self) -> str:
        return f"Run({len(self) - 1} steps, {self.outcome(-1).value}, ending at {self[-1]})"

    @property
    def thetas(self) -> Array:
        """A softmax's iterates, with shape (steps, K, 1 + features). Other runs have `parts`."""
        if not self._softmax:
            raise ValueError("Each part has its own run: use parts[k].thetas.")
        return self._runs[0].thetas.reshape(len(self), len(self.problem.classes), -1)

    @lazy
    def objectives(self) -> Array:
        steps = np.arange(len(self))
        return np.sum([run.objectives.take(steps, mode="clip") for run in self._runs], axis=0)

    @lazy
    def best(self) -> MulticlassOptimum | None:
        return None if self.no_optimum else self.problem.optimum()

    @lazy
    def no_optimum(self) -> NoOptimum | None:
        for k, run in enumerate(self._runs):
            if run.no_optimum:
                return self.problem.naming(k, run.no_optimum)
        return None

    @property
    def cut_short(self) -> bool:
        return any(run.cut_short for run in self._runs)

    @property
    def diverged(self) -> bool:
        return any(run.diverged for run in self._runs)

    @property
    def source(self) -> str:
        return self._runs[0].source

    def gap(self, step: int) -> float | None:
        return relative_gap(self.objectives[step], self.best.objective) if self.best else None

    def outcome(self, step: int) -> Outcome:
        outcomes = {run.outcome(self._within(run, step)) for run in self._runs}
        if Outcome.DIVERGED in outcomes:
            return Outcome.DIVERGED
        if (gap := self.gap(step)) is not None and gap <= CONVERGED_GAP:
            return Outcome.CONVERGED
        troubles = Outcome.OVERSHOOTING, Outcome.SEPARABLE, Outcome.INSEPARABLE
        return next((it for it in troubles if it in outcomes), Outcome.APPROACHING)

    def own_step(self, step: int, row: int) -> int:
        """The step that this row's run is on, which stays at its last once it has stopped."""
        return self._within(self._run(row), step)

    def rate(self, step: int, row: int) -> float | None:
        return self._run(row).rate(self.own_step(step, row))

    def pulling(self, step: int, row: int) -> Indices:
        """As a two-class run's, but as indices into all the points."""
        return self._points(row)[self._run(row).pulling(self.own_step(step, row))]

    def working(self, step: int, row: int, numbers: Sequence[int] | Indices | None = None) -> Lines:
        """This row's arithmetic. `numbers` are what to call all the points."""
        points = self._points(row)
        called = points + 1 if numbers is None else np.asarray(numbers)[points]
        return self._run(row).working(self.own_step(step, row), called, self._class(row))

    def terms(self, step: int, row: int) -> Terms | None:
        """Each point's term in this row's gradient, with `points` as indices into all of them."""
        terms = self._run(row).terms(self.own_step(step, row), self._class(row))
        return terms and terms._replace(points=self._points(row)[terms.points])

    @property
    def _softmax(self) -> bool:
        return self.problem.model.multiclass == "softmax"

    def _run(self, row: int) -> Run:
        return self._runs[self.problem.locate(row)[0]]

    def _class(self, row: int) -> int | None:
        return self.problem.locate(row)[1]

    def _points(self, row: int) -> Indices:
        if self._softmax:
            return np.arange(len(self.problem.points))
        return self.problem.parts[row].points

    def _within(self, run: Run, step: int) -> int:
        return min(range(len(self))[step], len(run) - 1)
