"""A weight of k is k copies, in everything that a scene says."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score, precision_score, recall_score

from playground.app_state import AppState
from playground.figures.plane.backdrop import weighted_sizes
from playground.figures.theme import Theme
from playground.fitting.trained import run
from playground.messages import END, Request
from playground.protocol.answer import answer
from playground.scene import Scene, scene_of
from playground.scene.points import Points
from playground.sharing.links import read_link, write_link
from playground.sharing.scene_files import read_scene_file, write_scene_file
from playground.text.numbers import percent
from tests.playground.looking import frame_of, readout, typed, vertices

DOSES = Points.of(
    [[1], [2], [3]] * 2, [1] * 3 + [0] * 3, weights=np.array([10, 45, 80, 90, 55, 20])
)


def view_of(scene):
    return answer(Request(state=scene.to_json(), view=True))["view"]


@pytest.mark.parametrize("balance", ["none", "balanced"])
@pytest.mark.parametrize("model", ["logistic", "svm"])
@pytest.mark.parametrize("data", ["imbalanced", "kblobs"])
def test_weights_read_as_copies(data, model, balance):
    points = scene_of(data=data, noise=0.7).points
    counts = np.random.default_rng(1).integers(0, 4, len(points))
    settings = {"model": model, "class_weight": balance, "view": "roc", "standardise": True}
    weighted = Scene.of(replace(points, weights=counts), settings)
    copied = Scene.of(Points.of(points.x.repeat(counts, 0), points.y.repeat(counts)), settings)
    rows = [
        [row for row in frame_of(it)["readouts"]["rows"] if row[0] != "support"]
        for it in (weighted, copied)
    ]
    assert rows[0] == rows[1]
    assert view_of(weighted)["table"] == view_of(copied)["table"]
    assert view_of(weighted)["caption"].replace("cases", "points") == view_of(copied)["caption"]
    wrong = [frame_of(it)["status"]["text"].split()[2] for it in (weighted, copied)]
    assert wrong[0] == wrong[1]


def test_an_imbalanced_scene_gives_more_than_its_accuracy():
    scene = typed("data=imbalanced&noise=0.8&n=200&view=roc")
    x, y = scene.points.x, scene.points.y
    called = LogisticRegression(C=np.inf, tol=1e-10).fit(x, y).predict(x)
    assert readout(scene, "balanced") == percent(balanced_accuracy_score(y, called))
    assert readout(scene, "recall") == percent(recall_score(y, called))
    assert view_of(scene)["table"]["rows"][2][2] == percent(precision_score(y, called))
    assert "recall" not in [row[0] for row in frame_of(scene_of())["readouts"]["rows"]]


def test_the_balance_switch_balances():
    reply = answer(Request(state=scene_of().to_json(), change={"class_weight": True}, show=True))
    (switch,) = (it for it in reply["show"]["controls"] if it["key"] == "class_weight")
    assert (switch["kind"], switch["value"]) == ("switch", True)
    assert reply["settings"]["class_weight"] == "balanced"


def test_a_split_divides_whole_weights_and_keeps_others_together():
    cases = run(Scene.of(DOSES, {"test": 0.25})).cases
    assert np.abs(cases.tested - DOSES.weights / 4).max() < 1
    assert (cases.trained + cases.tested).tolist() == DOSES.weights.tolist()
    cases = run(Scene.of(replace(DOSES, weights=DOSES.weights + 0.5), {"test": 0.25})).cases
    assert cases.tested.any()
    assert not (cases.trained * cases.tested).any()


def test_groups_show_as_proportions_and_weights_as_areas():
    scene = Scene.of(DOSES)
    assert vertices(scene, "proportions").tolist() == [[1, 0.1], [2, 0.45], [3, 0.8]]
    style = Theme().class_marks(0, 10)
    areas = np.square(weighted_sizes(DOSES, style, DOSES.y == 0)["size"])
    assert areas / areas[0] == pytest.approx(np.array([90, 55, 20]) / 90, rel=0.03)
    table = view_of(scene.changed(view="table"))["table"]
    assert [float(row[table["weightColumn"]]) for row in table["rows"]] == DOSES.weights.tolist()


def test_weights_and_classes_survive_links_and_files():
    points = Points.of([[0], [1], [2]], [0, 3, 1], classes=tuple("ABCDE"), weights=[0.1, 0, 7])
    scene = Scene.of(points, {"l1": 2, "class_weight": "balanced", "focus": "0-1"})
    assert read_link(write_link(AppState(scene))).state.scene == scene
    assert read_scene_file(write_scene_file(scene, END)).state.scene == scene
    assert scene != Scene.of(replace(points, weights=None), scene.settings)
    assert "weights" not in replace(points, weights=np.ones(3)).to_json()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"weights": [1, -2, 1, 1, 1, 1]}, "point 2 has -2"),
        ({"weights": [1, 1, None, 1, 1, 1]}, "point 3 has none"),
        ({"weights": ["heavy"] * 6}, "A weight must be"),
        ({"weights": [1]}, "one weight for each point"),
        ({"classes": list("ABCDEF")}, "6 classes; the limit is 5"),
        ({"classes": list("ABC"), "y": [0, 1, 2, 3, 0, 0]}, "from 0 to 2"),
    ],
)
def test_bad_weights_and_classes_get_their_reason(change, message):
    assert message in answer(Request(points=DOSES.to_json() | change))["error"]
