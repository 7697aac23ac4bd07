"""Exact digits, and optima that are not unique."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import core
from tests.core.oracles import grid_scenes, quickly, verdict
from tests.core.scenes import overlap


def test_a_hard_margin_has_its_exact_digits():
    best = core.solve(core.SVM(math.inf), [[0, 0], [2, 4], [5, 4]], [0, 1, 1])
    assert best.theta == pytest.approx([-1, 0.2, 0.4], rel=1e-13)
    assert best.b_interval is None


def test_w_lies_along_collinear_points():
    along = [-2, 4, -2, -3, -2, 2, -2, -2, 4, 2, 0, -4, 2, 1, -4, -1, -1, -3, -4, 1]
    y = [1, 0, 1, 0, 1, 1, 0, 1, 0, 1, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0]
    best = core.solve(core.SVM(10_000), np.outer(along, [1, 0.5]), y)
    assert best.w == pytest.approx([-8 / 35, -4 / 35], rel=1e-10)
    assert not best.collinear  # the penalty makes w unique


def test_two_points_with_a_kernel_are_parted_by_their_bisector():
    best = core.solve(core.SVM(1, core.RBF()), [[-2, 0], [2, 0]], [0, 1])
    assert best.b == 0
    assert best.predict([[-0.01, 5], [0.01, 5], [-5, -5], [5, -5]]).tolist() == [0, 1, 0, 1]


def test_fourth_powers_of_salaries_are_solved():
    age = [50, 27, 44, 36, 46, 48, 30, 30, 50, 36, 44, 52, 34, 53, 54, 42, 30, 37, 34, 45]
    salary = [68839, 85055, 75797, 67270, 70735, 115654, 54735, 57780, 65468, 38038]
    salary += [83086, 68821, 104615, 68230, 70019, 102401, 71202, 111701, 70858, 48418]
    y = np.array([1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 0, 1, 0, 0])
    best = core.solve(core.Logistic(0.1, core.Polynomial(4)), np.column_stack([age, salary]), y)
    # From Newton's method in 120-digit arithmetic.
    assert best.objective == pytest.approx(-1.6079583539675666e-14, rel=1e-8, abs=0)
    assert best.theta[[0, 8, 14]] == pytest.approx(
        [-1.90062444e4, 4.95990851e-7, 1.02661223e-15], rel=1e-7, abs=0
    )


def check_interval(best, x, y):
    """The hinge loss is level across the interval, or at b alone, and rises beyond."""
    scores = best.decision(x) - best.b

    def hinge(b):
        return np.maximum(1 - (2 * y - 1) * (scores + b), 0).sum()

    low, high = best.b_interval or (best.b, best.b)
    assert best.b == pytest.approx((low + high) / 2, abs=1e-12)
    assert [hinge(low), hinge(high)] == pytest.approx([hinge(best.b)] * 2, abs=1e-7)
    assert min(hinge(low - 1e-5), hinge(high + 1e-5)) > hinge(best.b) + 0.9e-5


@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize("features", [core.Linear(), core.RBF()], ids=repr)
def test_a_small_c_leaves_an_interval_of_b(features, standardise):
    x, y = core.DATASETS["xor"].make()
    best = core.solve(core.SVM(0.01, features), x + 3, y, standardise=standardise)
    assert best.b_interval[1] - best.b_interval[0] > 1
    check_interval(best, x + 3, y)


@quickly
@given(
    grid_scenes,
    st.sampled_from([0.01, 1, 100]),
    st.sampled_from([core.Linear(), core.Polynomial(2), core.RBF(0.3)]),
)
def test_the_interval_of_b_is_all_that_is_optimal(scene, C, features):
    check_interval(core.solve(core.SVM(C, features), *scene), *scene)


@pytest.mark.parametrize("l2", [0, 1])
@pytest.mark.parametrize(("slope", "offset"), [(0, 5), (0.1, 0), (-3, 0.7)])
def test_only_unpenalised_collinear_columns_leave_w_open(slope, offset, l2):
    x, y = core.DATASETS["overlap1d"].make(noise=1)
    best = core.solve(core.Logistic(l2), np.column_stack([x, slope * x + offset]), y)
    assert best.collinear == (l2 == 0)
    assert best.w[1] == pytest.approx(slope * best.w[0])  # the shortest w
    assert not core.solve(core.Logistic(l2), *overlap()).collinear


def test_powers_that_only_rounding_makes_collinear_are_refused():
    x, y = core.DATASETS["overlap1d"].make(n=200, noise=1)
    model = core.Logistic(features=core.Polynomial(4))
    assert verdict(model, 1 + 1e-5 * x, y) == ("budget", "precision")
