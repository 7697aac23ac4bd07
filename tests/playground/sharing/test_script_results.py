"""The Python script prints the screen's weights, and plots the fit."""

import numpy as np
import pytest

from playground.fitting.trained import run
from playground.sharing.exports.script import python_script
from tests.playground.sharing.test_weighted_exports import SCHEMES, scene_with


def executed(scene):
    script = {}
    exec(python_script(scene), script)
    return script


@pytest.fixture
def pyplot(monkeypatch):
    pyplot = pytest.importorskip("matplotlib.pyplot")
    monkeypatch.setattr(pyplot, "show", lambda: pyplot.gcf().canvas.draw())
    yield pyplot
    pyplot.close("all")


@pytest.mark.parametrize("scheme", SCHEMES[:3])
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    ("features", "dimensions"), [("polynomial", 1), ("polynomial", 2), ("lift", 2)]
)
def test_curved_weights_are_in_the_screens_units(features, dimensions, classes, scheme, capsys):
    settings = {"features": features, "degree": 3, "standardise": True, **scheme}
    scene = scene_with(classes, False, dimensions, **settings)
    script, best = executed(scene), run(scene).tracks[0].best
    assert script["w"] == pytest.approx(best.w, abs=2e-3)
    assert script["b"] == pytest.approx(best.b, abs=2e-3)
    printed = capsys.readouterr().out
    assert printed.count("w for x") + printed.count("w for (x") == best.w.shape[-1]
    assert printed.isascii()
    assert "pip install matplotlib" in printed


@pytest.mark.parametrize("dimensions", [1, 2])
@pytest.mark.parametrize("classes", [2, 3])
def test_each_model_gets_a_panel_with_the_points_under_their_own_names(classes, dimensions, pyplot):
    names = (r"$\nonsense$", "_'{b}\"", "c")[:classes]
    scene = scene_with(classes, False, dimensions, names, model="both")
    panels = executed(scene)["panels"][0]
    assert [ax.get_title() for ax in panels] == ["Logistic regression", "SVM"]
    for ax in panels:
        assert tuple(text.get_text() for text in ax.get_legend().get_texts()) == names
        dots = np.vstack([it.get_offsets() for it in ax.collections[-classes:]])
        assert sorted(dots[:, 0]) == sorted(scene.points.x[:, 0])


def test_the_plotted_boundary_is_the_apps(pyplot):
    scene = scene_with(2, False, features="polynomial", l2=1, standardise=True)
    boundary = executed(scene)["ax"].collections[2].get_paths()[0].vertices
    assert run(scene).tracks[0].best.decision(boundary) == pytest.approx(0, abs=1e-3)
