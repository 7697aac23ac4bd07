"""The position after the last step, where everything is the exact solver's."""

import csv
import json

import numpy as np
import pytest

import core
from playground.figures.curve import curve
from playground.figures.theme import Theme
from playground.fitting.trained import run
from playground.messages import END, EXACT, Request
from playground.protocol.answer import answer
from playground.scene import scene_of
from playground.scene.settings import OPTIMISER
from playground.sharing.links import read_link
from tests.playground.looking import frame_of, opened, readout, typed, vertices


def test_an_automatic_run_ends_on_the_optimum_and_a_fixed_rate_on_its_own_last_step():
    steps = len(run(scene_of()).tracks[0].run) - 1
    shown = [frame_of(scene_of(), step) for step in (steps, steps + 1, END)]
    assert [(it["step"], it["exact"]) for it in shown] == [(steps, 0), *[(steps + 1, 1)] * 2]
    last, exact = (frame_of(scene_of(rate=0.01), step) for step in (END, EXACT))
    assert [(it["step"], it["exact"]) for it in (last, exact)] == [(300, False), (301, True)]
    assert {"label": "Show the exact optimum", "step": EXACT} in last["status"]["offers"]
    assert not frame_of(scene_of(data="blobs"), EXACT)["exact"]


@pytest.mark.parametrize("descent", OPTIMISER["svm"].options)
def test_the_last_digits_are_the_solvers_under_every_optimiser(descent):
    scene = opened("digits.csv", model="svm", C="hard", descent=descent)
    assert (readout(scene, "w"), readout(scene, "b")) == ("(0.2, 0.4)", "−1")
    assert vertices(scene, "boundary") @ [0.2, 0.4] == pytest.approx([1, 1], abs=1e-12)
    assert vertices(scene, "support vectors").tolist() == [[0, 0], [2, 4]]


def test_collinear_points_end_on_the_right_line():
    assert readout(opened("collinear.json"), "w") == "(−0.2286, −0.1143)"


@pytest.mark.parametrize("model", ["svm", "logistic"])
@pytest.mark.parametrize("gamma", [0.1, 1, 10])
def test_two_points_have_the_bisector_and_no_other_boundary(model, gamma):
    scene = opened("two_points_rbf.json").changed(model=model, gamma=gamma, l2=1)
    x, y = vertices(scene, "boundary").T
    assert np.abs(x).max() < 1e-3
    assert np.ptp(y) > (9.9 if gamma <= 1 else 3)


@pytest.mark.parametrize("x", [[[-2, 1], [2, -1]], [[-2], [2]]])
def test_no_boundary_is_drawn_where_the_kernel_has_no_digits_left(x):
    scene = scene_of(x, [0, 1], model="svm", features="rbf", gamma=100)
    assert len(vertices(scene, "boundary")) == 0


@pytest.mark.parametrize("features", ["linear", "rbf"])
@pytest.mark.parametrize("view", ["curve", "table", "roc", "loss", "arithmetic"])
def test_an_edit_at_the_optimum_needs_only_the_solver(features, view, monkeypatch):
    state = scene_of(model="both", l2=1, features=features, view=view, seed=77).to_json()
    asked = {"state": state, "show": True, "view": True, "hover": 3}
    with monkeypatch.context() as patch:
        patch.delattr(core, "optimise")
        quick = answer(Request(**asked, solver_only=True))
    full = answer(Request(**asked))
    assert quick["show"] == full["show"] | {"run": None}
    assert (quick["view"], quick["tip"]) == (full["view"], full["tip"])
    for part in ("marks", "readouts", "exact"):
        assert quick["frames"][0][part] == full["frames"][0][part]


@pytest.mark.parametrize(("rate", "word"), [("auto", "end"), (0.01, "exact")])
def test_links_files_and_exports_keep_the_exact_position(rate, word):
    scene = scene_of(model="svm", rate=rate)
    best = core.solve(core.SVM(), scene.points.x, scene.points.y)

    def exported(kind):
        return answer(Request(state=scene.to_json(), step=EXACT, export=kind))

    assert f"step={word}" in (link := exported("link")["link"])
    assert frame_of(scene, read_link(link).step)["exact"]
    assert json.loads(exported("scene")["file"]["text"])["step"] == word
    assert "exact optimum" in exported("svg")["file"]["text"]
    *_, last = csv.reader(exported("history")["file"]["text"].splitlines())
    assert last[1] == "exact"
    assert list(map(float, last[2:])) == [best.objective, 0, best.b, *best.w]


@pytest.mark.parametrize("query", ["model=svm&rate=10", "rate=10&l2=100"])
def test_a_diverged_run_has_a_curve_that_visibly_blows_up(query):
    figure = curve(run(typed(query)), Theme())
    axis, heights = figure["layout"]["yaxis"], np.log10(figure["data"][0]["y"])
    assert axis["type"] == "log"
    assert min(axis["range"]) < heights.min() < heights.max() < max(axis["range"])
    assert np.ptp(heights) > 0.8 * np.ptp(axis["range"])


def test_a_diverged_run_shows_its_true_b():
    assert readout(typed("model=svm&rate=10"), "b") == "−40"
