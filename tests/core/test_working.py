"""A student who repeats the printed arithmetic must get the next theta."""

import re
from dataclasses import dataclass

import numpy as np
import pytest
from latex2mathml.converter import convert
from scipy.special import expit

import core
from core.optimisers.base import Ascent, Step
from tests.core.scenes import overlap

X, Y = overlap()
X = X + np.array([3, -1])
RUNS = [
    pytest.param(core.MODELS[model](1.0), cls(steps=70, **rate), id=f"{model}-{key}-{rate}")
    for model, menu in core.OPTIMISERS.items()
    for key, cls in menu.items()
    for rate in ({}, {"rate": 0.003})
    if not rate or hasattr(cls(), "rate")
]


def numbers(latex):
    latex = re.sub(r"_\d", "", re.sub(r"\\cdot 10\^\{(-?\d+)\}", r"e\1", latex))
    found = re.findall(r"(?:- ?)?\d+(?:\.\d+)?(?:e-?\d+)?", latex)
    return np.array([float(text.replace(" ", "")) for text in found])


def by_hand(lines):
    """The next theta, from nothing but the printed numbers."""
    start, *terms, result = map(numbers, dict(lines)["With the numbers"].split(r"\\"))
    u = start + sum(term[0] * term[1:] for term in terms)
    assert u == pytest.approx(result, rel=2e-4, abs=2e-4)
    return u


@pytest.mark.parametrize(("model", "optimiser"), [r for r in RUNS if "smo" not in r.id])
def test_the_printed_numbers_give_the_next_theta(model, optimiser):
    run = core.train(model, X, Y, optimiser)
    for step in (0, 1, 7, 30, 65):
        assert by_hand(run.working(step)) == pytest.approx(run.thetas[step + 1], abs=1e-3)
    assert run.working(-1) == run.working(-2)


@pytest.mark.parametrize(
    ("model", "optimiser", "step"),
    [
        (core.SVM(), core.ShorDescent(), 30),
        (core.Logistic(), core.NesterovAscent(steps=70), 10),
        (core.Logistic(), core.NesterovAscent(steps=70), 60),
        (core.Logistic(), core.Newton(), 1),
    ],
)
def test_the_printed_matrix_turns_the_gradient_into_the_direction(model, optimiser, step):
    lines = core.train(model, X, Y, optimiser).working(step)
    gradient = numbers(lines[1][1].rpartition("=")[2])
    matrix = numbers(lines[2][1].split("pmatrix")[1])
    direction = numbers(lines[3][1].split(r"\\")[1])[1:]
    size = np.abs(matrix).max() * np.abs(gradient).max()
    assert matrix.reshape(3, 3) @ gradient == pytest.approx(direction, abs=3e-4 * size)


def test_smos_printed_numbers_give_the_next_alphas_and_weights():
    run = core.train(core.SVM(), X, Y, core.SMO())
    for step in range(len(run) - 1):
        _, choice, first, second, shift, theta = (numbers(tex) for _, tex in run.working(step))
        error_j, error_i, bend, limit = choice
        assert min((error_j - error_i) / bend, limit) == pytest.approx(shift[0], abs=1e-3)
        alphas = run.alpha(step + 1)[list(run.pair(step))]
        assert [first[:2].sum(), second[:2].sum()] == pytest.approx(alphas, abs=1e-4)
        assert run[step].w + shift[0] * shift[1:] == pytest.approx(theta[1:], abs=1e-3)
        assert theta == pytest.approx(run.thetas[step + 1], abs=1e-3)


@pytest.mark.parametrize("features", [core.Linear(), core.Polynomial(3), core.RBF()], ids=repr)
@pytest.mark.parametrize(("model", "optimiser"), RUNS)
def test_the_working_is_short_and_typesets(model, optimiser, features):
    run = core.train(type(model)(1.0, features), X, Y, optimiser)
    for lines in (run.working(0), run.working(-1)):
        assert 3 <= len(lines) <= 6
        for caption, latex in lines:
            assert "\\" not in caption + convert(latex)


@pytest.mark.parametrize(("model", "optimiser"), [r for r in RUNS if "smo" not in r.id])
def test_the_points_terms_add_up_to_the_printed_gradient(model, optimiser):
    run = core.train(model, X, Y, optimiser)
    for step in (0, 7):
        terms, lines = run.terms(step), run.working(step)
        assert numbers(lines[1][1].rpartition("=")[2]) == pytest.approx(terms.gradient, rel=1e-4)
        if optimiser.rule == "gradient":
            y, rows = Y[terms.points], np.column_stack([np.ones(len(X)), X])[terms.points]
            f, s = rows @ run.thetas[step], 2 * y - 1
            factors = y - expit(f) if model.key == "logistic" else -s * (s * f < 1)
            assert terms.rows == pytest.approx(factors[:, None] * rows)


def test_the_source_is_the_generator_that_ran():
    assert "theta = theta + rate * gradient" in core.train(core.Logistic(), X, Y).source
    assert "theta = theta - rate * subgradient" in core.train(core.SVM(), X, Y).source


def test_momentum_is_left_out_until_there_is_a_last_move():
    momentum = core.train(core.Logistic(), X, Y, core.MomentumAscent())
    assert ["beta" in str(momentum.working(step)) for step in (0, 1)] == [False, True]


@pytest.mark.parametrize("model", [core.Logistic(), core.SVM()], ids=repr)
def test_a_step_on_standardised_points_ends_in_the_datas_units(model):
    run = core.train(model, X, Y, standardise=True)
    *lines, (_, last) = run.working(5)
    assert by_hand(lines) == pytest.approx(run.thetas[6], abs=1e-3)
    assert numbers(last) == pytest.approx([run[6].b, *run[6].w], rel=1e-4)


@dataclass(frozen=True)
class SignAscent(Ascent):
    """A student's own: its rule is not θ + ηg, and it changes theta in place."""

    def iterate(self, problem, theta, steps):
        while True:
            theta += 0.1 * np.sign(problem.objective.gradient(theta))
            yield Step(theta, 0.1)


def test_an_optimiser_with_a_rule_of_its_own_gets_true_iterates_and_no_false_sum():
    run = core.train(core.Logistic(), X, Y, SignAscent(steps=5))
    assert np.abs(np.diff(run.thetas[:, 1:], axis=0)) == pytest.approx(0.1)
    caption, latex = run.working(2)[-1]
    before, move, after = numbers(latex).reshape(3, 3)
    assert "no written rule" in caption
    assert before + move == pytest.approx(after)
