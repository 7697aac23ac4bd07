"""A weight of k is k copies of the point; and the weighted fits match other libraries'."""

import math

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

import core
from tests.core.oracles import grid_scenes, quickly
from tests.core.scenes import overlap

X, Y = overlap(40)
COUNTS = np.random.RandomState(0).randint(0, 5, 40)
PROBES = np.random.RandomState(1).uniform(-3, 3, (20, 2))
MODELS = st.builds(
    lambda kind, features, class_weight: kind[0](kind[1], features, class_weight=class_weight),
    st.sampled_from(
        [(core.Logistic, l2) for l2 in (0, 0.5)] + [(core.SVM, C) for C in (0.01, 3, math.inf)]
    ),
    st.sampled_from([core.Linear(), core.Polynomial(2), core.RBF(0.5)]),
    st.sampled_from([None, "balanced"]),
)


def copied(x, y, counts):
    return np.repeat(x, counts, axis=0), np.repeat(y, counts)


def answer(model, x, y, **options):
    try:
        best = core.solve(model, x, y, **options)
    except core.NoOptimum as failure:
        return str(failure)
    return [best.objective, *best.decision(PROBES), *(best.b_interval or ())]


@pytest.mark.parametrize("standardise", [False, True])
@quickly
@given(MODELS, grid_scenes, st.integers(0, 999))
def test_a_weight_is_that_many_copies(standardise, model, scene, seed):
    counts = np.random.RandomState(seed).randint(0, 4, len(scene[1]))
    counts[-1] += 1
    expected = answer(model, *copied(*scene, counts), standardise=standardise)
    found = answer(model, *scene, weights=counts, standardise=standardise)
    assert found == (expected if isinstance(expected, str) else pytest.approx(expected, 1e-5, 1e-5))


@pytest.mark.parametrize("features", [core.Linear(), core.Polynomial(2)], ids=repr)
@pytest.mark.parametrize("kind", core.optimisers.MENU)
def test_every_optimiser_treats_a_weight_as_copies(kind, features):
    model = kind.model(1.0, features, class_weight="balanced")
    run = core.train(model, X, Y, kind(), weights=COUNTS, standardise=True)
    copies = core.train(model, *copied(X, Y, COUNTS), kind(), standardise=True)
    assert run.best.theta == pytest.approx(copies.best.theta, abs=1e-7)
    assert run.gap(-1) < (0.02 if kind.stochastic else 1e-3)
    if not kind.stochastic and not kind.dual:  # those two pick out single points
        assert run.thetas[:4] == pytest.approx(copies.thetas[:4], abs=1e-7)
    mention = "its weight" if kind.dual else "bar{c}" if kind.stochastic else "c_i"
    assert mention in str(run.working(0))


@pytest.mark.parametrize("n", [80, 700])
@pytest.mark.parametrize("features", [core.Linear(), core.RBF(0.5)], ids=repr)
def test_the_svm_matches_libsvm(features, n):
    x, y = core.DATASETS["imbalanced"].make(n=n, noise=0.7, seed=5)
    weights = np.random.RandomState(n).lognormal(size=n)
    c = weights * (weights.sum() / (2 * np.bincount(y, weights)))[y]
    theirs = SVC(C=0.5, kernel=features.key, gamma=0.5, tol=1e-7).fit(x, y, sample_weight=c)
    best = core.solve(core.SVM(0.5, features, class_weight="balanced"), x, y, weights=weights)
    assert best.decision(PROBES) == pytest.approx(theirs.decision_function(PROBES), abs=1e-3)
    assert (best.alpha <= 0.5 * c * (1 + 1e-12)).all()


def test_logistic_regression_matches_statsmodels_and_scikit_learn():
    glm = sm.GLM(Y, sm.add_constant(X), sm.families.Binomial(), freq_weights=COUNTS).fit()
    best = core.solve(core.Logistic(), X, Y, weights=COUNTS)
    assert [*best.theta, best.objective] == pytest.approx([*glm.params, glm.llf])
    x, y = core.DATASETS["imbalanced"].make(n=90)
    theirs = LogisticRegression(class_weight="balanced", solver="newton-cg", tol=1e-12).fit(x, y)
    assert core.solve(core.Logistic(1, class_weight="balanced"), x, y).w == pytest.approx(
        theirs.coef_[0]
    )


def test_a_point_of_weight_0_keeps_its_index_and_nothing_else():
    x, y, weights = [0, 9, 1, 3, 5], ["a", "a", "a", "c", "b"], [1, 0, 2, 0, 1]
    best = core.solve(core.SVM(math.inf), x, y, weights=weights)
    assert best.classes.tolist() == ["a", "b"]
    assert best.support.tolist() == [2, 4]
    assert best.decision([3]) == pytest.approx(0)


def test_a_faint_separable_point_still_leaves_no_maximum():
    with pytest.raises(core.NoOptimum, match="quasi"):
        core.solve(core.Logistic(), [0, 0, 1], [0, 1, 1], weights=[1e9, 1e9, 1])


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1, -2], "0 or more, not -2"),
        ([1, math.nan], "finite"),
        ([1, "heavy"], "numbers"),
        ([1], "each of the 2 points"),
        ([0, 0], "all 0"),
        ([1, 1e200], "1e-12 to"),
    ],
)
def test_a_bad_weight_is_refused_clearly(weights, message):
    with pytest.raises(ValueError, match=f"weights.*{message}"):
        core.solve(core.SVM(), [0, 1], [0, 1], weights=weights)
