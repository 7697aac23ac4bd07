"""Other people's files, as published, give their published results."""

from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm

import core
from playground.tables import read_points

FOLDER = Path(__file__).resolve().parents[4] / "shared" / "data"
pytestmark = pytest.mark.skipif(
    not FOLDER.is_dir(), reason="the files in ../shared/data are absent"
)

PETALS = {"x": ["petal_length", "petal_width"], "classes": ["versicolor", "virginica"]}
PENGUINS = ["-5.16254", "0.00123982"]


def read(name, **choices):
    return read_points((FOLDER / name).read_bytes(), **choices)


def assert_agrees_to_the_digits_given(fit, published):
    for value, figure in zip([fit.b, *fit.w], published, strict=True):
        assert f"{value:.{len(figure.partition('.')[2])}f}" == figure


@pytest.mark.parametrize(
    ("name", "choices", "count", "left_out", "published"),
    [
        ("challenger_data.csv", {}, 23, 2, ["15.0429", "-0.2322"]),
        ("ex2data1.txt", {}, 100, 0, ["-25.161", "0.206", "0.201"]),
        ("iris.csv", PETALS, 100, 0, ["-45.272", "5.755", "10.447"]),
        ("penguins.csv", {"x": ["body_mass_g"], "label": "sex"}, 333, 11, PENGUINS),
        ("penguins_raw.csv", {"x": ["Body Mass (g)"], "label": "Sex"}, 333, 11, PENGUINS),
        ("SAheart.data", {"x": ["age"]}, 462, 0, ["-3.52171", "0.064108"]),
    ],
)
def test_logistic_coefficients(name, choices, count, left_out, published):
    points = read(name, **choices)
    assert (len(points.y), points.left_out) == (count, left_out)
    assert_agrees_to_the_digits_given(core.solve(core.Logistic(), points.x, points.y), published)


@pytest.mark.parametrize(
    ("name", "model", "accuracy"),
    [
        ("ex2data1.txt", core.Logistic(), 0.89),
        ("ex2data2.txt", core.Logistic(l2=1.0, features=core.Polynomial(6)), 0.831),
        ("mixture.txt", core.SVM(C=10_000.0), 0.73),
        ("mixture.txt", core.SVM(C=0.01), 0.74),
        ("mixture.txt", core.SVM(C=1.0, features=core.RBF(gamma=1.0)), 0.84),
    ],
)
def test_accuracy(name, model, accuracy):
    points = read(name)
    predicted = core.solve(model, points.x, points.y).decision(points.x) > 0
    assert np.mean(predicted == points.y) == pytest.approx(accuracy, abs=5e-4)


def test_support_vectors():
    points = read("mlia_ch06_testSet.txt")
    best = core.solve(core.SVM(C=0.6), points.x, points.y)
    assert_agrees_to_the_digits_given(best, ["-3.83785", "0.814396", "-0.272499"])
    assert len(best.support) == 3


def test_row_numbers_are_passed_over():
    assert read("SAheart.data").axes == ("sbp", "tobacco")
    assert read("penguins_raw.csv").axes == ("Culmen Length (mm)", "Culmen Depth (mm)")


@pytest.mark.parametrize(
    ("name", "choices"),
    [
        ("challenger_data.csv", {}),
        ("ex2data1.txt", {}),
        ("iris.csv", PETALS),
        ("penguins.csv", {"x": ["body_mass_g"], "label": "sex"}),
        ("SAheart.data", {"x": ["age"]}),
    ],
)
@pytest.mark.parametrize("standardise", [False, True])
def test_standard_errors(name, choices, standardise):
    points = read(name, **choices)
    best = core.solve(core.Logistic(), points.x, points.y, standardise=standardise)
    ours, theirs = core.coefficients(best), sm.Logit(points.y, sm.add_constant(points.x)).fit()
    expected = [theirs.params, theirs.bse, theirs.tvalues, theirs.pvalues]
    np.testing.assert_allclose([ours.estimate, ours.se, ours.z, ours.p], expected, rtol=1e-6)
