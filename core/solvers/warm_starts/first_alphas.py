"""A warm start for the whole problem: the alphas by a quicker method that may not finish."""

from contextlib import suppress
from math import log, sqrt

import numpy as np

from ...arrays import Array
from ...failure import NoOptimum
from ...features import RBF
from ...preconditioning import centred
from ..banded import NEGLIGIBLE, along_widest_axis
from ..dual import Dual
from ..feature_svm import solve_by_features
from ..intercept import best_intercept
from ..interior_point import interior_point
from ..kkt import Iterate, polish
from ..svm_path import settle
from .approximate_kernel import ApproximateKernel
from .approximate_svm import approximate_alphas
from .damped_newton import damped_newton

SHORT_LINE = 150  # kernel widths; points on a line this short have few features
SPARE = 20  # points near the margin, which may turn out to be free with the true kernel
NARROW = 0.3  # a narrow kernel reaches at most this share of the points, along their widest axis
MAX_WHOLE = 3200  # points whose whole kernel matrix may be kept
MAX_STEPS = 40  # of the interior-point method


def first_alphas(dual: Dual) -> Array:
    """Alphas in [0, C] that are probably the best. All 0 where there is no quick guess."""
    if isinstance(dual.kernel, RBF):
        with suppress(NoOptimum, np.linalg.LinAlgError):
            if dual.x.shape[1] == 1 and np.ptp(dual.x) * dual.kernel.gamma**0.5 <= SHORT_LINE:
                return _from_features(dual)
            if len(dual.x) <= MAX_WHOLE and _is_narrow(dual.x, dual.kernel.gamma):
                return _from_whole_matrix(dual)
            if kernel := ApproximateKernel.of(dual.x, dual.kernel.gamma):
                return _from_approximate_kernel(dual, kernel)
    return np.zeros(len(dual.x))


def _is_narrow(x: Array, gamma: float) -> bool:
    along = np.sort(x[:, x.std(axis=0).argmax()])
    reach = sqrt(-log(NEGLIGIBLE) / gamma)
    neighbours = along.searchsorted(along + reach) - np.arange(len(x))
    return bool(neighbours.max() <= NARROW * len(x))


def _from_whole_matrix(dual: Dual) -> Array:
    """Under a narrow kernel most points are free, so start with all of them."""
    order = along_widest_axis(dual.x)
    x, heights = dual.x[order], np.zeros(len(order))
    settle(dual.kernel.gram(x, x), dual.sign[order], dual.C[order], heights, np.arange(len(x)))
    return np.abs(heights)[order.argsort()]


def _from_features(dual: Dual) -> Array:
    phi = dual.kernel.expand(dual.x)[1]
    return solve_by_features(centred(phi, dual.sign), dual.C, MAX_STEPS).alpha


def _from_approximate_kernel(dual: Dual, kernel: ApproximateKernel) -> Array:
    """Solve with the approximate kernel, then with the true one for the points near the margin."""
    sign, C = dual.sign, dual.C
    alpha = approximate_alphas(kernel, sign, C)
    margins = sign * kernel.scores(kernel.weights(alpha * sign))
    b, free = best_intercept(sign, margins, C), (alpha > 0) & (alpha < C)

    distance = np.where(free, 0.0, np.abs(margins + sign * b - 1))
    last = min(int(free.sum()) + SPARE, len(sign)) - 1
    near = distance.argpartition(last)[: last + 1]
    form = dual.subproblem(near, alpha, dual.margins(alpha, near))
    at = Iterate(np.array([b]), alpha[near])
    solved = polish(form, C[near], at, free[near]) or damped_newton(form, C[near], at)
    alpha[near] = (solved or interior_point(form, C[near], MAX_STEPS)).alpha
    return alpha
