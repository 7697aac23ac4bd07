"""The weights view, and the penalty's shapes on the landscape."""

import json
import re
from unittest.mock import patch

import numpy as np
import plotly.graph_objects as go
import pytest

import core
from playground.contours import vertices_of
from playground.figures.theme import Theme
from playground.figures.views import view_panel
from playground.fitting.trained import run
from playground.messages import END
from playground.scene import scene_of

SIXTH = scene_of(data="moons", features="polynomial", degree=6, standardise=True, view="weights")


def view_of(scene, step=END):
    view = view_panel(run(scene), step, Theme())
    json.dumps(view, allow_nan=False)
    go.Figure(view.get("figure"))
    return view


def drawn(view, name):
    traces = [it for it in view["figure"]["data"] if it.get("name") == name]
    vertices = np.concatenate([np.empty((0, 2)), *map(vertices_of, traces)])
    return vertices[np.isfinite(vertices).all(axis=1)]


def bars(view):
    """The weights, read off the picture."""
    weights = np.full(len(view["figure"]["layout"]["yaxis"]["ticktext"]), np.nan)
    for weight, row in [*drawn(view, "zeros"), *drawn(view, "bars")[1::2]]:
        weights[int(row)] = weight
    return weights


@pytest.mark.parametrize("step", [0, 3, END])
def test_each_weight_has_a_named_bar(step):
    scene = SIXTH.changed(l1=1)
    view, (track,) = view_of(scene, step), run(scene).tracks
    w = (track.best if step == END else track.run[step]).theta[1:]
    labels = view["figure"]["layout"]["yaxis"]["ticktext"]
    assert [re.sub("<.*?>", "", label) for label in labels] == list(track.problem.names)
    assert bars(view).tolist() == w.tolist()
    assert f"{(w == 0).sum()} of 27 weights are exactly 0" in view["caption"]
    assert view["figure"]["layout"]["xaxis"] == view_of(scene)["figure"]["layout"]["xaxis"]


def test_in_a_low_frame_many_bars_stand_side_by_side():
    lying = view_of(SIXTH.changed(l1=1))
    upright = {"figure": lying["lowFigure"]}
    assert drawn(upright, "bars").tolist() == drawn(lying, "bars")[:, ::-1].tolist()
    assert len(upright["figure"]["layout"]["xaxis"]["ticktext"]) == 27


def test_the_path_passes_through_the_optima_and_is_solved_once_for_every_penalty():
    scene = scene_of(view="weights", seed=77, l1=2)
    with patch.object(core, "l1_path", side_effect=core.l1_path) as solver:
        view = view_of(scene)
        assert drawn(view_of(scene.changed(l1=7)), "present penalty")[:, 0].tolist() == [7, 7]
    assert solver.call_count == 1
    path = drawn(view, "path")
    for l1 in np.unique(path[:, 0])[::9]:
        w = core.solve(core.Logistic(l1=l1), scene.points.x, scene.points.y).w
        assert sorted(path[path[:, 0] == l1, 1]) == pytest.approx(sorted(w), abs=1e-7)


@pytest.mark.parametrize("scheme", ["softmax", "ovr"])
def test_a_class_shows_its_own_weights(scheme):
    scene = scene_of(data="kblobs", view="weights", l1=9, logistic_multiclass=scheme, focus="2")
    view = view_of(scene)
    assert bars(view).tolist() == run(scene).tracks[0].best.theta[2, 1:].tolist()
    assert "Class 2" in view["caption"]


@pytest.mark.parametrize(
    "settings",
    [
        {"model": "svm"},
        {"model": "both", "data": "kblobs", "focus": "0-1"},
        {"model": "svm", "data": "kblobs"},
        {"features": "rbf", "l1": 1},
        {"features": "polykernel", "l1": 1},
        {"data": "challenger"},
        {"data": "blobs"},
        {"data": "kblobs", "noise": 0},
        {"l1": 1000},
        {"hand": (0, -1, 1, 1), "l1": 1},
        {"l2": 1000, "rate": 10, "steps": 500},
    ],
    ids=str,
)
@pytest.mark.parametrize("view", ["weights", "landscape"])
def test_any_scene_can_be_shown(view, settings):
    assert view_of(scene_of(view=view, **{"steps": 20} | settings))["caption"]


@pytest.mark.parametrize(
    "settings",
    [{"l1": 5}, {"l2": 5}, {"data": "kblobs", "l1": 5, "logistic_multiclass": "ovr"}],
    ids=str,
)
def test_the_likelihoods_contour_touches_the_penaltys_shape_at_the_optimum(settings):
    scene = scene_of(view="landscape", **settings)
    view, w = view_of(scene), np.atleast_2d(run(scene).tracks[0].best.w)[0]
    assert np.abs(drawn(view, "diamond")).sum(axis=1) == pytest.approx(np.abs(w).sum())
    assert np.hypot(*drawn(view, "circle").T) == pytest.approx(np.hypot(*w))
    order = 1 if "l1" in settings else 2
    nearest = np.linalg.norm(drawn(view, "likelihood"), order, axis=1).min()
    assert nearest == pytest.approx(np.linalg.norm(w, order), rel=0.02)


def test_no_penalty_has_no_shape():
    assert not len(drawn(view_of(scene_of(view="landscape")), "diamond"))
