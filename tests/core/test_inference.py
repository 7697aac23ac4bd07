"""The table of coefficients, against statsmodels."""

import pickle

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

import core


def sample(seed, dimensions=2, classes=2, n=150):
    random = np.random.default_rng(seed)
    x = random.normal(size=(n, dimensions))
    scores = x @ random.normal(size=(dimensions, classes)) + random.gumbel(size=(n, classes))
    return x * random.uniform(0.5, 20, dimensions) + 10, scores.argmax(axis=1)


def assert_same_table(table, theirs):
    assert_allclose(table.estimate, theirs.params.T, rtol=1e-6)
    assert_allclose(table.se, theirs.bse.T, rtol=1e-6)
    assert_allclose(table.z, theirs.tvalues.T, rtol=1e-6)
    assert_allclose(table.p, theirs.pvalues.T, rtol=1e-5)
    assert_allclose(table.odds_ratio, np.exp(theirs.params.T), rtol=1e-5)
    assert_allclose(table.odds_interval, np.exp(theirs.conf_int()), rtol=1e-5)
    assert_allclose([table.deviance, table.aic], [-2 * theirs.llf, theirs.aic])
    assert table.null_deviance == pytest.approx(-2 * theirs.llnull)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize("degree", [1, 3])
def test_it_is_statsmodels_table_on_the_copies_in_the_datas_own_units(seed, standardise, degree):
    x, y = sample(seed, 1 + seed % 2)
    counts = np.random.default_rng(seed).integers(4, size=len(y))
    model = core.Logistic(features=core.Polynomial(degree))
    table = core.coefficients(core.solve(model, x, y, weights=counts, standardise=standardise))
    design = core.pose(model, x, y).phi
    theirs = sm.Logit(y.repeat(counts), design.repeat(counts, axis=0)).fit(disp=0, tol=1e-12)
    assert_same_table(table, theirs)
    predicted = theirs.get_prediction(design, which="linear")
    assert_allclose(table.log_odds(x), [predicted.predicted, predicted.se], rtol=1e-5)


@pytest.mark.parametrize(("classes", "baseline"), [(3, None), (4, 2), (5, 4)])
def test_a_softmax_is_mnlogit_against_its_baseline(classes, baseline):
    x, y = sample(classes, classes=classes, n=400)
    table = core.coefficients(core.solve(core.Logistic(), x, y, standardise=True), baseline)
    theirs = sm.MNLogit(np.where(y == baseline, -1, y), sm.add_constant(x)).fit(disp=0, tol=1e-12)
    assert_same_table(table, theirs)
    assert table.classes.tolist() == [k for k in range(classes) if k != (baseline or 0)]
    assert_allclose(table.of_class(table.classes[1]).se, theirs.bse[:, 1], rtol=1e-6)


def test_each_class_against_the_rest_has_its_own_table():
    x, y = sample(3, classes=3)
    best = core.solve(core.Logistic(multiclass="ovr"), x, y)
    theirs = sm.Logit(y == 1, sm.add_constant(x)).fit(disp=0)
    assert_same_table(core.coefficients(best.parts[1]), theirs)
    with pytest.raises(core.NoStandardErrors, match="parts"):
        core.coefficients(best)


def test_a_far_origin_costs_a_slope_no_digits():
    x, y = sample(0, 1, n=30_000)
    near, far = (core.coefficients(core.solve(core.Logistic(), x + it, y)) for it in (0, 1e7))
    assert far.se[1] == pytest.approx(near.se[1], rel=1e-7)
    assert near.se == pytest.approx(sm.Logit(y, sm.add_constant(x)).fit(disp=0).bse)


def test_a_data_frame_names_the_terms():
    x, y = sample(0)
    best = core.solve(core.Logistic(), pd.DataFrame(x, columns=["age", "dose"]), y)
    assert core.coefficients(best).names == ("b", "age", "dose")


@pytest.mark.parametrize(
    ("model", "reason"),
    [
        (core.SVM(), "svm"),
        (core.Logistic(l2=1, features=core.RBF()), "kernel"),
        (core.Logistic(l2=1), "penalty"),
        (core.Logistic(l1=1), "penalty"),
        (core.Logistic(class_weight="balanced"), "balanced"),
        (core.Logistic(), "collinear"),
    ],
)
def test_it_says_why_there_are_no_standard_errors(model, reason):
    x, y = sample(1, 1, n=51)
    with pytest.raises(core.NoStandardErrors, match="standard errors") as refusal:
        core.coefficients(core.solve(model, np.c_[x, 2 * x], y))
    assert pickle.loads(pickle.dumps(refusal.value)).reason == reason


def test_a_step_on_the_way_has_no_table():
    with pytest.raises(ValueError, match="exact optimum"):
        core.coefficients(core.train(core.Logistic(), *sample(0))[3])


def test_the_bootstrap_draws_cases_and_agrees_with_the_standard_errors():
    x, y = sample(2, 1)
    copies = np.arange(len(y)) % 6
    samples = list(core.bootstrap_weights(copies, 300))
    assert {it.sum() for it in samples} == {copies.sum()}
    assert not np.any(samples, axis=0)[copies == 0].any()
    assert (samples[0] == next(core.bootstrap_weights(copies))).all()
    slopes = [core.solve(core.Logistic(), x, y, weights=it).w[0] for it in samples]
    table = core.coefficients(core.solve(core.Logistic(), x, y, weights=copies))
    assert np.std(slopes) == pytest.approx(table.se[1], rel=0.2)


@pytest.mark.parametrize("features", [core.Linear(), core.RBF(0.5)])
def test_smos_dual_rises_to_meet_the_primal(features):
    x, y = core.DATASETS["overlap"].make(n=40)
    run = core.train(core.SVM(2, features), x, y, core.SMO(), weights=1 + np.arange(40) % 3)
    distances = ((x[:, None] - x) ** 2).sum(axis=2)
    gram = x @ x.T if features.linear else np.exp(-0.5 * distances)
    heights = [run.alpha(k) * (2 * y - 1) for k in range(len(run))]
    assert_allclose(run.dual_objectives, [abs(a).sum() - a @ gram @ a / 2 for a in heights])
    assert (np.diff(run.dual_objectives) >= -1e-12).all()
    assert run.dual_objectives[-1] == pytest.approx(run.best.objective, rel=1e-4)
    assert core.train(core.SVM(), x, y).dual_objectives is None
