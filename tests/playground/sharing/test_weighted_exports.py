"""The points, the history and the script, with weights, L1 and more than two classes."""

import numpy as np
import pytest
import sklearn

import core
from playground.fitting.trained import run
from playground.scene import Scene
from playground.scene.points import Points
from playground.tables import read_points
from tests.playground.sharing.test_exports import exported, rows

SCHEMES = [
    {"model": "logistic", "logistic_multiclass": "softmax", "l2": 0.5},
    {"model": "logistic", "logistic_multiclass": "ovr", "l2": 0.5},
    {"model": "svm", "svm_multiclass": "ovo"},
    {"model": "svm", "svm_multiclass": "ovr"},
]


def scene_with(classes=3, weighted=True, dimensions=2, names=None, **settings):
    random = np.random.default_rng(classes)
    y = np.r_[np.arange(10 * classes) % classes, [0] * 12]
    x = random.normal(size=(len(y), 2)) + 1.2 * np.c_[np.cos(2.1 * y), np.sin(2.1 * y)]
    details = {"weights": random.choice([0, 0.5, 1, 3, 20], len(y))} if weighted else {}
    details |= {"classes": names} if names else {}
    return Scene.of(Points.of(x[:, :dimensions], y, **details), {"steps": 4, **settings})


@pytest.mark.parametrize("dimensions", [1, 2])
@pytest.mark.parametrize("test", [0, 0.3])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("classes", [2, 3, 5])
def test_points_read_back(classes, weighted, test, dimensions):
    scene = scene_with(classes, weighted, dimensions, test=test)
    read, points = read_points(exported("points", scene).encode()), scene.points
    assert Points.of(read.x, read.y, classes=read.classes, weights=read.weights) == Points.of(
        points.x, points.y, weights=points.weights
    )


def test_classes_out_of_alphabetical_order_keep_their_numbers():
    scene = scene_with(names=("tulip", "iris", "rose"))
    assert np.array_equal(read_points(exported("points", scene).encode()).y, scene.points.y)


def test_a_divided_count_says_how_many_of_its_cases_train():
    scene = Scene.of(Points.of([[0], [1]], [0, 1], weights=[10, 20]), {"test": 0.3})
    sets = [row["set"] for row in rows(exported("points", scene))]
    assert sets == ["training 7, test 3", "training 14, test 6"]


@pytest.mark.parametrize("scheme", SCHEMES)
def test_the_history_holds_each_score(scheme):
    scene = scene_with(standardise=True, class_weight="balanced", **scheme)
    table, (track,) = rows(exported("history", scene)), run(scene).tracks
    names = list(dict.fromkeys(row["score"] for row in table))
    assert len(names) == 3
    for k, name in enumerate(names):
        own = [row for row in table if row["score"] == name]
        for row, fit in zip(own, [*track.run, track.best], strict=True):
            weights = [float(row[key]) for key in ("b", "w for x₁", "w for x₂")]
            assert weights == pytest.approx([fit.b[k], *fit.w[k]], rel=1e-10)


def assert_reproduces(scene):
    script, trained = {}, run(scene)
    with sklearn.config_context():
        exec(exported("script", scene), script)
    (track,), x = trained.tracks, script["X"]
    best, tolerance = track.best, 2e-3 if track.model.has_margin else 1e-5
    ours = best.decision(x)
    if trained.multiclass and track.model.multiclass == "ovo":
        ours = np.column_stack([part.decision(x) for part in best.parts])
    if trained.multiclass and track.model.multiclass == "softmax":
        ours = ours - ours.mean(axis=1, keepdims=True)
    assert script["scores"] == pytest.approx(ours, abs=tolerance, rel=tolerance)
    if track.is_linear and not (track.model.l1 and len(trained.fitted) == 4):  # else not unique
        assert script["w"] == pytest.approx(best.w, abs=tolerance)
        assert script["b"] == pytest.approx(best.b, abs=tolerance)
    return script


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("class_weight", ["none", "balanced"])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("classes", [2, 4])
def test_the_script_finds_the_optimum(classes, weighted, class_weight, scheme):
    settings = {"class_weight": class_weight, "standardise": classes == 4, "test": 0.2}
    assert_reproduces(scene_with(classes, weighted, **settings, **scheme))


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("features", core.FEATURES)
def test_the_script_takes_every_feature_map(features, scheme):
    assert_reproduces(scene_with(features=features, standardise=True, gamma=0.3, **scheme))


@pytest.mark.parametrize("features", core.FEATURES)
@pytest.mark.parametrize(
    "settings",
    [
        {"classes": 2, "weighted": False},
        {"classes": 2, "l2": 0.5, "class_weight": "balanced"},
        {"classes": 3},
        {"classes": 4},
        {"classes": 3, "logistic_multiclass": "ovr"},
    ],
)
def test_the_script_finds_the_l1_optimum(features, settings):
    assert_reproduces(scene_with(l1=1, features=features, standardise=True, gamma=0.3, **settings))


def test_the_script_finds_hard_margins_and_an_unpenalised_softmax():
    assert_reproduces(scene_with(l2=0))
    x, y = [[0, 0], [1, 0], [4, 0], [5, 1], [0, 4], [1, 6]], [0, 0, 1, 1, 2, 2]
    assert_reproduces(Scene.of(Points.of(x, y), {"model": "svm", "C": "hard"}))
