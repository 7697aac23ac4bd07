"""The kernel SVM on many points: its rounds, warm starts and limits."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import make_circles, make_moons

import core
from core.solvers import kernel_svm
from core.solvers.banded import along_widest_axis, solve_bordered
from core.solvers.warm_starts.approximate_kernel import ApproximateKernel
from tests.core.oracles import assert_optimal, verdict
from tests.core.scenes import overlap


@pytest.mark.parametrize("key", ["overlap", "moons", "imbalanced", "overlap1d"])
@pytest.mark.parametrize(("C", "gamma"), [(0.01, 1), (10, 1), (10, 0.05), (1000, 3)])
def test_a_kernel_svm_on_many_points_closes_the_duality_gap(key, C, gamma):
    x, y = core.DATASETS[key].make(n=600, seed=3)
    assert_optimal(core.solve(core.SVM(C, core.RBF(gamma)), x, y), x, y, C, "rbf", gamma=gamma)


@pytest.mark.parametrize("make", [make_moons, make_circles])
def test_the_warm_start_leaves_no_rounds_to_do(make, monkeypatch):
    monkeypatch.setattr(kernel_svm, "MAX_ROUNDS_ABOVE", {0: 0})
    x, y = make(2000, noise=0.4, random_state=0)
    assert_optimal(core.solve(core.SVM(10, core.RBF()), x, y), x, y, 10, "rbf", gamma=1)


@pytest.mark.parametrize("guess", [0, 0.5, 1])
@pytest.mark.parametrize("key", ["overlap", "imbalanced"])
def test_a_bad_warm_start_changes_nothing(key, guess, monkeypatch):
    x, y = core.DATASETS[key].make(n=400)
    monkeypatch.setattr(kernel_svm, "first_alphas", lambda _: np.full(400, float(guess)))
    assert_optimal(core.solve(core.SVM(1, core.RBF()), x, y), x, y, 1, "rbf", gamma=1)


@pytest.mark.parametrize("gamma", [0.01, 1, 10_000])
@pytest.mark.parametrize("columns", [1, 2])
@pytest.mark.parametrize("stray", [0, -1e12])
def test_the_approximate_kernel_keeps_within_its_stated_error(gamma, columns, stray):
    x = overlap(500)[0][:, :columns] / max(1, gamma**0.5) + 1e6
    x[0] += stray
    approximate, gram = ApproximateKernel.of(x, gamma), np.exp(-gamma * cdist(x, x, "sqeuclidean"))
    for heights in (np.random.RandomState(0).rand(500), *np.eye(500)):
        error = approximate.scores(approximate.weights(heights)) - gram @ heights
        assert np.abs(error).max() < approximate.ERROR * heights.sum()


@pytest.mark.parametrize("n", [500, 700])
def test_a_kernel_too_narrow_for_the_approximate_one_closes_the_duality_gap(n):
    x, y = overlap(n)
    assert ApproximateKernel.of(x, 100) is None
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


def test_a_narrow_kernel_with_hundreds_of_free_points_needs_no_slow_rounds(monkeypatch):
    monkeypatch.setattr(kernel_svm, "MAX_ROUNDS_ABOVE", {0: 0})
    x, y = core.DATASETS["overlap"].make(n=2000, noise=0.6)
    assert_optimal(core.solve(core.SVM(10, core.RBF(10)), x, y), x, y, 10, "rbf", gamma=10)


@pytest.mark.parametrize("key", ["imbalanced", "blobs"])
def test_a_warm_start_that_nearly_finds_the_free_points_is_corrected(key):
    x, y = core.DATASETS[key].make(n=2000, seed=9000)
    assert_optimal(core.solve(core.SVM(10, core.RBF(1)), x, y), x, y, 10, "rbf", gamma=1)


def test_a_working_set_past_the_limit_is_a_limit_of_work(monkeypatch):
    model, (x, y) = core.SVM(10, core.RBF(100)), overlap(700)
    monkeypatch.setattr(kernel_svm, "first_alphas", lambda dual: 0 * dual.sign)
    monkeypatch.setattr(kernel_svm, "MAX_ROUNDS_ABOVE", {200: 0})
    assert verdict(model, x, y) == ("budget", "work")


def test_running_out_of_steps_is_a_limit_of_work(monkeypatch):
    monkeypatch.setattr(kernel_svm, "damped_newton", lambda *_: None)
    monkeypatch.setattr(kernel_svm, "LARGE", 0)
    monkeypatch.setattr(kernel_svm, "MAX_LARGE_STEPS", 2)
    assert verdict(core.SVM(1, core.RBF()), *overlap()) == ("budget", "work")


@pytest.mark.parametrize(
    ("model", "n"),
    [
        (core.SVM(10, core.RBF(10)), 2000),
        (core.SVM(10, core.RBF(100)), 700),
        (core.SVM(1, core.Polynomial(4)), 20_000),
        (core.Logistic(1, core.Polynomial(6)), 20_000),
    ],
    ids=repr,
)
def test_a_long_solve_can_be_cancelled(model, n):
    def cancel(fraction):
        assert 0 <= fraction <= 1
        raise InterruptedError

    with core.watching(cancel), pytest.raises(InterruptedError):
        core.solve(model, *overlap(n))


@pytest.mark.parametrize("gamma", [0.1, 30, 1000])
def test_a_narrow_kernels_system_is_solved_as_a_dense_one_is(gamma):
    random = np.random.RandomState(0)
    x, sign = random.uniform(-5, 5, (400, 2)), random.choice([-1.0, 1.0], 400)
    diagonal, target = random.uniform(0.01, 1, 400), random.normal(size=401)
    for points in (x, x[along_widest_axis(x)]):
        Q = core.RBF(gamma).gram(points, points) * sign * sign[:, None]
        whole = np.block([[Q + np.diag(diagonal), sign[:, None]], [sign, 0]])
        assert whole @ solve_bordered(Q, sign, diagonal, target) == pytest.approx(target, abs=1e-9)


@pytest.mark.parametrize("key", ["overlap", "spirals", "overlap1d"])
@pytest.mark.parametrize(("C", "gamma"), [(0.001, 1000), (10, 60), (100_000, 1000)])
@pytest.mark.parametrize("decimals", [1, 6])
def test_a_narrow_kernel_closes_the_duality_gap_where_points_coincide(key, C, gamma, decimals):
    x, y = core.DATASETS[key].make(n=500, seed=4)
    x = x.round(decimals)
    assert_optimal(core.solve(core.SVM(C, core.RBF(gamma)), x, y), x, y, C, "rbf", gamma=gamma)


def test_three_thousand_points_under_a_narrow_kernel_are_within_the_limits():
    x, y = overlap(3000)
    assert_optimal(core.solve(core.SVM(10, core.RBF(100)), x, y), x, y, 10, "rbf", gamma=100)
