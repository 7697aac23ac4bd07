"""Every optimiser against the exact optimum, and what a run says about itself."""

import math
import tracemalloc

import numpy as np
import pytest
from scipy.special import expit

import core
from core import Outcome
from core.outcomes import overshooting
from tests.core.scenes import clicked, drawn, overlap

X, Y = overlap()
PHI, SIGN = np.column_stack([np.ones(len(X)), X]), 2 * Y - 1
EVERY = [
    pytest.param(core.MODELS[model], optimiser, id=f"{model}-{key}")
    for model, menu in core.OPTIMISERS.items()
    for key, optimiser in menu.items()
]
ACCELERATED = {"logistic": core.NesterovAscent(), "svm": core.ShorDescent()}
WITH_RATE = [pair for pair in EVERY if hasattr(pair.values[1](), "rate")]


@pytest.mark.parametrize("features", core.FEATURES.values())
@pytest.mark.parametrize(("model", "optimiser"), EVERY)
def test_every_optimiser_approaches_the_optimum(model, optimiser, features):
    noisy = hasattr(optimiser(), "shuffle")
    for x, y in (overlap(), core.DATASETS["overlap1d"].make()):
        run = core.train(model(1.0, features()), x, y, optimiser(), standardise=True)
        assert run.gap(-1) <= (0.01 if noisy else 0.001)
        assert run.objectives[-1] == pytest.approx(run[-1].objective)
        assert not run.thetas[0].any()
        assert not run.cut_short


@pytest.mark.parametrize(
    "model",
    [core.Logistic(), core.Logistic(0.001), *map(core.SVM, [0.001, 1, 100, 10_000, math.inf])],
    ids=repr,
)
def test_nesterov_and_shor_converge_on_clicked_scenes(model):
    for seed in range(5000, 5060):
        run = core.train(model, *clicked(seed), ACCELERATED[model.key])
        assert run.best is None or run.outcome(-1) is Outcome.CONVERGED, seed


@pytest.mark.parametrize(
    ("model", "gap", "share"),
    [
        (core.Logistic(), 0.001, 0.97),
        (core.SVM(0.01), 0.001, 0.95),
        (core.SVM(1), 0.001, 0.95),
        (core.SVM(100), 0.01, 0.85),
    ],
    ids=repr,
)
def test_the_plain_defaults_converge_on_most_clicked_scenes(model, gap, share):
    runs = (core.train(model, *clicked(seed)) for seed in range(5000, 5120))
    assert np.mean([run.gap(-1) <= gap for run in runs if run.best]) >= share


@pytest.mark.parametrize("features", list(core.FEATURES.values())[1:])
def test_nesterov_and_shor_get_within_one_percent_with_curved_features(features):
    for seed in range(5000, 5010):
        for model in (core.SVM(1, features()), core.Logistic(0.1, features())):
            assert core.train(model, *drawn(seed), ACCELERATED[model.key]).gap(-1) <= 0.01, seed


@pytest.mark.parametrize("model", [core.Logistic(), core.SVM()], ids=repr)
def test_the_opening_scene_swings_gently_into_place(model):
    run = core.train(model, X, Y)
    angles = np.degrees(np.arctan2(run.thetas[1:, 2], run.thetas[1:, 1]))
    assert abs(angles[-1] - angles[0]) > 25
    assert np.abs(np.diff(angles)).max() < 12
    assert run.gap(15) > 0.1


@pytest.mark.parametrize(("model", "optimiser"), EVERY)
def test_no_optimiser_consults_the_exact_optimum(model, optimiser, monkeypatch):
    def unavailable(model, data):
        raise core.NoOptimum("budget", "work")

    informed = core.train(model(), X, Y, optimiser())
    monkeypatch.setattr(model, "solve", unavailable)
    blind = core.train(model(), X, Y, optimiser())
    assert np.array_equal(blind.thetas, informed.thetas)
    assert (blind.gap(-1), blind.outcome(-1)) == (None, Outcome.APPROACHING)


@pytest.mark.parametrize("fixed", [0.01, None])
@pytest.mark.parametrize(("model", "optimiser"), WITH_RATE)
def test_every_step_is_the_textbook_step_at_the_stated_rate(model, optimiser, fixed):
    run = core.train(model(2.0), X, Y, optimiser(rate=fixed, steps=150), start=[0.5, -1, 1])
    assert len(run) == 151
    assert run.thetas[0].tolist() == [0.5, -1, 1]
    move = np.zeros(3)
    for step, theta in enumerate(run.thetas[:-1].copy()):
        pulling, w = run.pulling(step), theta * [0, 1, 1]
        rate = run.rate(step)
        assert rate == fixed if fixed else rate > 0
        if model is core.SVM:
            share = 1 / len(X) if optimiser.key == "stochastic" else 1
            assert (SIGN[pulling] * (PHI[pulling] @ theta) < 1).all()
            theta -= rate * (share * w - 2 * SIGN[pulling] @ PHI[pulling])
        elif optimiser is core.CoordinateAscent:
            for j in range(3):
                theta[j] += rate * ((Y - expit(PHI @ theta)) @ PHI[:, j] - 2 * w[j])
        else:
            batch = pulling if len(pulling) else np.arange(len(X))
            gradient = (Y - expit(PHI @ theta))[batch] @ PHI[batch] - 2 * w * len(batch) / len(X)
            move = getattr(run.optimiser, "momentum", 0) * move + rate * gradient
            theta += move
        assert run.thetas[step + 1] == pytest.approx(theta, abs=1e-12)


@pytest.mark.parametrize(("model", "optimiser"), WITH_RATE)
def test_only_a_rate_that_is_too_large_is_called_overshooting(model, optimiser):
    for rate in (1e-5, 1e-3, 0.01):
        run = core.train(model(), X, Y, optimiser(rate=rate))
        assert Outcome.OVERSHOOTING not in map(run.outcome, range(len(run))), rate
    assert core.train(model(), X, Y, optimiser(rate=1.5)).outcome(-1) is Outcome.OVERSHOOTING


@pytest.mark.parametrize("model", [core.Logistic(1000), core.SVM()], ids=repr)
def test_divergence_ends_the_run_while_it_is_still_finite(model):
    optimiser = next(iter(core.OPTIMISERS[model.key].values()))(rate=10, steps=5000)
    run = core.train(model, X, Y, optimiser)
    assert (run.outcome(-1), run.outcome(-2)) == (Outcome.DIVERGED, Outcome.OVERSHOOTING)
    assert np.isfinite(run.objectives).all()


@pytest.mark.parametrize(("model", "optimiser"), EVERY)
def test_awkward_points_give_finite_runs_of_the_length_asked_for(model, optimiser):
    scenes = [
        ([[1, 1], [1, 1]], [0, 1], core.Linear()),
        ([[0, 5], [1, 5]], [0, 1], core.RBF()),
        ([[1, 1], [3, 3], [1, 3], [3, 1]], [0, 0, 1, 1], core.Polynomial(6)),
        (X * 1e6 + 1e9, Y, core.Polynomial(3)),
        (X * 1e-9, Y, core.Lift()),
    ]
    for x, y, features in scenes:
        run = core.train(model(features=features), x, y, optimiser(steps=250))
        assert len(run) == 251
        assert np.isfinite(run.objectives).all()
        assert "nan" not in str(run.working(-1))


@pytest.mark.parametrize("model", [core.Logistic(), core.SVM()], ids=repr)
def test_the_default_converges_from_a_far_start(model):
    for start in ([30, -20, 5], [-500, 0, 900]):
        assert core.train(model, X, Y, start=start).outcome(-1) is Outcome.CONVERGED


def test_the_shuffle_alone_decides_a_stochastic_run():
    first, again, other = (
        core.train(core.Logistic(), X, Y, core.StochasticAscent(steps=60, shuffle=shuffle))
        for shuffle in (1, 1, 2)
    )
    assert np.array_equal(first.thetas, again.thetas)
    assert not np.array_equal(first.thetas, other.thetas)
    assert sorted(first.pulling(step).item() for step in range(60)) == list(range(60))


def test_smo_moves_one_pair_at_a_time_and_always_gains():
    run = core.train(core.SVM(), X, Y, core.SMO())
    duals = []
    for step in range(len(run) - 1):
        alpha = run.alpha(step)
        assert set(np.flatnonzero(run.alpha(step + 1) != alpha)) == set(run.pair(step))
        assert run[step].w == pytest.approx(alpha * SIGN @ X)
        assert alpha @ SIGN == pytest.approx(0, abs=1e-12)
        assert ((alpha >= 0) & (alpha <= 1)).all()
        duals.append(alpha.sum() - run[step].w @ run[step].w / 2)
    assert (np.diff(duals) > 0).all()
    assert run.alpha(-1) == pytest.approx(run.best.alpha, abs=0.01)
    assert run.pair(-1) is None


def test_a_missing_optimum_does_not_hide_a_rate_that_is_too_large():
    model = core.SVM(math.inf)
    assert core.train(model, X, Y, core.HingeDescent(rate=1)).outcome(-1) is Outcome.OVERSHOOTING
    assert core.train(model, X, Y).outcome(-1) is Outcome.INSEPARABLE


@pytest.mark.parametrize(("model", "optimiser"), EVERY)
def test_an_automatic_rate_never_diverges_on_features_of_wildly_different_sizes(model, optimiser):
    x = X * [4, 1e4] + [40, 7e4]
    run = core.train(model(0.1, core.Polynomial(4)), x, Y, optimiser(steps=200))
    assert (len(run), run.diverged) == (201, False)


def test_a_run_is_a_sequence():
    run = core.train(core.Logistic(), X, Y, core.GradientAscent(steps=5))
    assert [fit.objective for fit in run] == pytest.approx(run.objectives)
    assert [fit.b for fit in run[-2:]] == [run[4].b, run[5].b]
    assert (run.pair(0), run.alpha(0), run.pulling(0).size) == (None, None, 0)
    with pytest.raises(IndexError):
        run.outcome(6)
    assert core.train(core.SVM(), X, Y, core.HingeDescent(steps=0)).working(0) == []


def test_the_step_limit_cuts_a_run_short_and_says_so(monkeypatch):
    monkeypatch.setattr(core.training, "MOST_STEPS_TIMES_CELLS", 1e4)
    run = core.train(core.Logistic(), X, Y, core.GradientAscent(rate=0.001, steps=5000))
    assert run.cut_short
    assert 1 < len(run) < 100


def test_progress_only_rises_and_can_cancel():
    x, y = overlap(20_000)
    seen = []
    with core.watching(seen.append):
        core.train(core.SVM(), x, y)
    assert len(seen) > 5
    assert [0, *seen, 1] == sorted([0, *seen, 1])

    def cancel(fraction):
        raise InterruptedError

    with core.watching(cancel), pytest.raises(InterruptedError):
        core.train(core.SVM(), x, y)


def test_the_largest_kernel_problem_fits_in_memory_and_admits_its_limits():
    x, y = overlap(core.MAX_KERNEL_POINTS)
    tracemalloc.start()
    run = core.train(core.SVM(1, core.RBF(100)), x, y, core.HingeDescent(steps=3))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 400e6
    assert (run.best, run.no_optimum.reason) == (None, "budget")


@pytest.mark.parametrize(("C", "seed"), [(1, 5), (1, 57), (100, 39), (100, 67)])
def test_shor_stops_neither_in_a_lull_nor_on_a_bounce(C, seed):
    assert (
        core.train(core.SVM(C, core.Polynomial(6)), *clicked(seed), core.ShorDescent()).gap(-1)
        <= 0.01
    )


@pytest.mark.parametrize(("tolerance", "last"), [(0, 3.0), (0.05, 2.0)])
def test_a_run_that_has_not_recovered_from_a_setback_is_overshooting(tolerance, last):
    cost = np.r_[10, 1.2, np.linspace(9, last, 100)]
    assert overshooting(cost, 1.0, tolerance, diverged=False)[-1]
    assert not overshooting(np.r_[cost, np.ones(100)], 1.0, tolerance, diverged=False)[-1]
