import csv
import io
import json
import re

import numpy as np
import plotly.graph_objects as go
import pytest

import core
from playground.figures.frames import frames
from playground.figures.theme import Theme
from playground.fitting.timeline import timeline
from playground.fitting.trained import run
from playground.messages import END, Request
from playground.protocol.answer import answer
from playground.scene import Scene, scene_of
from playground.scene.points import Points
from playground.sharing.exports import EXPORTS, animation
from playground.sharing.exports.caption import caption
from playground.tables import read_points

AWKWARD = ["=1+1", "</script><b>&amp;", "Größe 大", 'a, "b";=2', "x\nraise SystemExit", "2020"]


def exported(kind, scene, step=END, dark=False):
    return EXPORTS[kind].write(scene, step, Theme(dark))


def named(axes=("a", "b"), classes=("no", "yes"), **settings):
    random = np.random.default_rng(0)
    x = random.normal(size=(30, len(axes))) * [1e-7, 1e4][: len(axes)]
    points = Points.of(x, np.arange(30) % 2, axes=axes, classes=classes)
    return Scene.of(points, {"standardise": True, **settings})


def rows(text):
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:], newline="")))


@pytest.mark.parametrize(
    "scene",
    [
        *(scene_of(data=name, test=0.3) for name in ("moons", "fourteen", "iris", "challenger")),
        scene_of([[1, 1], [2, 2], [3, 3], [4, 4]], [0, 1, 0, 1]),
        named(("Größe", "年齢"), ("nein", "ja")),
        named(("a",), ("-1", "1")),
    ],
)
def test_points_read_back_with_their_names(scene):
    read = read_points(exported("points", scene).encode())
    assert np.array_equal(read.x, scene.points.x)
    assert np.array_equal(read.y, scene.points.y)
    assert (read.axes, read.classes) == (scene.points.axis_names, scene.points.classes)


@pytest.mark.parametrize("classes", [("yes", "no"), ("1", "-1"), ("a", "A"), ("", "NA")])
@pytest.mark.parametrize("axes", [("a",), ("a", "b")])
def test_points_keep_their_class_whatever_it_is_called(axes, classes):
    scene = named(axes, classes, test=0.2)
    read = read_points(exported("points", scene).encode())
    assert np.array_equal(read.x, scene.points.x)
    assert np.array_equal(read.y, scene.points.y)


def test_test_points_are_marked():
    scene = scene_of(test=0.3)
    marked = [row["set"] == "test" for row in rows(exported("points", scene))]
    assert marked == (~run(scene).training).tolist()


@pytest.mark.parametrize("name", [*AWKWARD, "+a", "-a", "@a", "\t=a", " =a"])
def test_no_name_becomes_a_formula(name):
    scene = named((name, "b"), (name, "zebra"))
    text = exported("points", scene)
    for delimiter in ",;\t":
        for row in csv.reader(io.StringIO(text[1:], newline=""), delimiter=delimiter):
            assert not any(re.match(r"\s*([=+@]|-\D)", cell) for cell in row)
    read = read_points(text.encode())
    assert np.array_equal(read.x, scene.points.x)
    assert np.array_equal(read.y, scene.points.y)


def test_the_history_holds_every_step_in_the_datas_units():
    scene = scene_of(data="iris", model="both", features="polynomial", steps=20, l2=1)
    table = rows(exported("history", scene))
    for track in run(scene).tracks:
        *own, exact = (row for row in table if row["model"] == track.label)
        assert (exact["step"], float(exact["b"])) == ("exact", track.best.b)
        assert [int(row["step"]) for row in own] == list(range(21))
        assert [float(row["objective"]) for row in own] == track.run.objectives.tolist()
        for row, fit in zip(own, track.run, strict=True):
            weights = [float(row[key]) for key in row if key == "b" or key.startswith("w")]
            assert weights == pytest.approx([fit.b, *fit.w], rel=1e-11)


def test_the_history_leaves_blank_what_does_not_exist():
    scene = scene_of(data="blobs", steps=3, ghost="model=svm&features=rbf&steps=3")
    first, *_, last = rows(exported("history", scene))
    assert (first["gap"], first["|w|"], last["w for x₁"], last["model"]) == (
        "",
        "",
        "",
        "ghost: SVM, RBF kernel",
    )
    assert float(last["|w|"]) == pytest.approx(np.linalg.norm(run(scene).tracks[1].run[3].w))


PICTURED = [
    scene_of(model="both", test=0.2, ghost="model=svm&C=10", chosen=3),
    scene_of(data="moons", model="svm", features="rbf", descent="smo"),
    scene_of(data="challenger"),
    scene_of(hand=(0, -1, 1, 1)),
    scene_of(data="plane"),
]


@pytest.mark.parametrize("scene", PICTURED)
def test_the_picture_is_a_valid_opaque_square_figure(scene):
    layout = go.Figure(json.loads(exported("png", scene, 5, dark=True))).layout
    margin = layout.margin
    assert layout.width - margin.l - margin.r == layout.height - margin.t - margin.b
    assert not margin.autoexpand
    assert layout.paper_bgcolor == Theme(dark=True).colour("paper")
    assert layout.showlegend


def test_the_picture_shows_its_step_and_names_only_what_is_drawn():
    scene = scene_of(data="blobs", model="svm")
    figure = json.loads(exported("svg", scene, 40))
    (boundary,) = (trace for trace in figure["data"] if trace["name"] == "boundary")
    scores = run(scene).tracks[0].run[40].decision(np.c_[boundary["x"], boundary["y"]])
    assert scores == pytest.approx(0, abs=1e-9)
    assert figure["layout"]["annotations"][0]["text"] == "SVM (C = 1) · step 40"
    legend = {trace["name"] for trace in figure["data"] if trace.get("showlegend", True)}
    assert {"Class 0", "Class 1", "boundary", "margin"} <= legend
    assert "support vectors" not in legend


def listed(scene, step=END):
    return {
        it["name"] for it in json.loads(exported("svg", scene, step))["data"] if it["showlegend"]
    }


def test_the_picture_lists_nothing_that_lies_outside_its_axes():
    scene = scene_of([[-3, 0], [-1, 0], [1, 0], [3, 0]], [0, 0, 1, 1], model="svm")
    assert {"Class 0", "Class 1", "support vectors"} <= listed(scene)
    assert listed(scene.changed(zoom=(2, 4, -1, 1))) == {"Class 1", "shading: score"}


def test_the_picture_lists_mistakes_of_either_class():
    for label in (0, 1):
        x, y = [[-3], [-2], [-1], [1], [2], [3], [2.5 - 5 * label]], [0, 0, 0, 1, 1, 1, label]
        assert "wrong side" in listed(scene_of(x, y, mistakes=True))


def test_the_picture_has_a_colour_scale_just_when_it_shades_probability():
    def scales(**settings):
        data = go.Figure(json.loads(exported("svg", scene_of(**settings)))).data
        return [it.marker.colorbar.title.text for it in data if it.marker.colorscale]

    assert scales() == ["probability of Class 1"]
    assert scales(shading=False) == scales(model="svm") == []


def test_a_long_title_is_wrapped_whole():
    scene = scene_of(model="both", l2=0.25, features="polykernel", view="roc", threshold=0.3)
    layout = json.loads(exported("svg", scene, 5))["layout"]
    lines = layout["annotations"][0]["text"].split("<br>")
    assert " ".join(lines) == f"{caption(run(scene))} · step 5"
    assert len(lines) > 1
    assert layout["margin"]["t"] > 30 * len(lines) + 20


def test_names_stay_text_in_the_picture_and_the_animation():
    scene = named(("<b>a</b>", "b"), ("</script>&amp;", "<!--" * 50), steps=3)
    figure = json.loads(exported("svg", scene))
    assert figure["layout"]["xaxis"]["title"]["text"] == "&lt;b&gt;a&lt;/b&gt;"
    zero, one = (trace["name"] for trace in figure["data"] if trace.get("legendrank") == 0)
    assert (zero, one[-1]) == ("&lt;/script&gt;&amp;amp;", "…")
    film = re.search(r'id="film"[^>]*>(.*?)</script>', exported("animation", scene), re.S)[1]
    assert "<" not in film
    go.Figure(json.loads(film)["figure"])


def test_the_film_is_the_runs_own_iterates():
    scene = scene_of(model="svm", steps=30)
    film = animation.film(scene, Theme())
    steps, ticks = [each["position"] for each in film["frames"]], timeline(run(scene))
    assert steps == sorted({*ticks, *map(int, ticks)})
    assert len(steps) > 200  # it glides
    at = [it["name"] for it in film["figure"]["data"] if "legendrank" not in it].index("boundary")
    for ours, shown in list(zip(film["frames"], frames(scene, steps), strict=True))[1:]:
        assert ours["marks"][at] == shown["marks"][at]


def test_a_heavy_film_is_thinned_evenly(monkeypatch):
    monkeypatch.setattr(animation, "FILM_CHARACTERS", 300_000)
    scene = scene_of(data="spirals", model="svm", features="rbf", steps=300)
    film = animation.film(scene, Theme())
    steps = [each["position"] for each in film["frames"]]
    assert len(json.dumps(film["frames"], separators=(",", ":"))) < 400_000
    assert {0, int(film["timeline"][128]), int(film["timeline"][256]), 301} <= set(steps)


def test_no_name_can_take_the_place_of_the_scripts_in_the_animation():
    scene = named(classes=(animation.SCRIPTS, "b"), steps=3)
    assert exported("animation", scene).count(animation.SCRIPTS) == 1


def assert_reproduces(scene):
    script = {}
    exec(exported("script", scene), script)
    for track in run(scene).tracks:
        best, x = track.run.best, scene.points.x
        scores = script[track.model.key].decision_function(x)
        # LIBSVM holds its kernel in single precision.
        tolerance = 2e-3 if track.model.has_margin else 1e-5
        assert scores == pytest.approx(best.decision(x), abs=tolerance, rel=tolerance)
    return script


@pytest.mark.parametrize("features", core.FEATURES)
@pytest.mark.parametrize(
    "settings",
    [
        {"data": "moons", "l2": 0.3, "C": 2, "gamma": 0.2},
        {"data": "iris", "test": 0.3, "degree": 3, "l2": 0.01, "C": 10},
        {"data": "challenger", "l2": 1},
    ],
    ids=lambda settings: settings["data"],
)
def test_the_script_finds_both_optima(features, settings):
    assert_reproduces(scene_of(model="both", features=features, steps=1, **settings))


@pytest.mark.parametrize("features", core.FEATURES)
def test_the_script_finds_the_hard_margin(features):
    assert_reproduces(scene_of(data="blobs", model="svm", C="hard", features=features, steps=1))


@pytest.mark.parametrize("features", ["linear", "polynomial", "lift", "polykernel"])
def test_the_script_finds_the_unpenalised_maximum(features):
    assert_reproduces(scene_of(noise=1, features=features, l2=0, steps=1))


def test_the_script_prints_weights_in_the_datas_units_and_keeps_names_as_text():
    scene = named(tuple(AWKWARD[3:5]), ('"""', "\r\\"))
    script, best = assert_reproduces(scene), run(scene).tracks[0].run.best
    assert [*script["w"], script["b"]] == pytest.approx([*best.w, best.b], rel=1e-6)


def test_the_script_warns_where_svc_is_out_of_its_depth():
    tame = scene_of(model="svm", steps=1)
    assert "badly scaled" not in exported("script", tame)
    assert "badly scaled" in exported("script", tame.changed(features="polynomial", degree=6))


def test_the_script_says_which_of_two_models_has_no_optimum():
    text, script = exported("script", scene_of(data="blobs", model="both", steps=1)), {}
    exec(text, script)
    assert "svm" in script
    assert "logistic" not in script
    assert "# The classes are separable" in text


@pytest.mark.parametrize(
    ("kind", "link", "words"),
    [
        ("script", "data=blobs", "separable"),
        ("script", "model=svm&C=hard", "no hard margin exists"),
        ("script", "data=plane", "needs both classes"),
        ("history", "data=plane", "needs both classes"),
        ("animation", "data=plane", "needs both classes"),
        ("animation", "hand=0,0,1,1", "no steps to play"),
        ("points", "data=plane", "no points"),
    ],
)
def test_what_cannot_be_exported_is_refused_in_words(kind, link, words):
    assert words in answer(Request(link=f"{link}&steps=2", export=kind))["refusal"]


@pytest.mark.parametrize("kind", EXPORTS)
def test_a_diverging_run_can_be_exported(kind):
    request = Request(link="l2=1000&rate=10&steps=500", export=kind)
    assert not re.search(r"\b(nan|inf)\b", answer(request)["file"]["text"][:2000])
