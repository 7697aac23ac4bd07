"""Each derivative against finite differences of the function above it."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import approx_fprime

import core
from tests.core.scenes import clicked

quickly = settings(max_examples=40, deadline=None, derandomize=True, database=None)
MODELS = st.sampled_from([core.Logistic(), core.Logistic(3, core.Lift()), core.SVM(0.3)])


def posed(model, seed):
    problem = core.pose(model, *clicked(seed))
    return problem.objective, np.random.RandomState(seed).normal(0, 0.2, problem.phi.shape[1])


@quickly
@given(MODELS, st.integers(0, 999))
def test_the_gradient_is_the_objectives_slope(model, seed):
    objective, theta = posed(model, seed)
    slope = approx_fprime(theta, objective, 1e-8)
    assert objective.gradient(theta) == pytest.approx(slope, rel=1e-4, abs=1e-3)


@quickly
@given(st.integers(0, 999))
def test_the_hessian_is_the_gradients_slope(seed):
    objective, theta = posed(core.Logistic(2), seed)
    hessian = -approx_fprime(theta, objective.gradient, 1e-7)
    assert objective.solve_hessian(theta, hessian) == pytest.approx(np.eye(3), abs=1e-3)


@quickly
@given(MODELS, st.integers(0, 999))
def test_the_batches_of_a_pass_add_up_to_the_whole(model, seed):
    objective, theta = posed(model, seed)
    batches = np.array_split(np.arange(len(objective.sign)), 2)
    total = sum(objective.batch(batch).gradient(theta) for batch in batches)
    assert total == pytest.approx(objective.gradient(theta))
