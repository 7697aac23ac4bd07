"""The Evaluation tab's views for choosing a model, as the stage asks for them."""

import csv
import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn.calibration import calibration_curve
from sklearn.metrics import roc_auc_score
from sklearn.svm import SVC

import core
from playground.app_state import AppState
from playground.figures.views.calibration import grouped
from playground.fitting.trained import run
from playground.messages import Request
from playground.protocol.answer import answer
from playground.scene import Scene, scene_of


def asked(scene, **fields):
    state = scene.to_json()
    reply = answer(
        Request(state=state | {"navigation": AppState().navigation}, view=True, **fields)
    )
    json.dumps(reply, allow_nan=False)
    return reply


def finished(scene):
    while (view := asked(scene)["view"]).get("progress", 1) < 1:
        pass
    return view


def test_the_map_works_only_at_rest_and_survives_a_sweep_of_its_own_axes():
    scene = scene_of(data="moons", n=300, seed=71, model="svm", features="rbf", view="validation")
    assert asked(scene, show=True)["view"]["progress"] == 0
    assert asked(scene, gesture=True)["view"]["progress"] == 0
    begun = asked(scene)["view"]["progress"]
    assert begun > 0
    assert asked(scene.changed(C=7, gamma=2), show=True)["view"]["progress"] == begun
    assert asked(scene.changed(standardise=True), show=True)["view"]["progress"] == 0
    assert asked(scene, show=True, change={"folds": 3})["view"]["progress"] > 0


def test_the_offer_the_folds_and_the_sheet_are_cores_on_the_training_points():
    scene = scene_of(data="xor", model="svm", features="rbf", view="validation", test=0.3, folds=4)
    view, training = finished(scene), run(scene).training
    rows = list(csv.DictReader(asked(scene, export="validation")["file"]["text"].splitlines()))
    values = {key: sorted({float(row[key]) for row in rows}) for key in ("C", "gamma")}
    x, y = scene.points.x[training], scene.points.y[training]
    grid = core.cross_validate(core.SVM(features=core.RBF()), x, y, 4, **values)
    assert [float(row["accuracy"]) for row in rows] == pytest.approx(grid.accuracy.ravel())
    assert view["offer"]["change"] == grid.best
    held = sorted(id for fold in view["folds"] for id in fold["ids"])
    assert held == scene.points.ids[training].tolist()
    assert [it["change"] for it in view["options"] if it["chosen"]] == [{"C": 1, "gamma": 1}]


def test_a_typed_link_can_vary_c():
    assert answer(Request(link="model=svm&vary=C"))["settings"]["vary"] == "C"


def test_a_small_class_and_a_missing_optimum_are_explained():
    scene = scene_of(np.arange(8)[:, None], [0] * 5 + [1] * 3, view="validation")
    assert "has 3. Add more points, or lower Folds to 3." in finished(scene)["caption"]
    separable = scene.changed(folds=3, features="polynomial", vary="degree")
    assert "separable" in finished(separable)["caption"]
    assert "offer" not in finished(separable)


@pytest.mark.parametrize("view", ["validation", "side_by_side", "calibration"])
@pytest.mark.parametrize(
    "settings",
    [
        {"data": "iris3", "model": "both", "vary": "C"},
        {"data": "kblobs", "features": "polynomial", "test": 0.2},
        {"data": "overlap1d", "features": "rbf", "model": "both", "vary": "l2", "C": "hard"},
        {"data": "blobs", "l1": 1, "vary": "l1", "class_weight": "balanced"},
    ],
)
def test_every_kind_of_scene_has_a_figure_whose_options_can_be_taken(view, settings):
    scene = scene_of(view=view, **settings)
    weighted = replace(scene.points, weights=np.arange(len(scene.points)) % 4 + 0.0)
    shown = finished(Scene.of(weighted, scene.settings))
    assert any(trace["x"] for trace in shown["figure"]["data"])
    for option in shown.get("options", []):
        assert scene.changed(**option["change"]).settings.items() >= option["change"].items()


def test_side_by_side_areas_are_scikit_learns_on_the_test_points():
    scene = scene_of(data="moons", noise=0.7, model="svm", features="rbf", test=0.4)
    view, training = finished(scene.changed(view="side_by_side")), run(scene).training
    x, y = scene.points.x, scene.points.y
    names = [trace["name"] for trace in view["figure"]["data"] if trace["showlegend"]]
    assert len(names) == 4
    for gamma, area in (map(float, name.split(": area ")) for name in names):
        scores = SVC(gamma=gamma, tol=1e-9).fit(x[training], y[training]).decision_function(x)
        assert area == pytest.approx(roc_auc_score(y[~training], scores[~training]), abs=0.02)


def test_calibration_groups_are_scikit_learns_and_a_weight_is_copies():
    random = np.random.RandomState(0)
    h, counts = random.rand(200), random.randint(1, 4, 200)
    y = random.rand(200) < h
    share, mean = calibration_curve(y, h, n_bins=10, strategy="quantile")
    assert grouped(h, y, np.ones(200))[:, :2] == pytest.approx(np.column_stack([mean, share]))
    copied = grouped(h.repeat(counts), y.repeat(counts), np.ones(counts.sum()))
    assert grouped(h, y, counts) == pytest.approx(copied)
