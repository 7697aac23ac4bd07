"""The marks that explain: few by default, and each true to the numbers that it stands for."""

import csv

import numpy as np
import pytest
from scipy.special import expit
from statsmodels.discrete.discrete_model import Logit

from playground.contours import vertices_of
from playground.figures.plane import layers
from playground.figures.plane.backdrop import positions
from playground.figures.theme import Theme
from playground.figures.views import view_panel
from playground.fitting.timeline import timeline
from playground.fitting.trained import run
from playground.lessons import LESSONS
from playground.messages import END, Request
from playground.protocol.answer import answer
from playground.scene import scene_of
from tests.playground.looking import frame_of, typed, vertices


def ask(scene, **fields):
    return answer(Request(state=scene.to_json(), show=True, **fields))


def listed(scene, step=END):
    """The legend, as the stage lists it."""
    reply = ask(scene, step=step)
    marks = reply["frames"][0]["marks"]
    legend = reply["show"]["legend"]
    return [it["label"] for it in legend if any(marks[k]["x"] for k in it.get("layers", ()))]


def test_the_default_picture_has_few_marks():
    assert listed(scene_of()) == ["probability of Class 1", "boundary"]
    assert listed(scene_of(model="svm"), 30) == ["score", "margin", "boundary"]
    assert listed(scene_of(model="svm")) == ["score", "margin", "boundary", "support vectors"]


def test_a_view_turns_on_the_layers_that_it_needs_while_it_is_open():
    opened = scene_of(slack=True).changed(view="arithmetic")
    assert {"pulls", "numbers", "slack"} <= opened.display.layers
    assert opened.changed(view="curve") == scene_of(slack=True)
    assert typed("view=none") == scene_of()


def test_a_mistake_is_marked_on_the_point_itself():
    scene = scene_of(mistakes=True)
    wrong = run(scene).tracks[0].best.predict(scene.points.x) != scene.points.y
    assert sorted(vertices(scene, "misclassified").tolist()) == sorted(
        scene.points.x[wrong].tolist()
    )


def test_the_boundary_glides_along_a_step_while_the_numbers_stay_on_it():
    scene = scene_of()
    thetas, ticks = run(scene).tracks[0].run.thetas, timeline(run(scene))
    assert len(set(ticks)) > 280
    between, whole = frame_of(scene, 12.25), frame_of(scene, 12)
    b, *w = 0.75 * thetas[12] + 0.25 * thetas[13]
    assert vertices(scene, "boundary", 12.25) @ w + b == pytest.approx(0, abs=1e-12)
    assert (between["position"], between["step"]) == (12.25, 12)
    assert all(between[part] == whole[part] for part in ("readouts", "equations", "status"))


@pytest.mark.parametrize("model", ["logistic", "svm"])
@pytest.mark.parametrize("step", [0, 20])
def test_each_pull_is_as_long_as_its_term_in_the_gradient(model, step):
    scene = scene_of(model=model, pulls=True)
    arrows = vertices(scene, "pulls", step).reshape(-1, 5, 2)
    rows = [np.abs(scene.points.x - tail).sum(axis=1).argmin() for tail in arrows[:, 0]]
    terms = np.linalg.norm(run(scene).tracks[0].run.terms(step).rows, axis=1)
    ratios = np.linalg.norm(arrows[:, 1] - arrows[:, 0], axis=1) / terms[rows]
    assert ratios == pytest.approx(ratios[0])
    assert np.delete(terms, rows).max(initial=0) < 0.04 * terms.max()


def test_a_kernel_bump_is_the_level_lines_of_its_support_vectors_kernel():
    scene = scene_of(data="moons", model="svm", features="rbf", gamma=0.5)
    alpha = run(scene).tracks[0].best.alpha
    inside, outside = int(alpha.argmax()), int(alpha.argmin())
    squares = ((vertices(scene.changed(bump=inside), "bump") - scene.points.x[inside]) ** 2).sum(1)
    assert set(np.exp(-0.5 * squares).round(2)) == {0.1, 0.3, 0.5, 0.7, 0.9}
    assert len(vertices(scene.changed(bump=outside), "bump")) == 0


def test_one_feature_is_drawn_as_textbooks_draw_it():
    scene = scene_of(data="overlap1d", n=400, residuals=True)
    (x,), y = scene.points.x.T, scene.points.y
    assert np.abs(positions(run(scene))[:, 1] - y).max() < 0.12
    assert len(np.unique(positions(run(scene)), axis=0)) == 400
    b, w = Logit(y, np.column_stack([np.ones(400), x])).fit(disp=False).params
    sticks = vertices(scene, "residuals")[:, 1].reshape(-1, 2)
    assert sticks == pytest.approx(np.column_stack([y, expit(b + w * x)]))
    centres, shares = vertices(scene, "proportions").T
    assert len(shares) == 10
    assert shares == pytest.approx(expit(b + w * centres), abs=0.15)


def test_a_probe_gives_challengers_risk_and_comes_into_view():
    reply = ask(scene_of(data="challenger"), change={"probe": ["31"]}, spot=[65, 0.3])
    assert "31: 99.96% O-ring damage" in str(reply["frames"][0]["marks"][-1]["text"])
    assert reply["show"]["backdrop"]["layout"]["xaxis"]["range"][0] < 31
    assert reply["tip"] == "At 65\n48.8% O-ring damage"
    assert "each box" in ask(scene_of(), change={"probe": ["1", ""]})["error"]


def test_a_zoom_keeps_one_scale_causes_no_fit_and_can_be_reset():
    home, zoomed = ask(scene_of()), ask(scene_of(), change={"zoom": ["0", "4", "1", "2"]})
    layout = zoomed["show"]["backdrop"]["layout"]
    assert (layout["xaxis"]["range"], layout["yaxis"]["range"]) == ((0, 4), (-0.5, 3.5))
    assert all(zoomed["show"][key] == home["show"][key] for key in ("fit", "viewport"))
    assert "lower number" in ask(scene_of(), change={"zoom": [4, 0, 1, 2]})["error"]


@pytest.mark.parametrize(
    ("scene", "written"),
    [
        (scene_of(), "h = σ(−1.4 x₁ + 3.13 x₂ − 0.328)"),
        (scene_of(data="challenger"), "h = σ(−0.232 Launch temperature (°F) + 15)"),
        (scene_of([[0, 0], [4, 2]], [0, 1], model="svm"), "f = 0.4 x₁ + 0.2 x₂ − 1"),
        (scene_of([[-2], [2]], [0, 1], model="svm", features="rbf"), "f = Σ αᵢ sᵢ k(xᵢ, x) + 0"),
    ],
)
def test_the_equation_has_the_fits_numbers(scene, written):
    assert frame_of(scene)["equations"] == [written]


@pytest.mark.parametrize(
    ("settings", "names"),
    [
        ({"model": "svm", "C": 10, "ghost": "model=svm"}, ["C = 10", "ghost: C = 1"]),
        ({"ghost": "model=logistic&rate=0.01"}, ["η = auto", "ghost: η = 0.01"]),
        ({"ghost": "model=logistic&ascent=newton"}, ["Gradient ascent", "ghost: Newton's method"]),
        ({"ghost": "model=svm"}, ["Logistic", "ghost: SVM"]),
        ({"model": "both"}, ["Logistic", "SVM"]),
    ],
)
def test_a_comparison_has_one_name_and_one_style_everywhere(settings, names):
    scene = scene_of(**settings)
    shown = ask(scene)["show"]

    def styles(traces):
        return {it["name"]: (it["line"]["color"], it["line"]["dash"]) for it in traces}

    plane = styles(it["style"] for it in shown["legend"] if it["label"] in names)
    assert set(plane) == set(names)
    views = [view_panel(run(scene.changed(view=it)), 9, Theme()) for it in ("roc", "landscape")]
    for figure in (shown["run"]["curve"], *(view["figure"] for view in views)):
        named = styles(it for it in figure["data"] if it["showlegend"])
        assert figure["layout"]["showlegend"]
        assert named
        assert named.items() <= plane.items()


def test_points_have_the_same_numbers_in_every_view():
    scene = scene_of(test=0.3, view="arithmetic")
    rows = view_panel(run(scene), 5, Theme())["table"]["rows"][:-1]
    table = view_panel(run(scene.changed(view="table")), 5, Theme())["table"]
    by_number = {row[0]: dict(zip(table["head"], row, strict=True)) for row in table["rows"]}
    for number, h, *_ in rows:
        assert float(by_number[number]["probability"]) == pytest.approx(float(h), abs=1e-3)
        assert "test" not in by_number[number]["y"]
    names = [layer.name for layer in layers(run(scene), Theme())]
    labels = frame_of(scene)["marks"][names.index("numbers")]
    assert vertices_of(labels)[labels["text"].index("12")].tolist() == scene.points.x[11].tolist()
    assert ask(scene, hover=11)["tip"].startswith("Point 12: ")


def test_the_points_rise_from_the_floor_onto_the_bowl():
    trained = run(scene_of(data="fourteen", features="polynomial", l2=1, view="lifted"))
    (_, floor, *_), (bowl, risen, *_) = (
        map(vertices_of, view_panel(trained, END, Theme(rise=rise))["figure"]["data"])
        for rise in (0, 1)
    )
    assert np.ptp(floor[:, 1]) == pytest.approx(0, abs=1e-9)
    for x, height in (bowl.T, risen.T):
        assert height == pytest.approx(x**2)


def test_exports_state_a_moved_threshold_and_the_axes_names():
    scene = scene_of(data="iris", view="roc", threshold=0.8)
    assert "threshold 0.8" in ask(scene, export="svg")["file"]["text"]
    headings = next(csv.reader(ask(scene, export="history")["file"]["text"].splitlines()))
    assert headings[-2:] == ["w for Petal length (cm)", "w for Petal width (cm)"]


def test_every_lesson_has_a_card_with_a_question_and_a_picture():
    cards = answer(Request(gallery=True))["gallery"]
    assert [card["name"] for card in cards] == list(LESSONS)
    for card in cards:
        assert card["question"].endswith("?")
        assert sum(len(trace["x"]) > 0 for trace in card["picture"]["traces"]) >= 4
