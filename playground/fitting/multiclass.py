"""The training of three to five classes, and each of its parts as a training of two."""

from typing import Any

import numpy as np

import core
from core.lazy import lazy

from ..aliases import Floats
from .track import BYTES_A_STEP, Training


class MulticlassTraining(Training):
    """Its problem, optimum and run are core's Multiclass ones. It always starts from zero."""

    problem: Any
    best: Any

    @lazy
    def start(self) -> Any:
        return self.problem.fit(np.zeros(it.phi.shape[1]) for it in self._scored)

    @lazy
    def run(self) -> Any:
        run = core.optimise(self.problem, self._plan.optimiser)
        arrays = sum(it.phi.nbytes + 8 * len(run) * it.phi.shape[1] for it in self._scored)
        self.size = 3 * arrays + BYTES_A_STEP * len(run) * len(self.problem.problems)
        return run

    @property
    def is_softmax(self) -> bool:
        return self._plan.model.multiclass == "softmax"

    @property
    def _scored(self) -> list[core.Problem]:
        """The problem of each row of theta."""
        return self.problem.problems * (len(self.problem.classes) if self.is_softmax else 1)

    @property
    def problems(self) -> list[core.Problem]:
        return self.problem.problems

    @property
    def parts(self) -> list[Training]:
        return [self.part(index) for index in range(len(self.problem.parts))]

    def part(self, index: int) -> Training:
        return (SoftmaxPair if self.is_softmax else PartTraining)(self, index)


class PartTraining(Training):
    """A class against the rest, or a pair. The whole has done the work already."""

    def __init__(self, whole: MulticlassTraining, index: int) -> None:
        self._whole, self._index, self._plan = whole, index, whole._plan
        self.problem = whole.problem.parts[index].problem
        self.best = whole.best.parts[index] if whole.best else None
        self.no_optimum = whole.no_optimum

    @lazy
    def start(self) -> core.Fit:
        return self._whole.start.parts[self._index]

    @lazy
    def run(self) -> core.Run:
        return self._whole.run.parts[self._index]


class SoftmaxPair(PartTraining):
    """Two classes of a softmax. Its theta is the difference of theirs, and has no steps of its
    own: the run is the whole's, seen through that difference."""

    @lazy
    def _contrast(self) -> Floats:
        part, rows = (
            self._whole.problem.parts[self._index],
            np.eye(len(self._whole.problem.classes)),
        )
        return rows[part.positive] - rows[part.negative]

    @lazy
    def run(self) -> core.Run:
        run, thetas = self._whole.run, self._contrast @ self._whole.run.thetas
        ending = run.no_optimum, run.cut_short, run.diverged
        return core.Run(self.problem, run.optimiser, thetas, run.objectives, self.best, *ending, [])

    def objective(self, thetas: Floats) -> Floats:
        """The softmax's, as the two classes move apart and all else stays at the best known."""
        whole = self._whole
        anchor = (whole.best or whole.run[int(np.abs(whole.run.objectives).argmin())]).theta
        moves = self._contrast[:, None] / 2 * (thetas - self._contrast @ anchor)[:, None]
        return whole.problem.problems[0].objective((anchor + moves).reshape(len(thetas), -1))
