"""What a frame draws and says, checked against the geometry and against other libraries."""

import json
import math
import re
from itertools import pairwise

import numpy as np
import plotly.graph_objects as go
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import confusion_matrix, roc_auc_score

import core
from playground.contours import vertices_of
from playground.figures.curve import curve
from playground.figures.frames import frames
from playground.figures.plane import backdrop
from playground.figures.theme import Theme
from playground.figures.views import view_panel
from playground.fitting.split import held_out
from playground.fitting.timeline import timeline
from playground.fitting.trained import run
from playground.messages import END, EXACT, TICKS, Request
from playground.protocol.answer import answer
from playground.scene import Scene, scene_of
from playground.scene.points import Points
from playground.scene.settings import OPTIMISER, VIEW
from playground.text.numbers import number
from tests.playground.looking import APART, XOR, frame_of, vertices


def test_margin_lines_pass_through_the_support_vectors():
    scene = scene_of(*APART, model="svm")
    assert vertices(scene, "support vectors").tolist() == [[0, 0], [4, 2]]
    assert vertices(scene, "boundary") @ [0.4, 0.2] == pytest.approx([1, 1], abs=5e-3)
    assert sorted(vertices(scene, "margin") @ [0.4, 0.2]) == pytest.approx([0, 0, 2, 2], abs=5e-3)


def test_slack_runs_along_w_from_each_point_to_its_own_margin():
    scene = scene_of(model="svm", slack=True)
    fit, ends = run(scene).tracks[0].run[25], vertices(scene, "slack", 25)
    short = (2 * scene.points.y - 1) * fit.decision(scene.points.x) < 1 - 1e-6
    assert ends[::2].tolist() == scene.points.x[short].tolist()
    assert fit.decision(ends[1::2]) == pytest.approx(2 * scene.points.y[short] - 1)
    assert (ends[1::2] - ends[::2]) @ [-fit.w[1], fit.w[0]] == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("features", ["polynomial", "lift", "polykernel", "rbf"])
def test_a_curved_boundary_lies_where_the_score_is_zero(features):
    scene = scene_of(data="circles", model="svm", features=features, standardise=True)
    assert np.abs(run(scene).tracks[0].best.decision(vertices(scene, "boundary"))).max() < 0.01


def test_no_line_is_drawn_where_the_best_w_is_zero():
    assert len(vertices(scene_of(*XOR, model="svm"), "boundary")) == 0


def test_no_edge_shows_in_the_shading_where_the_best_w_is_zero():
    scene = scene_of([[-3, 1], [3, 2], [1, -3], [0, 4], [0.2, 0.3]], [1, 1, 1, 1, 0], model="svm")
    assert run(scene).tracks[0].run.best.flat
    shades = np.vstack([vertices_of(marks) for marks in frame_of(scene)["marks"][:4]])
    assert set(np.abs(shades).ravel()) == {5}


def test_a_crowd_is_thinned_only_in_motion_and_says_so():
    scene = scene_of(n=2000, model="svm", pulling=True)
    (moving,), still = frames(scene, [10], moving=True), frame_of(scene, 10)
    assert moving["rough"]
    assert moving["footnote"]
    assert not still["footnote"]
    pulling = run(scene).tracks[0].run.pulling(10)
    assert len(vertices(scene, "pulling on this step", 10)) == len(pulling)


@pytest.mark.parametrize("model", ["logistic", "svm"])
def test_playback_spends_its_time_where_the_boundary_moves(model):
    trained = run(scene_of(model=model, rate=0.002, steps=20_000))
    steps = timeline(trained)[: TICKS + 1]
    assert (len(steps), steps[0], steps[-1]) == (TICKS + 1, 0, 20_000)
    assert all(a <= b for a, b in pairwise(steps))
    assert steps[int(0.85 * TICKS)] < 2000


def test_test_points_reach_neither_the_fit_nor_the_standardiser():
    scene = scene_of(test=0.3, standardise=True, model="svm")
    kept = run(scene).training
    alone = core.train(core.SVM(), scene.points.x[kept], scene.points.y[kept], standardise=True)
    assert abs((~kept).sum() - 18) <= 1
    assert np.array_equal(run(scene).tracks[0].run.thetas, alone.thetas)
    assert not np.array_equal(held_out(np.arange(60), 0.3, 1), ~kept)


def test_roc_and_confusion_matrix_match_scikit_learn():
    scene = scene_of(view="roc", threshold=0.8, noise=0.8)
    shown = view_panel(run(scene), END, Theme())
    scores, y = run(scene).tracks[0].best.decision(scene.points.x), scene.points.y
    assert number(roc_auc_score(y, scores), 3) in shown["caption"]
    counts = [[int(cell) for cell in row[1:3]] for row in shown["table"]["rows"][:2]]
    assert counts == confusion_matrix(y, scores > math.log(4)).tolist()


def test_the_table_gives_alpha_and_its_kkt_case():
    x, y = [[-3], [-2], [-1], [1], [2], [3], [-2.5]], [0, 0, 0, 1, 1, 1, 1]
    table = view_panel(run(scene_of(x, y, model="svm", view="table")), END, Theme())["table"]
    columns = dict(zip(table["head"], zip(*table["rows"], strict=True), strict=True))
    assert columns["α"] == ("0", "0.722", "1", "0.722", "0", "0", "1")
    assert columns["KKT case"][:3] == ("α = 0", "0<α<C", "α = C")


def lifted_traces(orbit, **settings):
    scene = scene_of(data="circles", model="svm", view="lifted", **settings)
    shown = view_panel(run(scene), END, Theme(orbit=orbit))
    return run(scene).tracks[0].run, shown["figure"]["data"]


def unprojected(pick, **settings):
    """A trace's vertices in the cube from -1 to 1, from its front and side elevations."""
    (trained, front), (_, side) = (lifted_traces((turn, 0), **settings) for turn in (0, np.pi / 2))
    (x, z), (y, _) = (vertices_of(pick(traces)).T for traces in (front, side))
    (across, up) = np.nanmax(vertices_of(front[0]), axis=0)  # the walls
    return trained, np.column_stack([x / across, y / across, z / up])


def test_the_lifted_sheet_is_the_boundary():
    def sheet(traces):
        return next(trace for trace in traces if trace.get("name") == "flat boundary")

    trained, corners = unprojected(sheet, features="lift")
    radius = np.hypot(*trained.problem.points.T).max()  # the box holds a bowl of this radius
    middle, half = np.array([[0, 0, radius**2 / 2], [2 * radius, 2 * radius, radius**2]])
    half *= 0.58
    assert len(corners) >= 4
    assert (middle + half * corners) @ trained.best.w + trained.best.b == pytest.approx(0, abs=0.01)


def test_the_sheet_veils_just_the_points_on_its_far_side():
    _, traces = lifted_traces((0.6, 1.4), features="lift")  # from above, class 1 lies beneath
    assert [len(trace["x"]) for trace in traces[2:4] + traces[5:7]] == [0, 30, 30, 0]


def test_the_surface_stands_at_the_height_of_the_score():
    for pick in (lambda traces: traces[3], lambda traces: traces[9]):  # a shade, and the mesh
        trained, cube = unprojected(pick, features="rbf", gamma=0.2)
        cube = cube[~np.isnan(cube).any(axis=1)]
        top = 1.3 * np.abs(trained.best.decision(trained.problem.points)).max()
        assert len(cube) > 50
        assert top * cube[:, 2] == pytest.approx(trained.best.decision(5 * cube[:, :2]), abs=0.02)


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (-0.0, "0"),
        (-1.23456, "−1.235"),
        (123456.7, "123,457"),
        (2.5e-9, "2.5×10⁻⁹"),
        (9999.7, "10,000"),
        (math.nan, "–"),
    ],
)
def test_numbers_are_written_as_on_the_board(value, written):
    assert number(value) == written


@pytest.mark.parametrize("view", VIEW.options)
@pytest.mark.parametrize(
    "query", ["model=both&test=0.2&chosen=2", "data=fourteen&features=polynomial"]
)
def test_plotly_accepts_every_figure(query, view):
    reply = answer(Request(link=f"{query}&view={view}&descent=smo&step=9", show=True, view=True))
    show, marks = reply["show"], reply["frames"][0]["marks"]
    traces = [layer["style"] | moving for layer, moving in zip(show["layers"], marks, strict=True)]
    traces += show["backdrop"]["styles"]
    assert len(go.Figure(traces, show["backdrop"]["layout"]).data) == len(traces)
    for figure in filter(None, [show["run"]["curve"], (reply["view"] or {}).get("figure")]):
        assert go.Figure(figure["data"], figure["layout"]).data


@st.composite
def awkward_scenes(draw):
    """Few points on a coarse grid, so that they repeat and line up, at any scale and offset."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    count, dimensions = draw(st.integers(0, 12)), draw(st.integers(1, 2))
    x = random.integers(-2, 3, (count, dimensions)) * draw(st.sampled_from([1, 1, 0, 1e-6, 1e9]))
    x = x * [draw(st.sampled_from([1, 1, 1, 1e-12, 1e-160])), 1][:dimensions]
    classes = draw(st.sampled_from([2, 2, 3, 3, 5]))
    weights = random.choice(draw(st.sampled_from([[1], [1], [0, 1, 7], [1e-6, 0.5, 1e6]])), count)
    x, y = x + draw(st.sampled_from([0, 0, 1e7])), random.integers(0, classes, count)
    points = Points.of(x, y, classes=tuple("ABCDE"[:classes]), weights=weights)
    choices = {
        "model": ["logistic", "svm", "both"],
        "features": list(core.FEATURES),
        **{choice.key: list(choice.options) for choice in (VIEW, *OPTIMISER.values())},
        "C": [0.001, 1, 100_000, "hard"],
        "l2": [0, 1000],
        "l1": [0, 0, 1],
        "class_weight": ["none", "balanced"],
        "logistic_multiclass": ["softmax", "ovr"],
        "svm_multiclass": ["ovo", "ovr"],
        "focus": ["all", "1", "0-2", "3-4"],
        "probe": [(), (1,) * dimensions],
        **{layer: [False, True] for layer in ("pulls", "slack", "arrow", "optimum", "mistakes")},
        "degree": [2, 6],
        "rate": ["auto", 1e-5, 10],
        "steps": [1, 40],
        "standardise": [False, True],
        "test": [0, 0.5],
        "chosen": [-1, 0],
        "hand": [(), (), (0, 0, 0, 0), (0, 1, 1, 0)],
        "ghost": ["", "model=svm&steps=5"],
    }
    return Scene.of(points, {key: draw(st.sampled_from(values)) for key, values in choices.items()})


@settings(max_examples=300, derandomize=True, deadline=None)
@given(awkward_scenes(), st.sampled_from([0, 0.5, 1, END, EXACT]))
def test_any_scene_can_be_drawn_and_never_shows_nan(scene, step):
    request = Request(state=scene.to_json(), step=step, show=True, view=True, hover=0)
    reply = answer(request)
    if (reply["view"] or {}).get("progress", 1) < 1:
        reply |= answer(Request(state=scene.to_json(), step=step, view=True))
    (reply["view"] or {}).pop("source", None)  # Python may well say math.inf
    text = json.dumps(reply, allow_nan=False)
    assert "error" not in reply
    assert not {"nan", "inf"} & set(re.findall(r"\w+", text.lower()))
    low, high = np.array(reply["show"]["viewport"]).T
    assert ((low <= scene.points.x) & (scene.points.x <= high)).all()
    assert (low < high).all()


@pytest.mark.parametrize(
    "change", [{"hand": ()}, {"data": "moons"}, {"model": "both"}, {"features": "rbf"}]
)
def test_a_revealed_optimum_and_a_scale_go_however_a_hand_fit_ends(change):
    by_hand = scene_of(hand=(0, 0, 0, 1), optimum=True, scale=3)
    assert (by_hand.changed(**change)["optimum"], by_hand.changed(**change)["scale"]) == (False, 1)
    assert by_hand.changed(C=2)["optimum"]


def test_the_curve_shows_a_run_that_bounces_far_from_the_optimum():
    trained = run(scene_of(rate=5))
    low, high = curve(trained, Theme())["layout"]["yaxis"]["range"]
    objectives = trained.tracks[0].run.objectives
    assert np.mean((low <= objectives) & (objectives <= high)) > 0.9


def test_points_that_share_a_place_on_a_line_can_all_be_seen():
    scene = scene_of(data="challenger", mistakes=True)
    still = backdrop(run(scene), Theme())
    heights = [
        still["stacked"].get(str(point), still["rails"][y])
        for point, y in zip(scene.points.ids, scene.points.y, strict=True)
    ]
    drawn = np.c_[scene.points.x, heights]
    assert len(np.unique(drawn, axis=0)) == 23
    assert len(np.unique(vertices(scene, "misclassified"), axis=0)) == 3
