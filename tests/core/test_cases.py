"""Small inputs with checked answers, one for each kind of fault that people report."""

import json
import math
from pathlib import Path

import numpy as np
import pytest

import core

CASES = {c["name"]: c for c in json.loads(Path(__file__).with_name("cases.json").read_text())}
REASONS = {
    "infeasible": "inseparable",
    "no finite maximum": "separable",
    "needs two classes": "one class",
}
SOLVABLE = [name for name, case in CASES.items() if "status" not in case["expect"]]


def posed(name):
    """The arguments of solve and train."""
    case = CASES[name]
    settings, features = case["settings"], core.Linear()
    if settings.get("kernel") == "poly":
        features = core.PolynomialKernel(settings["degree"], settings["gamma"], settings["coef0"])
    if case["model"] == "svm":
        model = core.SVM(settings["C"] or math.inf, features)
    else:
        model = core.Logistic(settings["lambda"])
    return {
        "model": model,
        "x": case["x"],
        "y": case["y"],
        "standardise": "standardize" in settings,
    }


def check(best, x, expected):
    found = {
        "w": lambda: best.w,
        "b": lambda: best.b,
        "b_libsvm": lambda: best.b,
        "w_standardised": lambda: best.theta[1:],
        "b_standardised": lambda: best.theta[0],
        "objective": lambda: best.objective,
        "decision": lambda: best.decision(x),
        "p": lambda: core.sigmoid(best.decision(x)),
        "margin_width": lambda: best.margin_width,
        "alpha": lambda: best.alpha,
        "support": lambda: best.support,
        "alpha_1": lambda: best.alpha[1],
        "alpha_2_plus_alpha_3": lambda: best.alpha[2:4].sum(),
        "w1": lambda: best.w[0],
        "b_plus_5_w2": lambda: best.b + 5 * best.w[1],
        "boundary_x": lambda: -best.b / best.w[0],
        "boundary_x1": lambda: -best.b / best.w[0],
    }
    for key in found.keys() & expected.keys():
        floor = 1e-9 if key in ("p", "decision") else 1e-12 * (key != "alpha")
        if expected[key] is None:
            assert found[key]() is None, key
        else:
            assert found[key]() == pytest.approx(expected[key], rel=1e-8, abs=floor), key


@pytest.mark.parametrize("name", SOLVABLE)
def test_solve_gives_the_checked_answer(name):
    check(core.solve(**posed(name)), CASES[name]["x"], CASES[name]["expect"])


@pytest.mark.parametrize("name", SOLVABLE)
def test_nesterov_and_shor_converge(name):
    optimiser = core.ShorDescent() if CASES[name]["model"] == "svm" else core.NesterovAscent()
    assert core.train(**posed(name), optimiser=optimiser).outcome(-1) is core.Outcome.CONVERGED


@pytest.mark.parametrize("name", sorted(CASES.keys() - set(SOLVABLE)))
def test_a_missing_optimum_is_explained(name):
    with pytest.raises(core.NoOptimum) as caught:
        core.solve(**posed(name))
    assert caught.value.reason == REASONS[CASES[name]["expect"]["status"]]
    assert caught.value.reason in str(caught.value)


@pytest.mark.parametrize(
    ("name", "variant", "change"),
    [
        ("complete_separation", "with_lambda_1", {"model": core.Logistic(1)}),
        ("constant_column", "with_lambda_1", {"model": core.Logistic(1)}),
        ("standardised_fit_on_raw_axes", "without_standardising", {"standardise": False}),
    ],
)
def test_variants(name, variant, change):
    check(core.solve(**posed(name) | change), CASES[name]["x"], CASES[name]["expect"][variant])


def test_zero_weights_are_exactly_zero():
    best = core.solve(**posed("zero_weights_xor"))
    assert best.flat
    assert not best.w.any()


def test_the_likelihood_survives_huge_scores():
    objective = core.pose(**posed("exp_overflow")).objective([0, -1])
    assert objective == pytest.approx(CASES["exp_overflow"]["expect"]["loglik_at_w_minus1_b0"])


def test_newton_halves_its_step_from_a_poor_start():
    run = core.train(**posed("newton_overshoot"), optimiser=core.Newton(), start=[4, 0])
    assert run[0].objective == pytest.approx(-12.108899568)
    assert (np.diff(run.objectives) >= 0).all()
    assert run.outcome(-1) is core.Outcome.CONVERGED


def test_weights_keep_growing_on_separable_points():
    run = core.train(**posed("complete_separation"))
    assert run.outcome(-1) is core.Outcome.SEPARABLE
    assert run.gap(-1) is None
    assert (np.diff(np.linalg.norm(run.thetas, axis=1)) > 0).all()
    assert -run[-1].b / run[-1].w[0] == pytest.approx(3, abs=0.2)


def test_an_impossible_hard_margin_descends_at_a_stated_c():
    run = core.train(**posed("hard_margin_inseparable"), optimiser=core.ShorDescent())
    assert run.outcome(-1) is core.Outcome.INSEPARABLE
    soft = core.solve(**posed("hard_margin_inseparable") | {"model": core.SVM(run.problem.C)})
    assert run[-1].objective == pytest.approx(soft.objective, rel=1e-3)


@pytest.mark.parametrize(
    ("optimiser", "theta"),
    [
        (core.CoordinateAscent, [7.472201848868911, -0.5227109461745941, -6.231204759705695]),
        (core.GradientAscent, [7.459659583420584, -0.5371120775043386, -6.233801505458723]),
    ],
)
def test_fourteen_points(optimiser, theta):
    model = core.Logistic(features=core.Polynomial(2))
    run = core.train(model, *core.DATASETS["fourteen"].make(), optimiser(rate=0.01, steps=5000))
    assert len(run) == 5001
    assert [run[-1].b, *run[-1].w] == pytest.approx(theta, abs=1e-9, rel=0)
