"""Cross-validation, against scikit-learn on the same folds and against plain solves."""

import math
import pickle

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC

import core
from core.validation import with_settings

X, Y = core.DATASETS["imbalanced"].make(n=90, noise=0.5, seed=3)
FOLDS = np.random.RandomState(0).permutation(90) % 4


def searched(steps, grid, x=X, y=Y):
    search = GridSearchCV(
        make_pipeline(*steps), grid, cv=PredefinedSplit(FOLDS), return_train_score=True, refit=False
    )
    results = search.fit(x, y).cv_results_
    return results["mean_test_score"], results["mean_train_score"]


@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize("class_weight", [None, "balanced"])
def test_an_rbf_map_equals_scikit_learns(standardise, class_weight):
    # Balanced at a small C, a whole interval of b is optimal, and rounding decides LIBSVM's pick.
    C, gamma = [10, 2 if class_weight else 0.03, 1, 300], [0.05, 3, 0.5]
    model = core.SVM(features=core.RBF(), class_weight=class_weight)
    grid = core.cross_validate(model, X, Y, FOLDS, C=C, gamma=gamma, standardise=standardise)
    steps = [StandardScaler()] * standardise + [SVC(tol=1e-9, class_weight=class_weight)]
    held, trained = searched(steps, {"svc__C": C, "svc__gamma": gamma})
    assert grid.accuracy == pytest.approx(held.reshape(4, 3))
    assert grid.training_accuracy == pytest.approx(trained.reshape(4, 3))
    turned = core.cross_validate(model, X, Y, FOLDS, gamma=gamma, C=C, standardise=standardise)
    assert turned.accuracy == pytest.approx(grid.accuracy.T)


@pytest.mark.parametrize("classes", [2, 3])
def test_logistic_regression_equals_scikit_learns(classes):
    x, y = core.K_BLOBS.make(n=90, noise=0.9, classes=3) if classes == 3 else (X, Y)
    l2, degrees = [0.1, 100, 3], [1, 3]
    model = core.Logistic(features=core.Polynomial())
    grid = core.cross_validate(model, x, y, FOLDS, l2=l2, degree=degrees, standardise=True)
    fit = LogisticRegression(solver="newton-cholesky", tol=1e-10)
    steps = StandardScaler(), PolynomialFeatures(include_bias=False), fit
    values = {"logisticregression__C": [1 / it for it in l2], "polynomialfeatures__degree": degrees}
    assert grid.accuracy == pytest.approx(searched(steps, values, x, y)[0].reshape(3, 2))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    ("model", "key", "values"),
    [
        (core.SVM(features=core.RBF(0.3)), "C", [0.001, 0.1, 1, 30, 100_000]),
        (core.SVM(features=core.RBF(5), class_weight="balanced"), "C", [0.01, 10, math.inf]),
        (core.SVM(features=core.RBF()), "gamma", [0.0001, 10]),
        (core.SVM(), "C", [0.01, 10]),
        (core.Logistic(features=core.RBF()), "l2", [0.001, 1]),
        (core.Logistic(), "l1", [0.1, 5]),
    ],
)
def test_each_score_is_that_of_a_plain_solve_with_the_same_weights(model, key, values, seed):
    random = np.random.RandomState(seed)
    x, y = core.DATASETS[["overlap", "moons", "xor"][seed % 3]].make(n=50, noise=0.6, seed=seed)
    weights = random.choice([0, 0.7, 1, 4], 50) if seed % 2 else np.ones(50)
    grid = core.cross_validate(model, x, y, 3, weights=weights, seed=seed, **{key: values})
    for k, value in enumerate(values):
        for fold, held in enumerate(grid.held_out):
            best = core.solve(with_settings(model, {key: value}), x, y, weights=weights - held)
            expected = np.average(best.predict(x) == y, weights=held)
            assert grid.fold_accuracy[k, fold] == pytest.approx(expected)


def test_folds_are_seeded_and_stratified_and_divide_counted_cases():
    def held(seed, **more):
        return core.Grid(core.SVM(), X, Y, 4, seed=seed, **more).held_out

    assert (held(1) == held(1)).all()
    assert (held(1) != held(2)).any()
    for weights in (np.ones(90), np.arange(90) % 7):
        folds = held(1, weights=weights)
        assert (folds.sum(axis=0) == weights).all()
        for cases in (folds[:, Y == 0], folds[:, Y == 1], folds):
            assert np.ptp(cases.sum(axis=1)) <= 1


def test_a_cell_with_no_optimum_has_no_score_and_ties_go_to_the_least_flexible():
    x, y = [-4, -3, -2, 2, 3, 4], list("aaabbb")
    grid = core.cross_validate(core.Logistic(), x, y, 3, l2=[0, 0.1, 1])
    assert grid.accuracy == pytest.approx([np.nan, 1, 1], nan_ok=True)
    assert grid.no_optimum[0,].reason == "separable"
    assert pickle.loads(pickle.dumps(grid)).best == {"l2": 1}


def test_it_carries_on_after_being_cancelled():
    def cancel(_):
        raise KeyboardInterrupt

    arguments = core.SVM(features=core.RBF()), X, Y
    grid = core.Grid(*arguments, C=[0.1, 10])
    with pytest.raises(KeyboardInterrupt), core.watching(cancel):
        grid.finish()
    assert grid.progress < 1
    assert (grid.finish().accuracy == core.cross_validate(*arguments, C=[0.1, 10]).accuracy).all()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"folds": 3}, "3 folds need at least 3 points of each class, and class b has 2"),
        ({"folds": 1}, "at least 2"),
        ({"folds": [0, 1, 0, 2, 2]}, "all of class b"),
        ({"folds": [0, 1]}, "each of the 5 points"),
        ({"folds": 2, "gamma": [1]}, "no gamma to vary, only C"),
        ({"folds": 2, "C": 1}, "list"),
        ({"folds": 2, "C": [1, -1]}, "above 0"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        core.cross_validate(core.SVM(), range(5), list("aaabb"), **arguments)
