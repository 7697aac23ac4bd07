"""What the tests of the exact solvers share."""

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from sklearn.metrics.pairwise import pairwise_kernels

import core

quickly = settings(max_examples=60, deadline=None, derandomize=True, database=None)
# A coarse grid makes repeated, collinear and tied points common.
grid_points = st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3)), min_size=1, max_size=7)
grid_scenes = st.tuples(grid_points, grid_points).map(
    lambda pair: (np.array(pair[0] + pair[1], float), np.repeat([0, 1], list(map(len, pair))))
)


def verdict(model, x, y):
    """(reason, detail) where there is no optimum."""
    try:
        core.solve(model, x, y)
    except core.NoOptimum as failure:
        return failure.reason, failure.detail
    return None


def reason(model, x, y):
    return (verdict(model, x, y) or [None])[0]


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
