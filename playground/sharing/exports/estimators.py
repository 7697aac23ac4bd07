"""The steps of the scikit-learn pipeline that stands for each model, as lines of a script."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import core


def _logistic(problem: core.Problem, is_weighted: bool) -> Iterator[str]:
    """The steps of a pipeline. The last is the estimator, without its comma."""
    yield from _features(problem)
    l2, l1 = problem.model.penalty_weight, problem.model.l1
    if l1:
        yield "# C is 1 / (l1 + l2), and l1_ratio is l1's share. This needs scikit-learn 1.8."
        scale = "largest" if is_weighted else "1"
        yield (
            f"LogisticRegression(\n    C={scale} / {l1 + l2!r}, l1_ratio={l1 / (l1 + l2)!r}, "
            'solver="saga", tol=1e-12, max_iter=200_000, random_state=0\n)'
        )
        return
    yield "# C is 1 / l2, the inverse of the penalty." if l2 else "# No penalty."
    C = f"1 / {l2!r}" if l2 else "np.inf"
    yield f'LogisticRegression(C={C}, solver="newton-cholesky", tol=1e-10, max_iter=1000)'


def _svm(problem: Any, is_weighted: bool) -> Iterator[str]:
    model = problem.model
    match model.features:
        case core.RBF(gamma=gamma):
            kernel = f'kernel="rbf", gamma={gamma!r}'
        case core.PolynomialKernel(degree=degree, gamma=gamma, coef0=coef0):
            kernel = f'kernel="poly", degree={degree}, gamma={gamma!r}, coef0={coef0!r}'
        case _:
            kernel = 'kernel="linear"'
            yield from _features(problem)
    if model.hard_margin:
        yield "# The hard margin: any C above the largest alpha has the same optimum."
    # SVC can crawl for hours on badly scaled features. At the cap it stops, and says so. Its
    # kernel is in single precision, so it may never meet a finer tolerance.
    C = max(part.C for part in problem.problems) if problem.multiclass else problem.C
    if problem.multiclass and model.multiclass == "ovo":
        kernel += ', decision_function_shape="ovo"'
    yield f"SVC(C={C!r}, {kernel}, tol=1e-6, max_iter=50_000_000)"


def _features(problem: core.Problem) -> Iterator[str]:
    match features := problem.model.features:
        case core.Linear():
            return
        case core.Polynomial(degree=degree):
            yield f"PolynomialFeatures({degree}, include_bias=False),"
        case core.Lift():
            yield "FunctionTransformer(lambda x: np.column_stack([x, (x**2).sum(axis=1)])),"
        case core.PolynomialKernel(degree=degree):
            # Where every monomial is 1, the features are the weights' square roots.
            roots = problem.basis.design(np.ones((1, len(problem.centre))))[0, 1:]
            weights = ", ".join(f"{weight:.14g}" for weight in roots**2)
            yield "# Multiplied out, the polynomial kernel is monomials with these weights."
            yield f"PolynomialFeatures({degree}, include_bias=False),"
            yield f"FunctionTransformer(lambda monomials: monomials * np.sqrt([{weights}])),"
        case core.RBF(gamma=gamma) if problem.model.l1:
            yield f"FunctionTransformer(lambda x: rbf_kernel(x, centres, {gamma!r}) @ orthonormal),"
        case core.RBF(gamma=gamma):
            yield "# With every component kept, these features stand in exactly for the kernel."
            yield f'KernelPCA(kernel="rbf", gamma={gamma!r}),'
        case _:
            raise ValueError(f"There is no script for these features yet: {features.label}.")


ESTIMATORS = {"logistic": _logistic, "svm": _svm}
