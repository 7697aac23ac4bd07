"""The exact solvers against independent oracles, duality and symmetry."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC
from statsmodels.discrete.discrete_model import Logit

import core
from tests.core.oracles import assert_optimal, grid_scenes, quickly, reason
from tests.core.scenes import clicked, drawn, overlap

KERNELS = {
    core.Linear(): {"kernel": "linear"},
    core.PolynomialKernel(3, 0.1): {"kernel": "poly", "degree": 3, "gamma": 0.1, "coef0": 1},
    core.RBF(0.01): {"kernel": "rbf", "gamma": 0.01},
    core.RBF(1): {"kernel": "rbf", "gamma": 1},
    core.RBF(100): {"kernel": "rbf", "gamma": 100},
}
MODELS = [core.Logistic(0.5), core.SVM(0.05), core.SVM(30)]


@pytest.mark.parametrize("C", [0.001, 1, 100, 10_000])
@pytest.mark.parametrize("features", KERNELS, ids=repr)
def test_svm_closes_the_duality_gap(features, C):
    for seed in range(6):
        for x, y in (clicked(seed), drawn(seed)):
            assert_optimal(core.solve(core.SVM(C, features), x, y), x, y, C, **KERNELS[features])


@quickly
@given(grid_scenes, st.sampled_from([0.001, 1, 10_000]), st.sampled_from(list(KERNELS)))
def test_svm_closes_the_duality_gap_on_degenerate_points(scene, C, features):
    assert_optimal(core.solve(core.SVM(C, features), *scene), *scene, C, **KERNELS[features])


@pytest.mark.parametrize("n", [80, 700])
@pytest.mark.parametrize("features", KERNELS, ids=repr)
def test_svm_agrees_with_libsvm(features, n):
    x, y = np.random.RandomState(0).normal(0, 1e-3, (n, 2)) + overlap(n)[0], overlap(n)[1]
    best = core.solve(core.SVM(1, features), x, y)
    oracle = SVC(C=1, tol=1e-9, **KERNELS[features]).fit(x, y)
    assert best.support.tolist() == sorted(oracle.support_)
    assert best.decision(x + 0.1) == pytest.approx(oracle.decision_function(x + 0.1), abs=1e-3)
    assert best.data.objective(best.theta) == pytest.approx(best.objective, rel=1e-8)


def test_logistic_agrees_with_statsmodels():
    for seed in range(5):
        x, y = core.DATASETS["overlap"].make(seed=seed, noise=0.6)
        for degree in (1, 2):
            oracle = Logit(y, PolynomialFeatures(degree).fit_transform(x)).fit(disp=False)
            best = core.solve(core.Logistic(features=core.Polynomial(degree)), x, y)
            assert best.theta == pytest.approx(oracle.params, rel=1e-7)
            assert best.objective == pytest.approx(oracle.llf, rel=1e-10)


@pytest.mark.parametrize("l2", [0.001, 1, 1000])
@pytest.mark.parametrize("features", [core.Linear(), core.Polynomial(3), core.RBF()], ids=repr)
def test_penalised_logistic_agrees_with_scikit_learn(features, l2):
    x, y = overlap()
    best = core.solve(core.Logistic(l2, features), x, y)
    phi = best.data.phi[:, 1:]
    oracle = LogisticRegression(C=1 / l2, solver="newton-cholesky", tol=1e-12).fit(phi, y)
    assert best.decision(x) == pytest.approx(oracle.decision_function(phi), abs=1e-6)


def test_the_stated_c_has_the_hard_margins_optimum():
    x, y = core.DATASETS["blobs"].make()
    hard = core.solve(core.SVM(math.inf), x, y)
    assert core.solve(core.SVM(hard.data.C), x, y).theta == pytest.approx(hard.theta)


@pytest.mark.parametrize("model", [core.Logistic(), *MODELS, core.SVM(1, core.RBF())], ids=repr)
@pytest.mark.parametrize(
    ("x", "y"), [([[2, 3]] * 3, [0, 1, 1]), ([[0.1, 0], [0.7, 0.3]] * 2, [0, 0, 1, 1])]
)
def test_w_is_exactly_zero_when_the_points_say_nothing(model, x, y):
    best = core.solve(model, x, y)
    assert best.flat
    assert not best.w.any()
    assert best.margin_width is None


def test_w_is_zero_when_one_class_hides_inside_the_other():
    best = core.solve(core.SVM(), [[-2, -1], [3, -1], [0, 4], [0.3, 0.2]], [0, 0, 0, 1])
    assert (best.flat, best.b, best.objective) == (True, -1, pytest.approx(2))


@quickly
@given(grid_scenes, st.sampled_from(MODELS), st.floats(0, 6.3), st.randoms())
def test_moving_reordering_and_relabelling_do_what_they_should(scene, model, angle, random):
    x, y = scene
    best = core.solve(model, x, y)
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    order = random.sample(range(len(y)), len(y))
    other = core.solve(model, x[order] @ turn + [40, -7], 1 - y[order])
    assert other.objective == pytest.approx(best.objective, rel=1e-7)
    assert other.w == pytest.approx(-best.w @ turn, abs=1e-6)
    assert other.decision(x @ turn + [40, -7]) == pytest.approx(-best.decision(x), abs=1e-6)


@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (1e9, 0), (1, 1e8), ([1e-6, 1e6], 0)])
def test_scale_and_distance_do_not_matter(scale, shift):
    for model, (x, y) in {
        core.Logistic(): overlap(),
        core.SVM(math.inf): core.DATASETS["blobs"].make(),
    }.items():
        moved = x * scale + shift
        best = core.solve(model, moved, y)
        assert best.data.objective(best.theta) == pytest.approx(best.objective, rel=1e-6)
        if np.ndim(scale) == 0 or model.maximises:
            expected = core.solve(model, x, y).decision(x)
            assert best.decision(moved) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("degree", range(1, 7))
def test_powers_far_from_the_origin_are_right_or_refused(degree):
    x, y = core.DATASETS["overlap1d"].make(n=200, noise=1)
    model, years = core.Logistic(features=core.Polynomial(degree)), 2000 + 3 * x
    expected = core.solve(model, x, y).objective
    assert core.solve(model, years, y, standardise=True).objective == pytest.approx(expected)
    if degree <= 3 or reason(model, years, y) != "budget":
        assert core.solve(model, years, y).objective == pytest.approx(expected)


@pytest.mark.parametrize("scale", [1e-4, 1e4])
@pytest.mark.parametrize("degree", [3, 6])
def test_the_penalty_stays_right_across_features_of_wildly_different_sizes(degree, scale):
    model = core.Logistic(1, core.Polynomial(degree))
    scenes = [(x * scale, y) for x, y in map(clicked, range(8))]
    answered = [core.solve(model, *scene) for scene in scenes if not reason(model, *scene)]
    assert len(answered) >= 7  # features of 1e28 may be refused, but never answered wrongly
    for best in answered:
        assert best.data.objective(best.theta) == pytest.approx(best.objective, rel=1e-6)


def test_the_interior_point_method_does_not_cycle():
    x, y = core.DATASETS["xor"].make(n=20, seed=208, noise=0.3)
    assert reason(core.SVM(100, core.PolynomialKernel(4, 10)), x, y) is None


def assert_closes_the_gap(best, x, y, C, degree):
    """As `assert_optimal`, for points too many for a Gram matrix."""
    s, phi = 2 * y - 1, PolynomialFeatures(degree, include_bias=False).fit_transform(x)
    alpha, margins = best.alpha, s * (phi @ best.w + best.b)
    cost = best.w @ best.w / 2 + C * np.maximum(1 - margins, 0).sum()
    assert ((alpha >= 0) & (alpha <= C)).all()
    assert abs(alpha @ s) <= 1e-10 * alpha.sum()
    assert alpha.sum() - np.sum((alpha * s @ phi) ** 2) / 2 == pytest.approx(cost, rel=1e-9)
    assert best.objective == pytest.approx(cost, rel=1e-9)


@pytest.mark.parametrize(
    ("key", "n", "seed", "degree"),
    [
        ("overlap", 20_000, 9000, 3),
        ("moons", 50_000, 2, 3),
        ("circles", 2000, 2, 1),  # ties between points that are not copies
        ("moons", 50_000, 9000, 1),
        ("overlap", 50_000, 2, 2),
    ],
)
def test_an_svm_on_many_points_closes_the_duality_gap(key, n, seed, degree):
    x, y = core.DATASETS[key].make(n=n, seed=seed)
    assert_closes_the_gap(core.solve(core.SVM(1, core.Polynomial(degree)), x, y), x, y, 1, degree)


@pytest.mark.parametrize("rare", [1, 30])
def test_a_rare_class_among_many_points(rare):
    x = overlap(10_000)[0]
    y = np.isin(np.arange(len(x)), x[:, 0].argsort()[: 2 * rare : 2]) * 1
    assert_closes_the_gap(core.solve(core.SVM(1, core.Polynomial(2)), x, y), x, y, 1, 2)


def test_all_of_many_tied_points_share_the_alphas():
    x = overlap(10_000)[0]
    y = np.isin(np.arange(len(x)), np.hypot(*x.T).argsort()[:400:20]) * 1  # hidden in the middle
    best = core.solve(core.SVM(), x, y)
    assert (best.flat, best.b, best.objective) == (True, -1, pytest.approx(2 * y.sum()))
    assert len(best.support) == len(x)


def test_rounding_in_a_long_sum_does_not_free_an_alpha():
    x, y = core.DATASETS["xor"].make(n=20_000, seed=2)
    assert_closes_the_gap(core.solve(core.SVM(0.001), x, y), x, y, 0.001, 1)


@pytest.mark.parametrize("degree", [1, 3])
def test_copies_of_a_point_share_its_alpha_evenly(degree):
    x, y = overlap()
    once = core.solve(core.SVM(2, core.Polynomial(degree)), x, y)
    twice = core.solve(core.SVM(1, core.Polynomial(degree)), np.tile(x, (2, 1)), np.tile(y, 2))
    assert twice.alpha == pytest.approx(np.tile(once.alpha / 2, 2), abs=1e-8)
    assert twice.theta == pytest.approx(once.theta, abs=1e-8)


@pytest.mark.parametrize("C", [100, 10_000])
def test_the_best_weights_attain_the_best_objective_on_badly_scaled_points(C):
    model, answered = core.SVM(C, core.Polynomial(6)), 0
    for seed in range(30):
        x, y = clicked(seed)
        if not reason(model, 30 * x + 10, y):
            best, answered = core.solve(model, 30 * x + 10, y), answered + 1
            assert best.data.objective(best.theta) == pytest.approx(best.objective, 1e-3, 0)
    assert answered >= 27
