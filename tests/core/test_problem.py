"""Features, scores, units and arguments."""

import dataclasses
import math

import numpy as np
import pytest
from scipy.special import expit, log_expit
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel
from sklearn.preprocessing import PolynomialFeatures

import core
from core.settings import arguments
from tests.core.scenes import overlap

X, Y = overlap()


def posed(features, x=X, y=Y, standardise=False):
    return core.pose(core.SVM(2, features), x, y, standardise)


@pytest.mark.parametrize("columns", [1, 2])
@pytest.mark.parametrize("degree", [1, 2, 6])
def test_monomials_come_in_scikit_learns_order(degree, columns):
    x = X[:, :columns]
    expected = PolynomialFeatures(degree).fit_transform(x)
    assert posed(core.Polynomial(degree), x).phi == pytest.approx(expected)


def test_names():
    assert posed(core.Polynomial(2)).names == ("x₁", "x₂", "x₁²", "x₁x₂", "x₂²")
    assert posed(core.Polynomial(2), X[:, 0]).names == ("x", "x²")
    assert posed(core.Lift()).names == ("x₁", "x₂", "x₁² + x₂²")
    assert posed(core.RBF()).names[9] == "φ₁₀"


@pytest.mark.parametrize("coef0", [0, 1, 2.5])
def test_the_polynomial_kernels_features_reproduce_it(coef0):
    phi = posed(core.PolynomialKernel(4, 0.3, coef0)).phi[:, 1:]
    expected = polynomial_kernel(X, degree=4, gamma=0.3, coef0=coef0)
    assert phi @ phi.T + coef0**4 == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("n", [60, 600])
@pytest.mark.parametrize("gamma", [0.01, 1, 100])
def test_the_rbf_features_reproduce_it(gamma, n):
    x, y = overlap(n)
    problem = posed(core.RBF(gamma), x, y)
    phi = problem.phi[:, 1:]
    assert np.abs(phi @ phi.T - rbf_kernel(x, gamma=gamma)).max() < 1e-11
    assert np.abs(problem.design(x) - problem.phi).max() < 1e-7


@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize("features", core.FEATURES.values())
def test_every_route_to_a_score_agrees(features, standardise):
    problem = posed(features(), standardise=standardise)
    theta = problem.optimum().theta
    xs, ys = np.linspace(-5, 5, 7), np.linspace(-4, 3, 5)
    grid = np.array([[across, up] for up in ys for across in xs])
    scores = problem.scores(grid, theta)
    assert problem.grid_scores(xs, ys, theta) == pytest.approx(scores.reshape(5, 7))
    assert problem.design(grid) @ theta == pytest.approx(scores)
    assert problem.optimum().decision(grid) == pytest.approx(scores, abs=1e-6)
    assert problem.scores(np.empty((0, 2)), theta).shape == (0,)
    assert len(problem.names) == len(theta) - 1


@pytest.mark.parametrize("degree", [1, 4])
def test_weights_come_back_in_the_datas_own_units(degree):
    x = X * [3, 0.5] + [2, -1]
    best = posed(core.Polynomial(degree), x, standardise=True).optimum()
    raw = PolynomialFeatures(degree, include_bias=False).fit_transform(x)
    assert raw @ best.w + best.b == pytest.approx(best.decision(x))


def test_the_standardised_lift_keeps_its_scaled_bowl():
    x = X * [3, 0.5] + [2, -1]
    best = posed(core.Lift(), x, standardise=True).optimum()
    raw = np.column_stack([x, ((x / best.data.spread) ** 2).sum(axis=1)])
    assert raw @ best.w + best.b == pytest.approx(best.decision(x))


def test_a_constant_column_is_left_unscaled():
    problem = posed(core.Linear(), np.column_stack([X[:, 0], np.full(60, 0.1)]), standardise=True)
    assert problem.spread == pytest.approx([X[:, 0].std(), 1])
    assert not problem.phi[:, 2].any()


def test_objectives_are_the_textbook_sums():
    thetas = np.random.RandomState(0).normal(size=(2000, 3))
    margins = (thetas[:, :1] + thetas[:, 1:] @ X.T) * (2 * Y - 1)
    penalty = (thetas[:, 1:] ** 2).sum(axis=1) / 2
    likelihood = log_expit(margins).sum(axis=1) - 3 * penalty
    hinge = penalty + 2 * np.maximum(0, 1 - margins).sum(axis=1)
    assert core.pose(core.Logistic(3), X, Y).objective(thetas) == pytest.approx(likelihood)
    assert core.pose(core.SVM(2), X, Y).objective(thetas) == pytest.approx(hinge)


def test_losses_keep_their_accuracy_at_the_extremes():
    values = np.array([-1e300, -800, -40, 0, 40, 800, 1e300])
    assert core.sigmoid(values) == pytest.approx(expit(values), rel=1e-12, abs=1e-300)
    assert core.Logistic().loss.value(values) == pytest.approx(-log_expit(values), rel=1e-12, abs=0)


def test_every_class_is_built_from_its_declared_settings():
    optimisers = [cls for menu in core.OPTIMISERS.values() for cls in menu.values()]
    shared = {}
    for cls in [*core.MODELS.values(), *core.FEATURES.values(), *optimisers]:
        built = cls(**arguments(cls.settings, {s.key: s.default for s in cls.settings}))
        assert {built} == {cls()}
        assert cls.label
        with pytest.raises(dataclasses.FrozenInstanceError):
            built.key = "other"
        for setting in cls.settings:
            assert shared.setdefault(setting.key, setting) is setting


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: core.SVM(0), "C must"),
        (lambda: core.SVM(math.nan), "C must"),
        (lambda: core.Logistic(-1), "l2 must"),
        (lambda: core.Logistic(features="rbf"), "features must"),
        (lambda: core.Polynomial(7), "degree must"),
        (lambda: core.RBF("1"), "gamma must"),
        (lambda: core.GradientAscent(rate=0), "rate must"),
        (lambda: core.HingeDescent(steps=2.5), "steps must"),
        (lambda: core.MomentumAscent(momentum=1), "momentum must"),
        (lambda: core.MiniBatchAscent(batch=0), "batch must"),
        (lambda: core.solve("svm", X, Y), "model must"),
        (lambda: core.solve(core.SVM(), X, np.arange(60) % 6), "limit is 5 classes; y holds 6"),
        (lambda: core.solve(core.SVM(), X, np.where(Y, np.nan, 0)), "missing label"),
        (lambda: core.solve(core.SVM(), X[:3], ["a", None, "b"]), "missing label"),
        (lambda: core.solve(core.SVM(), X, Y).predict_proba(X), "not probabilities"),
        (lambda: core.solve(core.SVM(), X, Y[1:]), "one label for each"),
        (lambda: core.solve(core.SVM(), np.ones((60, 3)), Y), "shape"),
        (lambda: core.solve(core.SVM(), X * math.nan, Y), "finite"),
        (lambda: core.solve(core.SVM(1, core.Polynomial(6)), X * 1e55, Y), "too large"),
        (lambda: core.solve(core.Logistic(), X * 1e-160, Y), "too close together"),
        (lambda: core.solve(core.SVM(), X, Y).decision([1, 2]), "shape"),
        (lambda: core.train(core.SVM(), X, Y, start=[0, 0]), "3 numbers"),
        (lambda: core.train(core.SVM(), X, Y, core.Newton()), "Newton trains Logistic, not SVM"),
        (lambda: core.train(core.SVM(), np.zeros(50_001), np.zeros(50_001)), "50,000"),
        (lambda: core.solve(core.SVM(1, core.RBF()), np.zeros(5001), np.zeros(5001)), "5,000"),
    ],
)
def test_bad_arguments_are_refused_clearly(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("function", [core.solve, core.train])
@pytest.mark.parametrize("n", [0, 1, 3])
def test_both_classes_are_needed(function, n):
    with pytest.raises(core.NoOptimum, match="both classes"):
        function(core.SVM(math.inf), X[:n], np.ones(n))
