"""A student who repeats the printed arithmetic must get the next theta."""

import re

import numpy as np
import pytest
from latex2mathml.converter import convert

import core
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
    if not lines[-1][0].startswith("Undo"):
        return u
    spread, mean, theta = map(numbers, lines[-1][1].split(r"\\"))
    w = u[1:] / spread
    assert theta == pytest.approx([u[0] - w @ mean, *w], abs=1e-3)
    return theta


@pytest.mark.parametrize(("model", "optimiser"), [r for r in RUNS if "smo" not in r.id])
def test_the_printed_numbers_give_the_next_theta(model, optimiser):
    run = core.train(model, X, Y, optimiser)
    for step in (0, 1, 7, 30, 65):
        assert by_hand(run.working(step)) == pytest.approx(run.thetas[step + 1], abs=1e-3)
    assert run.working(-1) == run.working(-2)


@pytest.mark.parametrize(
    ("model", "optimiser", "step"),
    [
        (core.SVM(), core.HingeDescent(), 30),
        (core.Logistic(), core.GradientAscent(steps=70), 60),
        (core.Logistic(), core.Newton(), 1),
    ],
)
def test_the_printed_matrix_turns_the_gradient_into_the_direction(model, optimiser, step):
    lines = core.train(model, X, Y, optimiser).working(step)
    gradient, matrix = map(numbers, lines[2][1].replace("^{-1} =", "").split(r"\\", 1))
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


def test_the_source_is_the_generator_that_ran():
    assert core.train(core.SVM(), X, Y).source.startswith("def adaptive")
    assert core.train(core.SVM(), X, Y, core.HingeDescent(0.01)).source.startswith("def plain")


def test_pieces_that_do_nothing_yet_are_left_out():
    hinge = core.train(core.SVM(), X, Y)
    momentum = core.train(core.Logistic(), X, Y, core.MomentumAscent())
    assert ["Mg" in str(hinge.working(step)) for step in (0, -1)] == [False, True]
    assert ["beta" in str(momentum.working(step)) for step in (0, 1)] == [False, True]


def test_standardised_points_are_not_rescaled_again_and_end_in_the_datas_units():
    run = core.train(core.Logistic(), X, Y, standardise=True)
    *lines, (_, last) = run.working(5)
    assert "u" not in lines[0][1].replace(r"\leftarrow", "")
    assert by_hand(lines) == pytest.approx(run.thetas[6], abs=1e-3)
    assert numbers(last) == pytest.approx([run[6].b, *run[6].w], rel=1e-4)
    penalised = core.train(core.SVM(), X, Y, standardise=True)
    assert r"w \cdot (0,\ 0)" in penalised.working(5)[-2][1]
