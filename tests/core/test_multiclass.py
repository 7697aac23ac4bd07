"""Three to five classes, against scikit-learn, statsmodels and linear programming."""

import math
import pickle
from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from latex2mathml.converter import convert
from scipy.optimize import approx_fprime, linprog
from scipy.special import softmax
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

import core
from core.models import CLASS_WEIGHT, L1, LOGISTIC_MULTICLASS, SVM_MULTICLASS
from core.settings import arguments
from tests.core.oracles import grid_points, quickly, verdict
from tests.core.test_working import by_hand, numbers

X, Y = core.K_BLOBS.make(n=60, noise=0.5, seed=2)
XS, YS = np.linspace(-4, 4, 41), np.linspace(-3, 3, 31)
GRID = np.column_stack([axis.ravel() for axis in np.meshgrid(XS, YS)])
MODELS = [
    core.Logistic(1),
    core.Logistic(1, multiclass="ovr"),
    core.Logistic(l1=0.7),
    core.Logistic(0.2, l1=0.7, multiclass="ovr"),
    core.SVM(),
    core.SVM(multiclass="ovr"),
]
each_count = pytest.mark.parametrize("K", [3, 4, 5])


def blobs(K, n=90):
    return core.K_BLOBS.make(n=n, classes=K, noise=0.6, seed=K)


@each_count
def test_softmax_matches_statsmodels(K):
    x, y = blobs(K)
    best, theirs = core.solve(core.Logistic(), x, y), sm.MNLogit(y, sm.add_constant(x)).fit(disp=0)
    assert best.theta[1:] - best.theta[0] == pytest.approx(theirs.params.T)
    assert best.objective == pytest.approx(theirs.llf)
    assert best.decision(GRID).sum(axis=1) == pytest.approx(0, abs=1e-12)


@each_count
def test_softmax_matches_scikit_learn_with_balanced_weights(K):
    x, y = blobs(K)
    weights = np.random.RandomState(K).lognormal(size=len(y))
    theirs = LogisticRegression(C=2, class_weight="balanced", solver="newton-cg", tol=1e-10)
    theirs.fit(x, y, sample_weight=weights)
    best = core.solve(core.Logistic(0.5, class_weight="balanced"), x, y, weights=weights)
    assert best.w == pytest.approx(theirs.coef_, abs=1e-6)
    assert best.b == pytest.approx(theirs.intercept_, abs=1e-6)
    assert best.predict_proba(GRID) == pytest.approx(theirs.predict_proba(GRID), abs=1e-6)


@pytest.mark.parametrize("K", [3, 5])
def test_softmax_with_l1_matches_scikit_learn_zero_for_zero(K):
    best = core.solve(core.Logistic(0, core.Polynomial(2), l1=2), *blobs(K), standardise=True)
    theirs = LogisticRegression(
        C=0.5, l1_ratio=1, solver="saga", tol=1e-10, max_iter=100_000, random_state=0
    ).fit(best.data.phi[:, 1:], blobs(K)[1])
    assert best.theta == pytest.approx(np.c_[theirs.intercept_, theirs.coef_], abs=1e-6)
    assert ((best.theta[:, 1:] == 0) == (theirs.coef_ == 0)).all()


@each_count
def test_one_against_the_rest_matches_scikit_learn(K):
    x, y = blobs(K)
    theirs = OneVsRestClassifier(LogisticRegression(solver="newton-cg", tol=1e-10)).fit(x, y)
    best = core.solve(core.Logistic(1, multiclass="ovr"), x, y)
    assert best.predict_proba(GRID) == pytest.approx(theirs.predict_proba(GRID), abs=1e-6)
    theirs = OneVsRestClassifier(SVC(gamma=0.3, tol=1e-7)).fit(x, y)
    best = core.solve(core.SVM(1, core.RBF(0.3), multiclass="ovr"), x, y)
    assert best.decision(GRID) == pytest.approx(theirs.decision_function(GRID), abs=1e-4)


@each_count
@pytest.mark.parametrize("features", [core.Linear(), core.RBF(0.3)], ids=repr)
def test_one_against_one_votes_as_libsvm_does(features, K):
    x, y = blobs(K, n=77)
    y = np.array(list("ebdac"))[y]
    theirs = SVC(kernel=features.key, gamma=0.3, class_weight="balanced", tol=1e-7).fit(x, y)
    best = core.solve(core.SVM(1, features, class_weight="balanced"), x, y)
    assert best.predict(GRID).tolist() == theirs.predict(GRID).tolist()
    assert best.support.tolist() == sorted(theirs.support_)
    assert (best.decision(GRID) == theirs.decision_function(GRID).round()).all()
    duels = theirs.set_params(decision_function_shape="ovo").decision_function(GRID)
    assert [-fit.decision(GRID) for fit in best.parts] == pytest.approx(duels.T, abs=1e-3)


def test_votes_that_go_round_in_a_circle_tie_and_the_first_class_wins():
    problem = core.pose(core.SVM(), X, Y)
    fit = problem.fit([[1, 0, 0], [0, -1, 0], [1, 0, 0]])  # 1 beats 0, and 2 beats 1
    assert fit.decision([[1, 0], [-1, 0]]).tolist() == [[1, 1, 1], [0, 1, 2]]
    assert fit.tied([[1, 0], [-1, 0]]).tolist() == [True, False]
    assert fit.tied_grid([1, -1], [0]).tolist() == [[True, False]]
    assert fit.predict([[1, 0], [-1, 0]]).tolist() == [0, 2]


@pytest.mark.parametrize("features", core.FEATURES.values())
@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_every_method_trains_with_every_feature_map_and_takes_weights_as_copies(model, features):
    model = replace(model, features=features(), class_weight="balanced")
    counts = np.random.RandomState(0).randint(0, 3, len(Y))
    run = pickle.loads(pickle.dumps(core.train(model, X, Y, weights=counts, standardise=True)))
    copies = core.solve(model, X.repeat(counts, 0), Y.repeat(counts), standardise=True)
    assert run.best.objective == pytest.approx(copies.objective)
    assert run.best.decision(GRID) == pytest.approx(copies.decision(GRID), abs=1e-5)
    assert run.outcome(-1) is core.Outcome.CONVERGED
    assert [fit.objective for fit in run[::50]] == pytest.approx(run.objectives[::50])
    for fit in (run[3], run.best):
        assert pytest.approx(fit.decision(GRID)) == fit.decision_grid(XS, YS).reshape(3, -1).T
        assert (fit.predict_grid(XS, YS).ravel() == fit.predict(GRID)).all()
        assert fit.training_scores() == pytest.approx(fit.decision(X))


@pytest.mark.parametrize("model", MODELS, ids=repr)
@pytest.mark.parametrize("kind", core.optimisers.MENU)
def test_each_optimiser_arrives_and_shows_its_arithmetic_or_refuses(kind, model):
    if kind not in core.optimisers_for(model, 3):
        with pytest.raises(ValueError, match=r"trains|L1|softmax"):
            core.train(model, X, Y, kind())
        return
    run = core.train(model, X, Y, kind(), standardise=True)
    assert run.gap(-1) < (0.02 if kind.stochastic else 1e-3)
    for row in range(3):
        lines = run.working(1, row)
        assert all("\\" not in caption + convert(latex) for caption, latex in lines)
        if not kind.dual and not model.l1:
            assert by_hand(lines) == pytest.approx(run[2].theta[row], abs=1e-3)


def test_a_softmaxs_terms_are_each_points_residual_times_its_row():
    run = core.train(core.Logistic(2), X, Y)
    h, rows = softmax(run[5].decision(X), axis=1), np.c_[np.ones(len(X)), X]
    terms = run.terms(5, 2)
    assert terms.rows == pytest.approx(((Y == 2) - h[:, 2])[:, None] * rows)
    assert run[5].theta[2] + run.rate(5, 2) * terms.gradient == pytest.approx(run[6].theta[2])


def test_a_softmaxs_derivatives_are_its_slopes():
    objective = core.pose(core.Logistic(2), *blobs(4)).problems[0].objective
    theta = np.random.RandomState(0).normal(0, 0.3, 12)
    assert objective.gradient(theta) == pytest.approx(approx_fprime(theta, objective), abs=1e-3)
    slopes = approx_fprime(theta, objective.gradient)
    assert objective.hessian(theta) == pytest.approx(-slopes, abs=1e-3)


def test_a_softmaxs_pairs_are_the_odds_between_two_classes():
    problem = core.pose(core.Logistic(1, core.RBF(0.3)), X, Y)
    h = problem.optimum().predict_proba(GRID)
    for part, fit in zip(problem.parts, problem.optimum().parts, strict=True):
        odds = h[:, part.positive] / h[:, part.negative]
        assert fit.decision(GRID) == pytest.approx(np.log(odds), abs=1e-6)


def test_a_pair_has_its_own_run_on_the_shared_standardiser():
    run = core.train(core.SVM(), X, Y, standardise=True)
    seen = (X - X.mean(axis=0)) / X.std(axis=0)
    for row, (j, k) in enumerate([(0, 1), (0, 2), (1, 2)]):
        rows = np.flatnonzero(np.isin(Y, [j, k]))
        alone = core.train(core.SVM(), seen[rows], Y[rows])
        assert run.parts[row].thetas[:10] == pytest.approx(alone.thetas[:10])
        assert run.best.supports[row].tolist() == rows[alone.best.support].tolist()
        assert run.pulling(9, row).tolist() == rows[alone.pulling(9)].tolist()
        assert run.terms(9, row).points.tolist() == rows.tolist()
        assert run[-1].parts[row].theta == pytest.approx(run.parts[row][-1].theta)


@pytest.mark.parametrize("model", MODELS[::4], ids=repr)
def test_a_run_starts_from_a_row_for_each_score(model):
    start = np.arange(9.0).reshape(3, 3)
    assert core.train(model, X, Y, start=start)[0].theta == pytest.approx(start)
    with pytest.raises(ValueError, match="3 rows"):
        core.train(model, X, Y, start=start[0])


@pytest.mark.parametrize("model", MODELS[2:4], ids=repr)
def test_the_l1_path_has_a_row_for_each_class(model):
    path = core.l1_path(core.pose(model, X, Y))
    assert not path.thetas[-1, :, 1:].any()
    best = core.solve(replace(model, l1=path.l1[30]), X, Y)
    assert path.thetas[30] == pytest.approx(best.theta)


@pytest.mark.parametrize(
    ("model", "reason", "message"),
    [
        (core.Logistic(), "separable", "Class setosa is separable from the rest"),
        (core.Logistic(multiclass="ovr"), "separable", "setosa against the rest: The classes are"),
        (core.SVM(math.inf), "inseparable", "versicolor against virginica: These points are"),
    ],
)
def test_the_reason_for_no_optimum_names_the_classes(model, reason, message):
    iris = load_iris()
    x, y = iris.data[:, 2:], iris.target_names[iris.target]
    with pytest.raises(core.NoOptimum, match=message):
        core.solve(model, x, y)
    run = core.train(model, x, y, core.optimisers_for(model, 3)[0](steps=20))
    assert (run.best, run.gap(-1), run.outcome(-1).value) == (None, None, reason)
    assert message in str(run.no_optimum)


@quickly
@given(st.lists(grid_points, min_size=3, max_size=4))
def test_softmax_separation_agrees_with_linear_programming(groups):
    x, K = np.concatenate(groups), len(groups)
    y, unit = np.repeat(range(K), list(map(len, groups))), np.eye(K)
    leads = np.array(
        [
            np.kron(unit[j] - unit[k], [1, *p])
            for p, j in zip(x, y, strict=True)
            for k in {*range(K)} - {j}
        ]
    )
    m = len(leads)  # maximise Σ t, where 0 ≤ t ≤ 1 and t ≤ lead
    bounds = [(None, None)] * (3 * K) + [(0, 1)] * m
    gains = np.r_[np.zeros(3 * K), -np.ones(m)]
    clear = round(-linprog(gains, np.c_[-leads, np.eye(m)], np.zeros(m), bounds=bounds).fun)
    expected = ("separable", "complete" if clear == m else "quasi") if clear else None
    assert verdict(core.Logistic(), x, y) == expected


def test_a_label_with_no_weight_is_no_class_and_adds_nothing():
    x, y = blobs(4)
    start = [[-800, 0, 0]] * 3
    run = core.train(core.Logistic(), x, y, weights=y != 1, start=start)
    without = core.train(core.Logistic(), x[y != 1], y[y != 1], start=start)
    assert run.best.classes.tolist() == [0, 2, 3]
    assert run.objectives[:9] == pytest.approx(without.objectives[:9])


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_the_arithmetic_at_the_optimum_is_that_rows(model):
    problem = core.pose(model, X, Y)
    for row, theta in enumerate(problem.optimum().theta):
        _, formula = problem.stationarity(row)[0 if model.has_margin else -1]
        expected = theta[1:] if model.has_margin else theta
        assert numbers(formula.rpartition("=")[2]) == pytest.approx(expected, rel=1e-4)


def test_the_declared_settings_build_the_models():
    values = {"l1": 2, "class_weight": "balanced", "logistic_multiclass": "ovr"}
    built = core.Logistic(**arguments((L1, CLASS_WEIGHT, LOGISTIC_MULTICLASS), values))
    assert built == core.Logistic(l1=2, class_weight="balanced", multiclass="ovr")
    assert core.SVM(**arguments((SVM_MULTICLASS,), {"svm_multiclass": "ovr"})).multiclass == "ovr"


def test_two_classes_ignore_the_multiclass_method():
    x, y = X[Y < 2], Y[Y < 2]
    assert (core.solve(MODELS[0], x, y).theta == core.solve(MODELS[1], x, y).theta).all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: core.Logistic(multiclass="ovo"), "softmax, ovr"),
        (lambda: core.SVM(multiclass="softmax"), "ovo, ovr"),
        (lambda: core.SVM(class_weight="even"), "class_weight must"),
        (lambda: core.solve(core.SVM(), X, Y).predict_proba(X), "not probabilities"),
        (lambda: core.solve(core.SVM(1, core.RBF()), X, Y).w, "own features"),
    ],
)
def test_bad_arguments_are_refused_clearly(call, message):
    with pytest.raises(ValueError, match=message):
        call()
