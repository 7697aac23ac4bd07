"""Where there is no optimum, the reason is the true one."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.preprocessing import PolynomialFeatures

import core
from core.losses import sigmoid
from tests.core.oracles import assert_optimal, grid_scenes, quickly, reason, verdict
from tests.core.scenes import clicked, overlap

COMPLETE, QUASI = ("separable", "complete"), ("separable", "quasi")
INSEPARABLE, PRECISION = ("inseparable", ""), ("budget", "precision")


def check_existence(x, y, degree=1):
    rows = (2 * y - 1)[:, None] * PolynomialFeatures(degree).fit_transform(x)
    (n, width), features = rows.shape, core.Polynomial(degree)
    # A hard margin needs rows @ theta >= 1. A maximum needs positive weights that cancel the rows.
    hard = linprog(np.zeros(width), A_ub=-rows, b_ub=-np.ones(n), bounds=(None, None)).success
    finite = linprog(np.zeros(n), A_eq=rows.T, b_eq=np.zeros(width), bounds=(1, None)).success
    assert verdict(core.SVM(math.inf, features), x, y) == (None if hard else INSEPARABLE)
    expected = None if finite else COMPLETE if hard else QUASI
    assert verdict(core.Logistic(0, features), x, y) == expected
    if hard and degree == 1:
        assert_optimal(core.solve(core.SVM(math.inf), x, y), x, y, math.inf, "linear")


@quickly
@given(grid_scenes)
def test_an_optimum_exists_just_when_a_linear_programme_says_so(scene):
    check_existence(*scene)


def test_an_optimum_exists_just_when_it_should_on_clicked_scenes():
    for seed in range(60):
        check_existence(*clicked(seed))


@quickly
@given(grid_scenes, st.sampled_from([2, 3]))
def test_curved_boundaries_exist_just_when_a_linear_programme_says_so(scene, degree):
    check_existence(*scene, degree)


@quickly
@given(grid_scenes, st.floats(0, 6.3), st.sampled_from([1e-3, 0.1, 1e4]), st.floats(-100, 100))
def test_rounding_in_moved_points_does_not_change_the_reason(scene, angle, scale, shift):
    x, y = scene
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    turn = turn if np.linalg.matrix_rank(x - x[0]) == 2 else np.eye(2)
    for model in (core.Logistic(), core.SVM(math.inf)):
        assert verdict(model, (x @ turn + shift) * scale, y) == verdict(model, x, y)


@pytest.mark.parametrize(
    ("x", "y"), [([0, 1, 1, 2], [0, 0, 1, 1]), ([1, 2, 4, 4, 4, 4, 6, 7], [0, 0, 0, 1, 0, 1, 1, 1])]
)
def test_points_of_both_classes_on_the_boundary_are_quasi_separation(x, y):
    assert verdict(core.Logistic(), x, y) == QUASI
    assert verdict(core.SVM(math.inf), x, y) == INSEPARABLE


@pytest.mark.parametrize(
    ("gap", "hard_margin", "logistic"),
    [
        (1e-4, None, COMPLETE),
        (1e-7, PRECISION, COMPLETE),
        (1e-11, PRECISION, COMPLETE),
        (0, INSEPARABLE, QUASI),
        (-1e-11, INSEPARABLE, None),
        (-1e-4, INSEPARABLE, None),
    ],
)
def test_a_thin_gap_is_told_from_none(gap, hard_margin, logistic):
    level = np.array([[-2, 0], [2, 0], [0, -3], [1, -2], [0.3, gap], [0, 3], [-1, 2]])
    x, y = level @ [[0.8, 0.6], [-0.6, 0.8]], [0, 0, 0, 0, 1, 1, 1]
    assert verdict(core.SVM(math.inf), x, y) == hard_margin
    assert verdict(core.Logistic(), x, y) == logistic


def test_a_wide_kernel_has_a_hard_margin_that_is_beyond_precision():
    assert verdict(core.SVM(math.inf, core.RBF(0.01)), *overlap()) == PRECISION


@quickly
@given(grid_scenes, st.sampled_from([0.001, 1, 100]))
def test_only_coincident_points_stop_a_kernel(scene, gamma):
    x, y = scene
    zeros, ones = ({tuple(point) for point in x[y == label]} for label in (0, 1))
    hard = verdict(core.SVM(math.inf, core.RBF(gamma)), x, y)
    assert hard in ([INSEPARABLE] if zeros & ones else [None, PRECISION])
    logistic = verdict(core.Logistic(0, core.RBF(gamma)), x, y)
    if zeros != ones:
        assert logistic == (QUASI if zeros & ones else COMPLETE)
    else:
        assert logistic in (None, PRECISION)


def test_places_that_a_wide_kernel_cannot_tell_apart_are_refused():
    x, y = np.repeat(np.arange(12), 3), np.tile([0, 1, 1, 0, 1, 0], 6)
    assert verdict(core.Logistic(0, core.RBF(0.001)), x, y) == PRECISION


def test_a_kernel_separates_all_but_coincident_points():
    rbf, x = core.RBF(), [0, 0, 1, 1, 1]
    assert verdict(core.Logistic(0, rbf), *overlap()) == COMPLETE
    assert reason(core.SVM(math.inf, rbf), *overlap()) is None
    assert reason(core.SVM(math.inf, rbf), x, [0, 1, 0, 1, 1]) == "inseparable"
    best = core.solve(core.Logistic(0, rbf), x, [0, 1, 0, 1, 1])
    assert sigmoid(best.decision([0, 1])) == pytest.approx([1 / 2, 2 / 3])


@pytest.mark.parametrize("strays", [0, 1, 500])
def test_one_stray_among_many_points_ends_separation(strays):
    x, y = core.DATASETS["blobs"].make(n=4000)
    y[1 : 1 + strays] ^= 1
    check_existence(x, y)
    if strays:
        fit = core.solve(core.Logistic(), x, y)
        assert (y - sigmoid(fit.decision(x))) @ fit.data.phi == pytest.approx(0, abs=1e-8)
