"""The exact solvers against independent oracles, duality and symmetry."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog
from scipy.spatial.distance import cdist
from sklearn.datasets import make_circles, make_moons
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC
from statsmodels.discrete.discrete_model import Logit

import core
from core.exact import dual, logistic, primal
from core.exact.forms import FeatureForm
from core.exact.rough import RoughKernel
from core.exact.svm import minimise_hinge
from core.work import Budget
from tests.core.scenes import clicked, drawn, overlap

KERNELS = {
    core.Linear(): {"kernel": "linear"},
    core.PolynomialKernel(3, 0.1): {"kernel": "poly", "degree": 3, "gamma": 0.1, "coef0": 1},
    core.RBF(0.01): {"kernel": "rbf", "gamma": 0.01},
    core.RBF(1): {"kernel": "rbf", "gamma": 1},
    core.RBF(100): {"kernel": "rbf", "gamma": 100},
}
MODELS = [core.Logistic(0.5), core.SVM(0.05), core.SVM(30)]
quickly = settings(max_examples=60, deadline=None, derandomize=True, database=None)
# A coarse grid makes repeated, collinear and tied points common.
grid_points = st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3)), min_size=1, max_size=7)
grid_scenes = st.tuples(grid_points, grid_points).map(
    lambda pair: (np.array(pair[0] + pair[1], float), np.repeat([0, 1], list(map(len, pair))))
)


def reason(model, x, y):
    try:
        core.solve(model, x, y)
    except core.NoOptimum as failure:
        return failure.reason
    return None


def assert_optimal(best, x, y, C, kernel, **parameters):
    """Feasible alphas whose dual objective meets the primal one prove optimality."""
    s, alpha = 2 * y - 1, best.alpha
    gram = pairwise_kernels(x, metric=kernel, **parameters)
    squared, margins = (alpha * s) @ gram @ (alpha * s), s * best.decision(x)
    assert ((alpha >= 0) & (alpha <= C)).all()
    assert abs(alpha @ s) <= 1e-8 * alpha.sum()
    assert best.decision(x) == pytest.approx(gram @ (alpha * s) + best.b, abs=1e-5)
    assert best.objective == pytest.approx(alpha.sum() - squared / 2, rel=1e-6)
    assert (margins[alpha > 0] <= 1 + 1e-6).all()
    assert (margins[alpha < C] >= 1 - 1e-6).all()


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
    assert best.problem.objective(best.theta) == pytest.approx(best.objective, rel=1e-8)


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
    phi = best.problem.phi[:, 1:]
    oracle = LogisticRegression(C=1 / l2, solver="newton-cholesky", tol=1e-12).fit(phi, y)
    assert best.decision(x) == pytest.approx(oracle.decision_function(phi), abs=1e-6)


def check_existence(x, y):
    rows = (2 * y - 1)[:, None] * np.column_stack([np.ones(len(x)), x])
    # A hard margin needs rows @ theta >= 1. A maximum needs positive weights that cancel the rows.
    hard = linprog(np.zeros(3), A_ub=-rows, b_ub=-np.ones(len(x)), bounds=(None, None)).success
    finite = linprog(np.zeros(len(x)), A_eq=rows.T, b_eq=np.zeros(3), bounds=(1, None)).success
    assert reason(core.SVM(math.inf), x, y) == (None if hard else "inseparable")
    assert reason(core.Logistic(), x, y) == (None if finite else "separable")
    if hard:
        assert_optimal(core.solve(core.SVM(math.inf), x, y), x, y, math.inf, "linear")


@quickly
@given(grid_scenes)
def test_an_optimum_exists_just_when_a_linear_programme_says_so(scene):
    check_existence(*scene)


def test_an_optimum_exists_just_when_it_should_on_clicked_scenes():
    for seed in range(60):
        check_existence(*clicked(seed))


def test_partial_separation():
    assert reason(core.Logistic(), [0, 1, 1, 2], [0, 0, 1, 1]) == "separable"


def test_a_kernel_separates_all_but_coincident_points():
    rbf, x = core.RBF(), [0, 0, 1, 1, 1]
    assert reason(core.Logistic(0, rbf), *overlap()) == "separable"
    assert reason(core.SVM(math.inf, rbf), *overlap()) is None
    assert reason(core.SVM(math.inf, rbf), x, [0, 1, 0, 1, 1]) == "inseparable"
    best = core.solve(core.Logistic(0, rbf), x, [0, 1, 0, 1, 1])
    assert core.sigmoid(best.decision([0, 1])) == pytest.approx([1 / 2, 2 / 3])


def test_the_stated_c_has_the_hard_margins_optimum():
    x, y = core.DATASETS["blobs"].make()
    hard = core.solve(core.SVM(math.inf), x, y)
    assert core.solve(core.SVM(hard.problem.C), x, y).theta == pytest.approx(hard.theta)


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
        run = core.train(model, moved, y)
        assert run.outcome(-1) is core.Outcome.CONVERGED
        if np.ndim(scale) == 0 or model.maximises:
            expected = core.solve(model, x, y).decision(x)
            assert run.best.decision(moved) == pytest.approx(expected, abs=1e-5)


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
        assert best.problem.objective(best.theta) == pytest.approx(best.objective, rel=1e-6)


def test_the_interior_point_method_does_not_cycle():
    x, y = core.DATASETS["xor"].make(n=20, seed=208, noise=0.3)
    assert reason(core.SVM(100, core.PolynomialKernel(4, 10)), x, y) is None


def test_a_spent_budget_is_reported_rather_than_answered():
    form = FeatureForm(core.pose(core.SVM(), *overlap()).phi, np.ones(3))
    with pytest.raises(core.NoOptimum, match="budget"):
        minimise_hinge(form, 1.0, Budget(1))


@pytest.mark.parametrize("key", ["overlap", "moons", "imbalanced", "overlap1d"])
@pytest.mark.parametrize(("C", "gamma"), [(0.01, 1), (10, 1), (10, 0.05), (1000, 3)])
def test_a_kernel_svm_on_many_points_closes_the_duality_gap(key, C, gamma):
    x, y = core.DATASETS[key].make(n=600, seed=3)
    assert_optimal(core.solve(core.SVM(C, core.RBF(gamma)), x, y), x, y, C, "rbf", gamma=gamma)


@pytest.mark.parametrize("make", [make_moons, make_circles])
def test_the_scout_leaves_no_rounds_to_do(make, monkeypatch):
    monkeypatch.delattr(dual.Dual, "working_set")
    x, y = make(2000, noise=0.4, random_state=0)
    assert_optimal(core.solve(core.SVM(10, core.RBF()), x, y), x, y, 10, "rbf", gamma=1)


def test_a_bad_head_start_changes_nothing(monkeypatch):
    x, y = overlap(400)
    monkeypatch.setattr(dual, "scout", lambda *_: np.full(400, 0.5))
    assert_optimal(core.solve(core.SVM(1, core.RBF()), x, y), x, y, 1, "rbf", gamma=1)


@pytest.mark.parametrize("gamma", [0.01, 1, 10_000])
@pytest.mark.parametrize("columns", [1, 2])
@pytest.mark.parametrize("stray", [0, -1e12])
def test_the_rough_kernel_keeps_within_its_stated_error(gamma, columns, stray):
    x = overlap(500)[0][:, :columns] / max(1, gamma**0.5) + 1e6
    x[0] += stray
    rough, gram = RoughKernel.of(x, gamma), np.exp(-gamma * cdist(x, x, "sqeuclidean"))
    for heights in (np.random.RandomState(0).rand(500), *np.eye(500)):
        error = rough.scores(rough.weights(heights)) - gram @ heights
        assert np.abs(error).max() < rough.ERROR * heights.sum()


@pytest.mark.parametrize("n", [500, 700])
def test_a_kernel_too_narrow_for_the_rough_one_closes_the_duality_gap(n):
    x, y = overlap(n)
    assert RoughKernel.of(x, 100) is None
    assert_optimal(core.solve(core.SVM(10, core.RBF(100)), x, y), x, y, 10, "rbf", gamma=100)


@pytest.mark.parametrize("C", [0.001, 10, 10_000])
@pytest.mark.parametrize("make", [make_moons, make_circles])
def test_a_kernel_svm_on_noisy_points_of_unit_scale_closes_the_duality_gap(make, C):
    x, y = make(800, noise=0.3, random_state=0)
    assert_optimal(core.solve(core.SVM(C, core.RBF()), x, y), x, y, C, "rbf", gamma=1)


@pytest.mark.parametrize("places", [1, 2, 9])
def test_a_kernel_svm_on_many_copies_of_a_few_points_closes_the_duality_gap(places):
    random = np.random.RandomState(places)
    x, y = random.randn(places, 2)[random.randint(places, size=400)], random.randint(2, size=400)
    assert_optimal(core.solve(core.SVM(1, core.RBF()), x, y), x, y, 1, "rbf", gamma=1)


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
        ("overlap", 20_000, 9000, 3),  # long walks
        ("moons", 50_000, 2, 3),
        ("circles", 2000, 2, 1),  # ties between points that are not copies
        ("moons", 50_000, 9000, 1),
        ("overlap", 50_000, 2, 2),  # a sample that misleads
    ],
)
def test_many_points_do_not_defeat_the_short_cut(key, n, seed, degree, monkeypatch):
    def for_a_few_only(form, *rest):
        assert form.shape[0] < n / 4
        return minimise_hinge(form, *rest)

    monkeypatch.setattr(primal, "minimise_hinge", for_a_few_only)
    x, y = core.DATASETS[key].make(n=n, seed=seed)
    assert_closes_the_gap(core.solve(core.SVM(1, core.Polynomial(degree)), x, y), x, y, 1, degree)


@pytest.mark.parametrize("rare", [1, 30])
def test_a_sample_may_miss_a_rare_class(rare):
    x = overlap(primal.MANY)[0]
    y = np.isin(np.arange(len(x)), x[:, 0].argsort()[: 2 * rare : 2]) * 1
    assert_closes_the_gap(core.solve(core.SVM(1, core.Polynomial(2)), x, y), x, y, 1, 2)


def test_all_of_many_tied_points_share_the_alphas():
    x = overlap(primal.MANY)[0]
    y = np.isin(np.arange(len(x)), np.hypot(*x.T).argsort()[:400:20]) * 1  # hidden in the middle
    best = core.solve(core.SVM(), x, y)
    assert (best.flat, best.b, best.objective) == (True, -1, pytest.approx(2 * y.sum()))
    assert len(best.support) == len(x)


@pytest.mark.parametrize("short_cut", [True, False])
def test_rounding_in_a_long_sum_does_not_free_an_alpha(short_cut, monkeypatch):
    if not short_cut:
        monkeypatch.setattr(primal, "_short_cut", lambda *_: None)
    x, y = core.DATASETS["xor"].make(n=20_000, seed=2)
    assert_closes_the_gap(core.solve(core.SVM(0.001), x, y), x, y, 0.001, 1)


@pytest.mark.parametrize("degree", [1, 3])
def test_following_the_creases_gives_the_interior_point_methods_alphas(degree, monkeypatch):
    model = core.SVM(1, core.Polynomial(degree))
    scenes = [*map(drawn, range(10)), [np.concatenate([part] * 2) for part in overlap()]]
    quick = [core.solve(model, *scene) for scene in scenes]
    monkeypatch.setattr(primal, "follow_creases", lambda *_: None)
    for best, scene in zip(quick, scenes, strict=True):
        slow = core.solve(model, *scene)
        assert best.support.tolist() == slow.support.tolist()
        assert best.theta == pytest.approx(slow.theta, abs=1e-8)


@pytest.mark.parametrize("strays", [0, 1, 500])
def test_a_sample_that_is_separable_does_not_decide_for_all_the_points(strays):
    x, y = core.DATASETS["blobs"].make(n=logistic.MANY)
    y[1 : 1 + strays] ^= 1
    check_existence(x, y)
    if strays:
        fit = core.solve(core.Logistic(), x, y)
        assert (y - core.sigmoid(fit.decision(x))) @ fit.problem.phi == pytest.approx(0, abs=1e-8)


@pytest.mark.parametrize("C", [100, 10_000])
def test_the_best_weights_attain_the_best_objective_on_badly_scaled_points(C):
    model, answered = core.SVM(C, core.Polynomial(6)), 0
    for seed in range(30):
        x, y = clicked(seed)
        if not reason(model, 30 * x + 10, y):
            best, answered = core.solve(model, 30 * x + 10, y), answered + 1
            assert best.problem.objective(best.theta) == pytest.approx(best.objective, 1e-3, 0)
    assert answered >= 27


def test_a_narrow_kernel_with_hundreds_of_free_points_needs_no_slow_rounds(monkeypatch):
    monkeypatch.delattr(dual.Dual, "working_set")
    x, y = core.DATASETS["overlap"].make(n=2000, noise=0.6)
    assert_optimal(core.solve(core.SVM(10, core.RBF(10)), x, y), x, y, 10, "rbf", gamma=10)


@pytest.mark.parametrize("key", ["imbalanced", "blobs"])
def test_swapping_single_points_mends_a_near_miss(key, monkeypatch):
    monkeypatch.delattr(dual, "_solve_round")
    x, y = core.DATASETS[key].make(n=2000, seed=9000)
    assert_optimal(core.solve(core.SVM(10, core.RBF(1)), x, y), x, y, 10, "rbf", gamma=1)
