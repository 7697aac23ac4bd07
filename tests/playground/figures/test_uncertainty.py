"""The Equation and Dual views, the 95% band, the bootstrap fits, and the table as CSV."""

import csv
import io
import json
from unittest.mock import patch
from xml.etree import ElementTree

import numpy as np
import pytest
import statsmodels.api as sm

import core
from playground.figures.frames import frames
from playground.figures.theme import Theme
from playground.figures.views import view_panel
from playground.fitting.trained import run
from playground.messages import END, Request
from playground.protocol.answer import answer
from playground.scene import Scene, scene_of
from playground.scene.points import Points
from playground.sharing.exports.coefficients import coefficients_csv
from tests.playground.looking import APART, frame_of, typed, vertices


def view(scene, name="coefficients", step=END):
    return view_panel(run(scene.changed(view=name)), step, Theme())


def words(line):
    return "".join(ElementTree.fromstring(f"<p>{line['math']}</p>").itertext())


def oracle(scene):
    return sm.Logit(scene.points.y, sm.add_constant(scene.points.x)).fit(disp=0)


def saved(scene):
    return list(csv.DictReader(io.StringIO(coefficients_csv(scene).removeprefix("\ufeff"))))


def test_challenger_is_read_out_as_published_even_mid_run():
    shown = view(typed("data=challenger"), step=1)
    assert shown["table"]["rows"][0][:5] == ["b", "15.04", "7.38", "2.04", "0.041"]
    assert shown["table"]["rows"][1][1:] == [
        *["−0.2322", "0.108", "−2.14", "0.032"],
        *["0.793", "0.641 to 0.98"],
    ]
    assert shown["caption"].startswith("At the exact optimum: Adding 1 to “Launch temperature")
    assert "odds of “O-ring damage” by 0.793" in shown["caption"]
    for line in shown["lines"][:2]:
        assert "15.043 −0.23216×Launch temperature (°F)" in words(line)
    assert shown["lines"][2]["caption"] == "Deviance 20.315 (28.267 with b alone). AIC 24.315."


def test_the_sentence_takes_a_step_that_suits_the_units():
    points = typed("data=challenger").points
    shown = view(scene_of(points.x * 1000, points.y))
    assert "Adding 1,000 to “x” multiplies the odds of “Class 1” by 0.793" in shown["caption"]
    assert shown["table"]["rows"][1][5] == "0.99977"
    weak = scene_of(np.c_[[0, 0, 0, 5, 5, 5.01]], [0, 1, 1, 0, 1, 1])
    assert "Adding 1 to" in view(weak)["caption"]
    steep = Scene.of(Points.of([[0], [0], [1], [1]], [0, 1, 0, 1], weights=[99, 1, 1, 99]))
    assert "Adding 1 to “x” multiplies the odds of “Class 1” by 9,801" in view(steep)["caption"]


@pytest.mark.parametrize(
    ("scene", "reason"),
    [
        (typed("l2=1"), "penalty"),
        (typed("l1=1"), "penalty"),
        (typed("model=svm"), "no likelihood"),
        (typed("features=rbf"), "kernel"),
        (typed("data=imbalanced&class_weight=balanced"), "Balancing"),
        (scene_of(*APART), "separates"),
        (typed("data=iris3"), "separates"),
        (scene_of([[0, 0], [1, 1], [2, 2], [3, 3]], [0, 1, 0, 1]), "collinear"),
    ],
)
def test_the_view_and_the_band_say_why_there_are_no_standard_errors(scene, reason):
    shown = view(scene)
    assert reason in shown["caption"]
    assert shown["lines"]
    assert "std. error" not in (shown["table"] or {"head": []})["head"]
    if scene["model"] == "logistic":
        banded = scene.changed(confidence=True, focus="0-1")
        assert reason in frame_of(banded)["footnote"]
        assert not len(vertices(banded, "confidence band"))


def test_names_stay_text():
    points, names = typed("").points, ("<img src=x>&", r"=\frac{1}{$")
    scene = Scene.of(Points.of(points.x, points.y, axes=names, classes=("@no", "+yes")))
    line = view(scene)["lines"][0]
    assert all(name in words(line) for name in names)
    assert "<img" not in line["math"]
    row = saved(scene)[2]
    assert [row["term"], row["class"], row["against"]] == [f"'{names[1]}", "'+yes", "'@no"]


def test_the_csv_is_statsmodels_table():
    scene = typed("data=iris&model=both")
    theirs, rows = oracle(scene), saved(scene)
    low, high = np.exp(theirs.conf_int()).T
    expected = {"estimate": theirs.params, "standard error": theirs.bse, "p": theirs.pvalues}
    for key, values in (expected | {"95% low": low, "95% high": high}).items():
        assert [float(row[key]) for row in rows[:3]] == pytest.approx(values, rel=1e-6)
    assert [row["note"][:6] for row in rows] == [""] * 3 + ["An SVM"] * 3


def test_a_softmax_pair_has_the_standard_errors_of_the_joint_fit():
    scene = typed("data=penguins3&focus=1-2")
    x, y = scene.points.x, scene.points.y
    theirs = sm.MNLogit(np.where(y == 1, -1, y), sm.add_constant(x)).fit(disp=0)
    rows = [it for it in saved(scene) if (it["class"], it["against"]) == ("Gentoo", "Chinstrap")]
    assert [float(it["standard error"]) for it in rows] == pytest.approx(theirs.bse[:, 1])
    assert view(scene)["table"]["rows"][1][2] == f"{theirs.bse[1, 1]:.3g}"


def test_the_band_around_the_sigmoid_is_statsmodels_interval():
    scene = typed("data=challenger&confidence=1")
    xs, heights = vertices(scene, "confidence band").T
    ends = oracle(scene).get_prediction(sm.add_constant(xs)).conf_int()
    half = len(xs) // 2
    assert heights == pytest.approx(np.r_[ends[:half, 0], ends[half:, 1]], abs=1e-4)


def test_the_band_in_the_plane_ends_where_the_interval_reaches_the_threshold():
    scene = typed("confidence=1&view=roc&threshold=0.7")
    outline, frame = vertices(scene, "confidence band"), np.array(run(scene).viewport)
    inner = outline[((outline > frame[:, 0] + 0.01) & (outline < frame[:, 1] - 0.01)).all(axis=1)]
    ends = oracle(scene).get_prediction(sm.add_constant(inner)).conf_int()
    assert len(inner) > 100
    assert np.abs(ends - 0.7).min(axis=1).max() < 0.003


@pytest.mark.parametrize("model", ["logistic", "svm"])
def test_resample_draws_the_boundaries_of_seeded_bootstrap_samples(model):
    scene = typed(f"model={model}&resample=1&standardise=1")
    x, y = scene.points.x, scene.points.y
    drawn = vertices(scene, "resamples")
    samples = (it.astype(int) for it in core.bootstrap_weights(np.ones(len(y))))
    for ends, counts in zip(drawn.reshape(20, 2, 2), samples, strict=True):
        copies = x.repeat(counts, axis=0), y.repeat(counts)
        best = core.solve(core.MODELS[model](), *copies, standardise=True)
        assert best.decision(ends) == pytest.approx(0, abs=1e-6)


def test_resampling_waits_for_the_hand_to_rest_and_owns_up_to_what_it_left_out():
    scene = typed("data=iris&resample=1")
    with patch.object(core, "bootstrap_weights", side_effect=AssertionError):
        (moving,) = frames(scene, [END], moving=True)
        state = {"points": scene.points.to_json(), "settings": dict(scene.settings)}
        navigation = {"lesson": "none", "beat": 1, "present": False}
        state |= {"viewport": None, "navigation": navigation}
        (clicked,) = answer(Request(state=state, solver_only=True))["frames"]
    assert moving["rough"]
    assert clicked["rough"]
    left_out = 20 - len(vertices(scene, "resamples")) // 2
    assert f"for {left_out} of the 20" in frame_of(scene)["footnote"]
    assert not frame_of(scene)["rough"]


def test_the_dual_view_plots_both_objectives_up_to_the_step():
    scene = typed("model=svm&descent=smo")
    steps, traces = run(scene).tracks[0].run, view(scene, "dual", 5)["figure"]["data"]
    named = {trace.get("name"): trace["y"] for trace in traces}
    assert named["primal"] == steps.objectives[:6].tolist()
    assert named["dual"] == steps.dual_objectives[:6].tolist()
    assert "figure" not in view(scene.changed(descent="hinge"), "dual")


@pytest.mark.parametrize("name", ["coefficients", "dual"])
@pytest.mark.parametrize(
    "query",
    [
        "data=plane",
        "data=challenger&model=both&descent=smo&test=0.3",
        "data=circles&features=lift&standardise=1&noise=1",
        "data=xor&model=svm&descent=smo&C=hard&n=20",
        "data=moons&model=both&features=rbf&descent=smo&n=20",
        "data=kblobs&n=45&noise=1&focus=1",
        "data=kblobs&n=45&noise=1&focus=1&logistic_multiclass=ovr&model=both&descent=smo",
        "hand=0,0,1,1&model=svm&descent=smo",
        "rate=10&data=blobs",
    ],
)
def test_every_kind_of_scene_has_an_answer(name, query):
    for step in ("0", "end"):
        link = f"{query}&view={name}&confidence=1&resample=1&step={step}"
        reply = answer(Request(link=link, show=True, view=True))
        json.dumps(reply, allow_nan=False)
        assert reply["view"]["caption"]
