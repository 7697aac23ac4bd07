"""A short Python script that finds a scene's exact optimum with scikit-learn, and plots it."""

from collections.abc import Iterable, Iterator
from textwrap import indent
from typing import Any

import numpy as np

from ...aliases import Floats
from ...fitting.track import Track
from ...fitting.trained import Trained, run
from ...scene import Scene
from ...scene.points import Points
from .estimators import ESTIMATORS
from .script_results import plot, printed_weights

LINE_LENGTH = 96
SVC_STRAIN = 1e4  # alpha times the kernel: past this, SVC's single precision shows in the scores
SAGA_STRAIN = 1e3  # the squared length of a row of features: past this, saga's steps are tiny
FAINTEST_FEATURE = 1e-5
MODULES = {
    "KernelPCA": "decomposition",
    "LogisticRegression": "linear_model",
    "OneVsRestClassifier": "multiclass",
    "rbf_kernel": "metrics.pairwise",
    "make_pipeline": "pipeline",
    "FunctionTransformer": "preprocessing",
    "PolynomialFeatures": "preprocessing",
    "StandardScaler": "preprocessing",
    "SVC": "svm",
}
HEAD = '''"""A Boundary Lab scene's exact optimum. Needs: pip install scikit-learn matplotlib"""

import numpy as np'''


def python_script(scene: Scene) -> str:
    trained = run(scene)
    tracks = [track for track in trained.tracks if not track.ghost]
    if not any(track.best for track in tracks):
        reasons = " ".join(dict.fromkeys(str(track.training.no_optimum) for track in tracks))
        raise ValueError(f"There is no exact fit to reproduce. {reasons or trained.obstacle}")
    fits = ["\n".join(_fit(trained, track)) for track in tracks]
    imports = ["from scipy.special import comb"] * any("= (comb(" in fit for fit in fits)
    imports += ["from sklearn import set_config"] * _is_weighted(trained)
    imports += [
        f"from sklearn.{module} import {name}"
        for name, module in MODULES.items()
        if any(f"{name}(" in fit for fit in fits)
    ]
    head, data = "\n".join([HEAD, *imports]), "\n".join(_data(trained))
    return "\n\n".join([head, data, *fits, plot(trained, tracks)]) + "\n"


def _is_balanced(trained: Trained) -> bool:
    return trained.tracks[0].model.class_weight == "balanced"


def _is_weighted(trained: Trained) -> bool:
    return trained.scene.points.weights is not None or _is_balanced(trained)


def _data(trained: Trained) -> Iterator[str]:
    points, cases = trained.scene.points, trained.cases
    has_weights = points.weights is not None
    # repr keeps a name on its own line, and so inside the comment.
    axes = ", ".join(map(repr, points.axis_names)) + ", the weight" * has_weights
    classes = ", ".join(f"{k} for {name!r}" for k, name in enumerate(points.classes))
    yield f"# Each row is {axes}, then the class: {classes}."
    yield _array("train", points, cases.trained)
    yield f"X, y = train[:, :{points.dimensions}], train[:, -1].astype(int)"
    if cases.tested.any():
        yield _array("test", points, cases.tested)
    if not _is_weighted(trained):
        return
    yield f"weight = {'train[:, -2].copy()' if has_weights else 'np.ones(len(y))'}"
    if _is_balanced(trained):
        yield "# Balancing gives class k the weight n / (K n_k). The standardiser ignores it."
        yield "totals = np.bincount(y, weight)"
        yield f"balanced = weight * totals.sum() / ({len(trained.fitted)} * totals[y])"
    yield "set_config(enable_metadata_routing=True)  # so that each step can ask for its weights"


def _array(name: str, points: Points, weights: Floats) -> str:
    """The points that have some weight here."""
    columns = [*points.x.T, *[weights] * (points.weights is not None), points.y]
    return _matrix(name, zip(*(column[weights > 0].tolist() for column in columns), strict=True))


def _matrix(name: str, rows: Iterable[Iterable[float]]) -> str:
    lines = [""]
    for row in (f" {list(numbers)}," for numbers in rows):
        if len(lines[-1] + row) > LINE_LENGTH:
            lines.append("")
        lines[-1] += row
    return "\n".join([f"{name} = np.array([", *(f"   {line}" for line in lines), "])"])


def _fit(trained: Trained, track: Track) -> Iterator[str]:
    problem, model, name = track.problem, track.model, track.model.key
    if track.best is None:
        yield f"# {model.label} is left out.\n# {track.training.no_optimum}"
        return
    yield from _warnings(track)
    if model.l1 and model.features.universal:
        yield from _landmarks(problem)
    scheme = model.multiclass if trained.multiclass else None
    *steps, estimator = ESTIMATORS[name](problem, _is_weighted(trained))
    scaler, given = "StandardScaler()", ""
    if _is_weighted(trained):
        weights = "balanced" if _is_balanced(trained) else "weight"
        if model.l1:
            yield "# saga's step suits weights of at most 1, so C takes over their scale."
            yield f"largest = {weights}.max()"
            yield f"scaled = {weights} / largest"
            weights = "scaled"
        scaler += '.set_fit_request(sample_weight="weight")'
        estimator += f'\n.set_fit_request(sample_weight="{weights}")'
        asked = ["weight"] * track.plan.standardise + [weights]
        given = "".join(f", {each}={each}" for each in dict.fromkeys(asked))
    if scheme == "ovr":
        estimator = f"OneVsRestClassifier(\n{indent(estimator, '    ')}\n)"
    yield f"{name} = make_pipeline("
    steps = [f"{scaler},"] * track.plan.standardise + steps + [f"{estimator},"]
    yield indent("\n".join(steps), "    ")
    yield f").fit(X, y{given})"
    yield f'print("{model.label}")'
    if not model.features.kernel:
        yield from _weights(track, scheme)
        yield from printed_weights(trained, track)
    if model.has_margin and scheme != "ovr":
        yield f'print("  support vectors:", len({name}[-1].support_))'
    yield from _accuracies(trained, name)
    first = trained.scene.points.x[trained.cases.trained > 0][:1]
    yield from _comparison(track, first, scheme)


def _warnings(track: Track) -> Iterator[str]:
    whole: Any = track.problem
    for problem in whole.problems if whole.multiclass else [whole]:
        best = problem.optimum()
        size = 2.0 if problem.features.universal else (problem.phi**2).sum(axis=1).max()
        if best.alpha is not None and best.alpha.max() * size > SVC_STRAIN:
            yield "# This problem is badly scaled for SVC, which may miss the optimum. Compare the"
            yield "# scores below. To agree, standardise, or lower the degree or C."
            return
        if problem.model.l1 and not best.theta.reshape(-1, problem.phi.shape[1])[:, 1:].any():
            yield "# Where every w is 0, saga stops before b has settled. Compare the scores below."
            return
        if problem.model.l1 and size > SAGA_STRAIN:
            yield "# This problem is badly scaled for saga, which may stop short. Compare the"
            yield "# scores below; standardising or a lower degree brings them together."
            return


def _landmarks(problem: Any) -> Iterator[str]:
    """Without the last features, too faint to carry weight, on which Cholesky's method may fail."""
    basis, gamma = problem.basis, problem.features.gamma
    count = np.flatnonzero(basis.triangle.diagonal() > FAINTEST_FEATURE)[-1] + 1
    yield "# An L1 penalty depends on which features stand in for the kernel. Ours are its bumps"
    yield "# on these points, made orthonormal in this order."
    yield _matrix("centres", basis.centres[:count].tolist())
    yield f"orthonormal = np.linalg.inv(np.linalg.cholesky(rbf_kernel(centres, gamma={gamma!r}))).T"


def _weights(track: Track, scheme: str | None) -> Iterator[str]:
    name = track.model.key
    if scheme == "ovr":
        yield f"w = np.array([each.coef_[0] for each in {name}[-1].estimators_])  # a row a class"
        yield f"b = np.array([each.intercept_[0] for each in {name}[-1].estimators_])"
    elif scheme == "ovo":
        yield f"w, b = -{name}[-1].coef_, -{name}[-1].intercept_  # a row a pair"
    elif scheme == "softmax":
        yield f"w, b = {name}[-1].coef_, {name}[-1].intercept_  # a row a class"
    else:
        yield f"w, b = {name}[-1].coef_[0], {name}[-1].intercept_[0]"


def _accuracies(trained: Trained, name: str) -> Iterator[str]:
    points = trained.scene.points
    sets = {"training": "train"} | ({"test": "test"} if trained.cases.tested.any() else {})
    for title, rows in sets.items():
        weights = "" if points.weights is None else f", weights={rows}[:, -2]"
        yield f"right = {name}.predict({rows}[:, :{points.dimensions}]) == {rows}[:, -1]"
        yield f'print("  {title} accuracy:", np.average(right{weights}))'


def _comparison(track: Track, first: Floats, scheme: str | None) -> Iterator[str]:
    best: Any = track.best
    theirs, ours = f"{track.model.key}.decision_function(X)", best.decision(first)[0]
    if scheme == "ovo":
        yield "# A score for each pair. SVC's sign favours the earlier class, and ours the later."
        theirs, ours = f"-{theirs}", [part.decision(first)[0] for part in best.parts]
    if scheme == "softmax" and track.model.l1:
        yield "# A shift common to all scores changes no probability, and L1 may leave it open."
        theirs, ours = f"{theirs}\nscores -= scores.mean(axis=1, keepdims=True)", ours - ours.mean()
    yield f"scores = {theirs}"
    shown = ", ".join(f"{score:.6g}" for score in np.atleast_1d(ours))
    title = "scores" if scheme else "score"
    yield f'print("  {title} of the first point:", scores[0], "(Boundary Lab: {shown})")'
