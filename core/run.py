"""A finished run: every iterate, and what can be said about each."""

import inspect
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import overload

import numpy as np

from .arrays import Array, Indices, Mask
from .explain import Lines, Terms, Update, terms, working
from .failure import NoOptimum
from .fits import Fit, Optimum
from .lazy import lazy
from .optimisers.base import Optimiser, Step
from .outcomes import CONVERGED_GAP, Outcome, overshooting, relative_gap
from .problem import Problem


@dataclass(frozen=True, eq=False, repr=False)
class Run(Sequence[Fit]):
    """run[0] is the start, and run[-1] the last real iterate. The exact optimum is `best`."""

    problem: Problem
    optimiser: Optimiser
    thetas: Array
    objectives: Array
    best: Optimum | None
    no_optimum: NoOptimum | None
    cut_short: bool  # the limit on steps for a problem of this size ended it
    diverged: bool
    _steps: list[Step]  # _steps[k] leads from run[k] to run[k + 1]

    def __len__(self) -> int:
        return len(self.thetas)

    @overload
    def __getitem__(self, step: int) -> Fit: ...
    @overload
    def __getitem__(self, step: slice) -> list[Fit]: ...
    def __getitem__(self, step: int | slice) -> Fit | list[Fit]:
        if isinstance(step, slice):
            return [self[each] for each in range(len(self))[step]]
        return Fit(self.problem.model, self.problem, self.thetas[step], self.objectives[step])

    def __repr__(self) -> str:
        return f"Run({len(self) - 1} steps, {self.outcome(-1).value}, ending at {self[-1]})"

    def gap(self, step: int) -> float | None:
        """The distance from the optimum's objective, as a share of it."""
        return relative_gap(self.objectives[step], self.best.objective) if self.best else None

    def outcome(self, step: int) -> Outcome:
        step, gap = self._index(step), self.gap(step)
        if self.diverged and step == len(self) - 1:
            return Outcome.DIVERGED
        if gap is not None and gap <= CONVERGED_GAP:
            return Outcome.CONVERGED
        if self._overshooting[step]:
            return Outcome.OVERSHOOTING
        if self.no_optimum and self.no_optimum.reason != "budget":
            return Outcome(self.no_optimum.reason)
        return Outcome.APPROACHING

    @lazy
    def _overshooting(self) -> Mask:
        if not self.optimiser.fixed_rate:
            return np.zeros(len(self), dtype=bool)
        cost = np.abs(self.objectives)
        least = abs(self.best.objective) if self.best else cost.min()
        return overshooting(cost, least, self.optimiser.tolerance, self.diverged)

    def rate(self, step: int) -> float | None:
        """The η of the update that leaves `step`, or led to the last."""
        return float(self._steps[self._leaving(step)].rate) if self._steps else None

    def pulling(self, step: int) -> Indices:
        """The points that stand out in the step that leaves `step`: its batch, if it has one, and
        for the SVM only those inside the margin."""
        stochastic = self._steps and self.optimiser.stochastic
        batch = self._steps[self._leaving(step)].batch if stochastic else None
        if not self.problem.model.has_margin:
            return np.empty(0, np.intp) if batch is None else np.unique(batch)
        inside = np.flatnonzero(self.problem.objective.residuals(self[step].training_scores()))
        return inside if batch is None else np.intersect1d(inside, batch)

    def pair(self, step: int) -> tuple[int, int] | None:
        """The two points whose alphas SMO changes next; None at the last step."""
        step = self._index(step)
        if not self.optimiser.dual or step == len(self._steps):
            return None
        i, j = self._alpha_changes[0][step]
        return int(i), int(j)

    def alpha(self, step: int) -> Array | None:
        """SMO's alphas, replayed from the two that each step changed."""
        if not self.optimiser.dual:
            return None
        pairs, values = self._alpha_changes
        step = self._index(step)
        points, latest = np.unique(pairs[:step].ravel()[::-1], return_index=True)
        alpha = np.zeros(len(self.problem.sign))
        alpha[points] = values[:step].ravel()[::-1][latest]
        return alpha

    @lazy
    def dual_objectives(self) -> Array | None:
        """SMO's Σ α - |w|² / 2 at every step. No w and b have an objective below any of them."""
        if not self.optimiser.dual:
            return None
        alpha, totals = np.zeros(len(self.problem.sign)), [0.0]
        for pair, values in zip(*self._alpha_changes, strict=True):
            totals.append(totals[-1] + (values - alpha[pair]).sum())
            alpha[pair] = values
        return np.array(totals) - np.square(self.thetas[:, 1:]).sum(axis=1) / 2

    @lazy
    def _alpha_changes(self) -> tuple[Indices, Array]:
        pairs = np.array([step.batch for step in self._steps], dtype=np.intp)
        return pairs, np.array([step.alphas for step in self._steps])

    def working(
        self, step: int, numbers: Sequence[int] | Indices | None = None, of_class: int | None = None
    ) -> Lines:
        """(caption, LaTeX) lines for the update that leaves `step`, or led to the last. `numbers`
        are what to call the points: 1, 2, 3, ... by default. A softmax needs `of_class`."""
        if not self._steps:
            return []
        called = range(1, len(self.problem.sign) + 1) if numbers is None else numbers
        return working(self._update(step, of_class), called)

    def terms(self, step: int, of_class: int | None = None) -> Terms | None:
        """Each point's term in the gradient of that update. None for SMO, which follows none."""
        if not self._steps or self.optimiser.dual:
            return None
        return terms(self._update(step, of_class))

    @property
    def source(self) -> str:
        """The Python of the generator that ran."""
        return textwrap.dedent(inspect.getsource(self.optimiser.iterate))

    def _index(self, step: int) -> int:
        return range(len(self))[step]

    def _leaving(self, step: int) -> int:
        return min(self._index(step), len(self._steps) - 1)

    def _update(self, step: int, of_class: int | None) -> Update:
        step = self._leaving(step)
        theta, move = self.thetas[step], self.thetas[step] - self.thetas[max(step - 1, 0)]
        rule, taken = self.optimiser.rule, self._steps[step]
        return Update(self.problem, rule, theta, move, taken, self.alpha(step), of_class)
