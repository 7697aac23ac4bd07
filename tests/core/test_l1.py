"""The L1 penalty: its exact optimum, its optimiser and its path."""

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from latex2mathml.converter import convert
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

import core
from core.explain import stationarity
from tests.core.oracles import grid_scenes, quickly
from tests.core.scenes import drawn, overlap
from tests.core.test_working import numbers

X, Y = core.DATASETS["moons"].make(n=80, noise=0.6, seed=3)
CUBIC = core.Polynomial(3)


@quickly
@given(
    grid_scenes | st.integers(0, 999).map(drawn),
    st.sampled_from([core.Linear(), core.Lift(), core.Polynomial(6), core.RBF()]),
    st.sampled_from([0.001, 0.3, 10]),
    st.sampled_from([0, 0.5]),
)
def test_the_optimum_meets_the_subgradient_conditions(scene, features, l1, l2):
    x, y = scene
    c = np.random.RandomState(0).uniform(0.2, 3, len(y))
    best = core.solve(core.Logistic(l2, features, l1=l1), x, y, weights=c)
    phi, w = best.data.phi, best.theta[1:]
    slope_b, *slopes = (c * (y - expit(phi @ best.theta))) @ phi - l2 * np.r_[0, w]
    wanted = np.where(w, l1 * np.sign(w), np.clip(slopes, -l1, l1))
    assert [slope_b, *slopes] == pytest.approx([0, *wanted], abs=1e-8 * np.abs(phi).max())


def test_the_lasso_matches_statsmodels_zero_for_zero():
    best = core.solve(core.Logistic(0, CUBIC, l1=1.5), X, Y, standardise=True)
    theirs = sm.Logit(Y, best.data.phi).fit_regularized(
        alpha=np.r_[0, np.full(9, 1.5)], acc=1e-12, disp=False
    )
    assert best.theta == pytest.approx(theirs.params, abs=1e-4)
    assert 0 < np.count_nonzero(best.theta == 0) == np.count_nonzero(theirs.params == 0)


def test_the_elastic_net_matches_scikit_learn():
    best = core.solve(core.Logistic(1, CUBIC, l1=3), X, Y, standardise=True)
    theirs = LogisticRegression(
        C=1 / 4, l1_ratio=3 / 4, solver="saga", tol=1e-10, max_iter=100_000, random_state=0
    ).fit(best.data.phi[:, 1:], Y)
    assert best.theta == pytest.approx([*theirs.intercept_, *theirs.coef_[0]], abs=1e-6)


def test_the_default_optimiser_reaches_the_optimum_and_its_zeros():
    counts = np.arange(80) % 3
    model = core.Logistic(0, CUBIC, l1=2)
    run = core.train(model, X, Y, weights=counts, standardise=True)
    copies = core.train(model, X.repeat(counts, 0), Y.repeat(counts), standardise=True)
    assert isinstance(run.optimiser, core.ProximalAscent)
    assert run.gap(-1) < 1e-5
    assert len(run) < 1000
    assert (np.diff(run.objectives) >= 0).all()
    assert ((run[-1].theta == 0) == (run.best.theta == 0)).all()
    assert run.thetas[:20] == pytest.approx(copies.thetas[:20])


def test_without_the_penalty_it_is_gradient_ascent():
    plain, proximal = (
        core.train(core.Logistic(0.1), *overlap(), optimiser).thetas
        for optimiser in (core.GradientAscent(), core.ProximalAscent())
    )
    assert proximal == pytest.approx(plain)


@pytest.mark.parametrize("kind", core.OPTIMISERS["logistic"].values())
def test_an_optimiser_handles_the_penalty_or_refuses_it(kind):
    if kind.handles_l1:
        assert core.train(core.Logistic(l1=1), X, Y, kind()).gap(-1) < 1e-3
    else:
        with pytest.raises(ValueError, match=r"cannot handle an L1 penalty.*ProximalAscent"):
            core.train(core.Logistic(l1=1), X, Y, kind())


def test_the_printed_numbers_give_the_next_theta():
    run = core.train(core.Logistic(l1=30), X, Y, start=[0, 0.01, 1])
    for step in range(8):
        _, _, (_, stepped), (_, shrunk) = run.working(step)
        start, (rate, *gradient), _ = map(numbers, stepped.split(r"\\"))
        ahead, amount = start + rate * np.array(gradient), numbers(shrunk)[2]
        w = np.sign(ahead[1:]) * np.maximum(np.abs(ahead[1:]) - amount, 0)
        assert [ahead[0], *w] == pytest.approx(run.thetas[step + 1], abs=1e-4)
    for caption, latex in run.working(0) + stationarity(run.problem, run.best):
        assert "\\" not in caption + convert(latex)


@pytest.mark.parametrize("standardise", [False, True])
def test_the_path_holds_each_penaltys_optimum_and_ends_where_the_last_weight_does(standardise):
    features = core.Polynomial(6)
    path = core.l1_path(core.pose(core.Logistic(0, features), X, Y, standardise))
    assert path.thetas.shape == (40, 28)
    assert not path.thetas[-1, 1:].any()
    for l1, theta in [*zip(*path, strict=True)][::13]:
        best = core.solve(core.Logistic(0, features, l1=l1), X, Y, standardise=standardise)
        assert theta == pytest.approx(best.theta, rel=1e-5, abs=1e-9)
    just_below = core.Logistic(0, features, l1=0.999 * path.l1[-1])
    assert not core.solve(just_below, X, Y, standardise=standardise).flat


def test_features_that_say_nothing_have_a_path_of_zeros():
    path = core.l1_path(core.pose(core.Logistic(), [[0.1, 0.1]] * 3, [0, 1, 1]))
    assert path.l1[-1] == 1
    assert not path.thetas[:, 1:].any()


def test_powers_of_calendar_years_call_for_standardising():
    model = core.Logistic(0, CUBIC, l1=0.1)
    with pytest.raises(core.NoOptimum, match="standardising may help"):
        core.solve(model, overlap()[0] + 2000, overlap()[1])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: core.Logistic(l1=-1), "l1 must"),
        (lambda: core.l1_path(core.pose(core.SVM(), X, Y)), "no L1"),
        (lambda: core.l1_path(core.pose(core.Logistic(), X, Y), [1, 0]), "above 0"),
    ],
)
def test_bad_arguments_are_refused_clearly(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_path_ignores_a_label_that_has_no_weight():
    x, y, weights = [0, 1, 2, 3, 9], [0, 1, 0, 1, 2], [1, 1, 1, 1, 0]
    path = core.l1_path(core.pose(core.Logistic(), x, y, weights=weights))
    without = core.l1_path(core.pose(core.Logistic(), x[:4], y[:4]))
    assert path.thetas == pytest.approx(without.thetas)
