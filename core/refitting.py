"""One fold's predictions as the penalty changes, with all that the fits have in common shared."""

from dataclasses import replace

import numpy as np

from .arrays import Array, Indices
from .features import Kernel
from .lazy import lazy
from .models import SVM, Logistic, Model
from .multiclass import MulticlassProblem
from .problem import Problem
from .solvers.logistic import LogisticPath
from .solvers.svm_path import SVMPath

MAX_GRAM_ENTRIES = 6_000_000  # that are kept at once


class Refitter:
    """The problem holds every point. Those that are held out have weight 0, so no effect."""

    def __init__(self, problem: Problem | MulticlassProblem, x: Array, gram: Array | None) -> None:
        self._problem, self._x = problem, x
        self._svm = None if gram is None else SVMPath(gram, problem.sign, problem.weights)

    def predict(self, model: Model) -> Indices:
        """Each point's predicted class, for the problem's model with another penalty.

        Raises NoOptimum.
        """
        problem = self._problem
        if isinstance(problem, MulticlassProblem):
            return replace(problem, model=model).optimum().decision(self._x).argmax(axis=1)
        try:
            scores = self._from_the_last(model)
        except np.linalg.LinAlgError:
            scores = None
        if scores is None:
            best = replace(problem, model=model).optimum()
            scores = best.training_scores()
            if self._svm and isinstance(model, SVM) and best.alpha is not None:
                self._svm.start_from(model.C, best.alpha)
        return (scores > 0).astype(np.intp)

    def _from_the_last(self, model: Model) -> Array | None:
        if self._svm and isinstance(model, SVM) and not model.hard_margin:
            return self._svm.scores(model.C)
        if isinstance(model, Logistic) and model.l2 and not model.l1:
            return self._problem.phi.dot(self._logistic.theta(model.l2))
        return None

    @lazy
    def _logistic(self) -> LogisticPath:
        return LogisticPath(self._problem.counted())


def refitters(problems: list[Problem | MulticlassProblem], x: Array) -> list[Refitter]:
    """One for each fold. Unless they standardise, the folds of a kernel SVM share one matrix."""
    first, kernel = problems[0], problems[0].features
    apart = any(problem.standardised for problem in problems)
    entries = len(x) ** 2 * (len(problems) if apart else 1)
    is_kernel_svm = isinstance(first.model, SVM) and not first.multiclass
    if not (is_kernel_svm and isinstance(kernel, Kernel)) or entries > MAX_GRAM_ENTRIES:
        return [Refitter(problem, x, None) for problem in problems]
    if apart:
        return [Refitter(it, x, kernel.gram(it.points, it.points)) for it in problems]
    gram = kernel.gram(x, x)
    return [Refitter(problem, x, gram) for problem in problems]
