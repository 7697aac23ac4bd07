"""A short Python script that finds a scene's exact optimum with scikit-learn."""

from collections.abc import Iterator

import numpy as np

import core

from ...aliases import Mask
from ...fitting.track import Track
from ...fitting.trained import run
from ...scene import Scene
from ...scene.points import Points

LINE_LENGTH = 96
SVC_STRAIN = 1e4  # alpha times the kernel: past this, SVC's single precision shows in the scores
MODULES = {
    "KernelPCA": "decomposition",
    "LogisticRegression": "linear_model",
    "make_pipeline": "pipeline",
    "FunctionTransformer": "preprocessing",
    "PolynomialFeatures": "preprocessing",
    "StandardScaler": "preprocessing",
    "SVC": "svm",
}
HEAD = '''"""The exact optimum of a Boundary Lab scene. Needs: pip install scikit-learn"""

import numpy as np'''


def python_script(scene: Scene) -> str:
    trained = run(scene)
    tracks = [track for track in trained.tracks if not track.ghost]
    if not any(track.best for track in tracks):
        reasons = " ".join(dict.fromkeys(str(track.training.no_optimum) for track in tracks))
        raise ValueError(f"There is no exact fit to reproduce. {reasons or trained.obstacle}")
    points, tested = scene.points, not trained.training.all()
    fits = ["\n".join(_fit(track, scene.method.standardise, tested)) for track in tracks]
    imports = [
        f"from sklearn.{module} import {name}"
        for name, module in MODULES.items()
        if any(f"{name}(" in fit for fit in fits)
    ]
    data = [_row_key(points), _array("train", points, trained.training)]
    data.append("X, y = train[:, :-1], train[:, -1]")
    if tested:
        data.append(_array("test", points, ~trained.training))
    return "\n\n".join(["\n".join([HEAD, *imports]), "\n".join(data), *fits]) + "\n"


def _row_key(points: Points) -> str:
    # repr keeps a name on its own line, and so inside the comment.
    zero, one = points.classes
    axes = ", ".join(map(repr, points.axis_names))
    return f"# Each row is {axes}, then the class: 0 for {zero!r}, 1 for {one!r}."


def _array(name: str, points: Points, rows: Mask) -> str:
    lines = [""]
    for x, label in zip(points.x[rows].tolist(), points.y[rows].tolist(), strict=True):
        row = f" {[*x, label]},"
        if len(lines[-1] + row) > LINE_LENGTH:
            lines.append("")
        lines[-1] += row
    return "\n".join([f"{name} = np.array([", *(f"   {line}" for line in lines), "])"])


def _fit(track: Track, standardise: bool, tested: bool) -> Iterator[str]:
    problem, name = track.problem, track.model.key
    if track.best is None:
        yield f"# {problem.model.label} is left out.\n# {track.training.no_optimum}"
        return
    steps = ["StandardScaler(),"] * standardise
    steps += ESTIMATORS[name](problem)
    alpha = track.best.alpha
    if alpha is not None and alpha.max() * _largest_kernel_value(problem) > SVC_STRAIN:
        yield "# This problem is badly scaled for SVC, which may miss the optimum. Compare the"
        yield "# scores below; standardising, a lower degree or a smaller C brings them together."
    yield f"{name} = make_pipeline("
    yield from (f"    {step}" for step in steps)
    yield ").fit(X, y)"
    yield f'print("{problem.model.label}")'
    if not problem.model.features.kernel:
        yield from _weights(track, standardise)
    if alpha is not None:
        yield f'print("  support vectors:", len({name}[-1].support_))'
    yield f'print("  training accuracy:", {name}.score(X, y))'
    if tested:
        yield f'print("  test accuracy:", {name}.score(test[:, :-1], test[:, -1]))'
    (score,) = track.best.decision(problem.points[:1] * problem.spread + problem.centre)
    ours = f'"(Boundary Lab: {score:.6g})"'
    yield f'print("  score of the first point:", {name}.decision_function(X)[0], {ours})'


def _largest_kernel_value(problem: core.Problem) -> float:
    return 2.0 if problem.features.universal else float((problem.phi**2).sum(axis=1).max())


def _weights(track: Track, standardise: bool) -> Iterator[str]:
    name = track.model.key
    yield f"w, b = {name}[-1].coef_[0], {name}[-1].intercept_[0]"
    if standardise and track.is_linear:
        yield f"w = w / {name}[0].scale_  # back to the data's own units"
        yield f"b = b - w @ {name}[0].mean_"
    units = ', "(for the standardised columns)"' if standardise and not track.is_linear else ""
    yield f'print("  w =", w, " b =", b{units})'


def _logistic(problem: core.Problem) -> Iterator[str]:
    yield from _features(problem)
    l2 = problem.model.penalty_weight
    yield "# C is 1 / l2, the inverse of the penalty." if l2 else "# No penalty."
    C = f"1 / {l2!r}" if l2 else "np.inf"
    yield f'LogisticRegression(C={C}, solver="newton-cholesky", tol=1e-10, max_iter=1000),'


def _svm(problem: core.Problem) -> Iterator[str]:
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
    # SVC can crawl for hours on badly scaled features. At the cap it stops, and says so.
    yield f"SVC(C={problem.C!r}, {kernel}, tol=1e-8, max_iter=50_000_000),"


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
        case core.RBF(gamma=gamma):
            yield "# With every component kept, these features stand in exactly for the kernel."
            yield f'KernelPCA(kernel="rbf", gamma={gamma!r}),'
        case _:
            raise ValueError(f"There is no script for these features yet: {features.label}.")


ESTIMATORS = {"logistic": _logistic, "svm": _svm}
