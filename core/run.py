"""A finished run: every iterate, and what can be said about each."""

import inspect
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from types import CodeType
from typing import overload

import numpy as np

from .arrays import Array, Indices, Mask
from .exact.failure import NoOptimum
from .fits import Fit, Optimum
from .models import SVM
from .optimisers.base import Lines, Optimiser, Step
from .optimisers.smo import SMO
from .optimisers.surface import Surface
from .optimisers.working import row
from .outcomes import CONVERGED_GAP, Outcome, overshooting
from .problem import Problem


@dataclass(frozen=True, eq=False, repr=False)
class Run(Sequence[Fit]):
    """run[0] is the start, and run[-1] the last step."""

    problem: Problem
    optimiser: Optimiser
    thetas: Array
    objectives: Array
    best: Optimum | None
    no_optimum: NoOptimum | None
    cut_short: bool  # the work budget ended it
    diverged: bool
    _surface: Surface
    _steps: list[Step]  # _steps[k] leads from run[k] to run[k + 1]
    _code: CodeType

    def __len__(self) -> int:
        return len(self.thetas)

    @overload
    def __getitem__(self, step: int) -> Fit: ...
    @overload
    def __getitem__(self, step: slice) -> list[Fit]: ...
    def __getitem__(self, step: int | slice) -> Fit | list[Fit]:
        if isinstance(step, slice):
            return [Fit(self.problem, theta) for theta in self.thetas[step]]
        return Fit(self.problem, self.thetas[step])

    def __repr__(self) -> str:
        return f"Run({len(self) - 1} steps, {self.outcome(-1).value}, ending at {self[-1]})"

    def gap(self, step: int) -> float | None:
        """The distance from the optimum's objective, as a share of it."""
        if self.best is None:
            return None
        least = abs(self.best.objective)
        return abs(float(self.objectives[step]) - self.best.objective) / max(least, 1e-100)

    def outcome(self, step: int) -> Outcome:
        step, gap = self._index(step), self.gap(step)
        if self.diverged and step == len(self) - 1:
            return Outcome.DIVERGED
        if self.no_optimum and self.no_optimum.reason != "budget":
            return Outcome(self.no_optimum.reason)
        if gap is not None and gap <= CONVERGED_GAP:
            return Outcome.CONVERGED
        return Outcome.OVERSHOOTING if self._overshooting[step] else Outcome.APPROACHING

    @cached_property
    def _overshooting(self) -> Mask:
        if not self.optimiser.fixed_rate:
            return np.zeros(len(self), dtype=bool)
        cost = np.abs(self.objectives)
        least = abs(self.best.objective) if self.best else cost.min()
        return overshooting(cost, least, self.optimiser.wobble, self.diverged)

    def pulling(self, step: int) -> Indices:
        """The points that pull on the step that leaves `step`."""
        step = self._index(step)
        batch = self._steps[min(step, len(self._steps) - 1)].batch if self._steps else None
        if not isinstance(self.problem.model, SVM):
            return np.empty(0, np.intp) if batch is None else np.sort(batch)
        inside = np.flatnonzero(self._surface.rows @ self._position(step) < 1)
        if batch is None or isinstance(self.optimiser, SMO):
            return inside
        return np.intersect1d(inside, batch)

    def pair(self, step: int) -> tuple[int, int] | None:
        """The two points whose alphas SMO changes next; None at the last step."""
        step = self._index(step)
        if not isinstance(self.optimiser, SMO) or step == len(self._steps):
            return None
        i, j = self._alpha_changes[0][step]
        return int(i), int(j)

    def alpha(self, step: int) -> Array | None:
        """SMO's alphas, replayed from the two that each step changed."""
        if not isinstance(self.optimiser, SMO):
            return None
        pairs, values = self._alpha_changes
        step = self._index(step)
        points, latest = np.unique(pairs[:step].ravel()[::-1], return_index=True)
        alpha = np.zeros(len(self.problem.sign))
        alpha[points] = values[:step].ravel()[::-1][latest]
        return alpha

    @cached_property
    def _alpha_changes(self) -> tuple[Indices, Array]:
        pairs = np.array([step.batch for step in self._steps], dtype=np.intp)
        return pairs, np.array([step.direction for step in self._steps])

    def working(self, step: int) -> Lines:
        """(caption, LaTeX) lines for the update that leaves `step`, or led to the last."""
        step = min(self._index(step), len(self._steps) - 1)
        if step < 0:
            return []
        u = self._position(step)
        move = u - self._position(max(step - 1, 0))
        lines = self.optimiser.working(self._surface, u, move, self._steps[step])
        after = self[step + 1]
        if not np.array_equal(raw := [after.b, *after.w], after.theta):
            lines.append(("Undo the standardising", f"(b, w) = {row(raw)}"))
        return lines

    @property
    def source(self) -> str:
        """The Python of the generator that ran."""
        return textwrap.dedent(inspect.getsource(self._code))

    def _index(self, step: int) -> int:
        return range(len(self))[step]

    def _position(self, step: int) -> Array:
        return self._steps[step - 1].u if step else self._surface.space.position(self.thetas[0])
