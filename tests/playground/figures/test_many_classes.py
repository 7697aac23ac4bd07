"""Three to five classes, against scikit-learn and against the fits' own predictions."""

import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix
from sklearn.svm import SVC

from playground.contours import vertices_of
from playground.figures.plane import layers
from playground.figures.plane.layers import PROBABILITY_SHADE
from playground.figures.theme import Theme
from playground.fitting.focus import focused
from playground.fitting.snapshot import snapshots
from playground.fitting.trained import run
from playground.messages import END, EXACT, Request
from playground.protocol.answer import answer
from playground.scene import Scene, scene_of
from playground.scene.points import Points
from playground.sharing.exports import EXPORTS
from tests.playground.looking import frame_of, readout, typed, vertices

WAYS = ["l2=1", "l2=1&logistic_multiclass=ovr", "model=svm", "model=svm&svm_multiclass=ovr"]


def asked(scene, **request):
    return answer(Request(state=scene.to_json(), **request))


def controls_of(reply):
    return {control["key"]: control for control in reply["show"]["controls"]}


def inside(marks, spots):
    """By the even-odd rule, as the outlines are filled."""
    outline = vertices_of(marks)
    (x0, y0), (x1, y1), (x, y) = outline[:-1].T, outline[1:].T, spots.T[:, :, None]
    with np.errstate(all="ignore"):
        crosses = ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) / (y1 - y0) * (x1 - x0))
    return crosses.sum(axis=1) % 2 == 1


@pytest.mark.parametrize("features", ["linear", "rbf&gamma=0.3"])
@pytest.mark.parametrize("way", WAYS)
def test_each_region_is_where_its_class_is_predicted(way, features):
    (now,) = snapshots(
        run(typed(f"data=kblobs&classes=4&noise=0.6&{way}&features={features}")), EXACT
    )
    spots = np.random.default_rng(0).uniform(-5, 5, (2000, 2))
    for label in range(4):
        drawn = inside(now.regions.won_by(label), spots)
        assert np.mean(drawn != (now.fit.predict(spots) == label)) < 0.003


def test_softmax_borders_lie_where_the_two_likeliest_classes_tie_and_meet_at_a_point():
    scene = typed("data=kblobs&l2=1")
    oracle = LogisticRegression(tol=1e-12, solver="newton-cholesky")
    oracle.fit(scene.points.x, scene.points.y)
    h = np.sort(oracle.predict_proba(vertices(scene, "boundary")))
    assert h[:, 2] == pytest.approx(h[:, 1], abs=2e-3)
    assert np.sum(h[:, 0] > 0.332) >= 3


def test_ties_are_drawn_where_the_votes_tie():
    (now,) = snapshots(
        run(typed("data=kblobs&classes=5&model=svm&noise=0.7&n=40&zoom=-2,2,-2,2")), EXACT
    )
    spots = np.random.default_rng(0).uniform(-2, 2, (4000, 2))
    tied = now.fit.tied(spots)
    assert tied.sum() > 100
    assert np.sum(inside(now.regions.ties(), spots) != tied) < 0.1 * tied.sum()


def test_the_matrix_and_the_support_vectors_are_scikit_learns():
    scene = typed("data=kblobs&classes=4&noise=0.6&model=svm&view=roc")
    x, y = scene.points.x, scene.points.y
    oracle = SVC(kernel="linear", tol=1e-9).fit(x, y)
    rows = asked(scene, view=True)["view"]["table"]["rows"]
    assert [list(map(int, row[1:5])) for row in rows[:4]] == confusion_matrix(
        y, oracle.predict(x)
    ).tolist()
    assert vertices(scene, "support vectors").tolist() == x[np.sort(oracle.support_)].tolist()

    pair = np.isin(y, (1, 3))
    own, singled = SVC(kernel="linear", tol=1e-9).fit(x[pair], y[pair]), scene.changed(focus="1-3")
    assert vertices(singled, "support vectors").tolist() == x[pair][np.sort(own.support_)].tolist()
    assert own.decision_function(vertices(singled, "part")) == pytest.approx(0, abs=1e-4)
    assert np.abs(own.decision_function(vertices(singled, "margin"))) == pytest.approx(1, abs=1e-4)


def test_a_preview_draws_a_focus_without_changing_the_scene_or_its_layers():
    scene = typed("data=kblobs&model=svm")
    plain, previewed = asked(scene, show=True), asked(scene, show=True, preview="0-2")
    assert previewed["frames"] == asked(scene.changed(focus="0-2"))["frames"] != plain["frames"]
    assert (previewed["show"], previewed["address"]) == (plain["show"], plain["address"])
    assert [pair["focus"] for pair in plain["show"]["pairs"]] == ["0-1", "0-2", "1-2"]


@pytest.mark.parametrize("way", WAYS)
def test_the_borders_glide_and_the_solver_alone_draws_the_optimum(way):
    scene = typed(f"data=kblobs&{way}")
    here, between, there = (snapshots(run(scene), step)[0] for step in (2, 2, 3))
    assert replace(between, part=0.25).theta == pytest.approx(
        0.75 * here.theta + 0.25 * there.theta
    )
    assert frame_of(scene, 2.5)["marks"] not in (
        frame_of(scene, 2)["marks"],
        frame_of(scene, 3)["marks"],
    )
    quick = asked(scene, show=True, solver_only=True)
    assert quick["show"]["run"] is None
    assert quick["frames"][0]["marks"] == frame_of(scene)["marks"]


@pytest.mark.parametrize("labels", [(0, 1), (0, 2), (1, 2)])
def test_a_class_with_no_points_is_not_fitted(labels):
    two = scene_of()
    three = Scene.of(Points.of(two.points.x, np.take(labels, two.points.y), classes=tuple("ABC")))
    assert frame_of(three) == frame_of(two)
    shades = {it.style["fillcolor"] for it in layers(run(three), Theme()) if it.name == "shading"}
    assert shades == {Theme().colour(f"class {label}", PROBABILITY_SHADE) for label in labels}
    assert asked(three, spot=[0, 0])["tip"].endswith("ABC"[labels[1]])


def test_a_softmax_pairs_landscape_is_a_slice_of_what_is_optimised():
    trained = run(typed("data=kblobs&l2=1&focus=0-2"))
    pair = focused(trained).tracks[0]
    around = pair.best.theta + 0.01 * np.vstack([np.zeros(3), np.eye(3), -np.eye(3)])
    at_best, *nearby = pair.training.objective(around)
    assert at_best == pytest.approx(trained.tracks[0].best.objective)
    assert max(nearby) < at_best


def test_the_status_names_the_part_that_has_no_optimum():
    status = frame_of(typed("data=iris3&logistic_multiclass=ovr&steps=5"))["status"]
    assert status["text"].startswith("setosa against the rest: These points are separable")
    assert readout(typed("data=iris3&l2=1"), "step") == "exact"


@pytest.mark.parametrize(
    ("query", "change", "runs"),
    [("ascent=newton", {"data": "kblobs"}, "gradient"), ("ascent=newton", {"l1": 1}, "proximal")],
)
def test_an_optimiser_that_cannot_run_gives_way_visibly(query, change, runs):
    reply = asked(typed(query), change=change, show=True)
    menu = controls_of(reply)["ascent"]
    label = dict(menu["options"])[menu["value"]]
    assert (menu["value"], reply["settings"]["ascent"]) == (runs, "newton")
    assert "newton" not in dict(menu["options"])
    assert reply["notice"].endswith(f"{label} runs instead.")
    assert label in frame_of(typed(query).changed(**change))["status"]["text"]


@pytest.mark.parametrize("kind", ["svg", "animation"])
def test_exports_show_every_class(kind):
    text = EXPORTS[kind].write(typed("data=penguins3&model=svm&steps=5&test=0.2"), END, Theme())
    assert all(json.dumps(name) in text for name in ("Adélie", "Chinstrap", "Gentoo (test)"))
    assert "one against one" in text
