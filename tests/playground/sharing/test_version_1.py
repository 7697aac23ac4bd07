"""Links and scene files that people already hold. Add fixtures; never change one."""

import json
from hashlib import sha256
from pathlib import Path

import pytest

from playground.fitting.trained import run
from playground.messages import END
from playground.scene import Scene
from playground.sharing.links import DECLARED, read_link, stored_points
from playground.sharing.scene_files import read_scene_file

FOLDER = Path(__file__).parents[2] / "fixtures" / "version-1"
DEFAULTS = json.loads((FOLDER / "defaults.json").read_text("utf-8"))
CASES = json.loads((FOLDER / "expected.json").read_text("utf-8"))
ITERATES = json.loads((FOLDER / "iterates.json").read_text("utf-8"))


def as_json(value):
    return json.loads(json.dumps(value))


def meaning_of(case):
    """The settings in today's words. A typed link has no version, so it takes today's defaults."""
    if "link" in case and not case["link"].startswith("v=1"):
        return as_json({key: DECLARED[key].default for key in DEFAULTS}) | case["settings"]
    settings = DEFAULTS | {"ascent": "nesterov", "descent": "shor", "view": "curve"}
    settings |= case["settings"]
    return settings | {"ghost": settings["ghost"].replace("logistic", "logistic&ascent=nesterov")}


def test_the_defaults_that_version_2_links_omit_never_change():
    defaults = json.loads((FOLDER.with_name("version-2") / "defaults.json").read_text("utf-8"))
    assert as_json({key: DECLARED[key].default for key in defaults}) == defaults


@pytest.mark.parametrize("name", CASES)
def test_it_still_opens(name):
    case = CASES[name]
    if "link" in case:
        opened = read_link(case["link"])
    else:
        opened = read_scene_file((FOLDER / case["file"]).read_text("utf-8"))
    scene = opened.state.scene
    assert (opened.step, opened.notice) == (case["step"], "")

    values = {**scene.points.recipe, **scene.settings, **opened.state.navigation}
    assert as_json({key: values[key] for key in DEFAULTS}) == meaning_of(case)
    points = as_json(stored_points(scene))
    assert {key: points[key] for key in case["points"]} == case["points"]
    columns = json.dumps([points[key] for key in ("x", "y", "ids")])
    assert sha256(columns.encode()).hexdigest()[:16] == case["digest"]

    trained = run(scene)
    assert scene.points.ids[~trained.training].tolist() == case["held out"]
    for track, expected in zip(trained.tracks, case["optima"], strict=True):
        best = track.run.best
        assert best.objective == pytest.approx(expected["objective"], rel=1e-6)
        assert best.decision(scene.points.x[:3]) == pytest.approx(expected["scores"], abs=1e-4)


def version_1(step=0, **settings):
    scene = {"points": Scene.of().points.to_json(), "settings": settings, "step": step}
    return read_scene_file(json.dumps({"format": "boundary-lab scene", "version": 1, **scene}))


@pytest.mark.parametrize("name", ITERATES)
def test_an_automatic_run_takes_the_steps_that_it_took(name):
    case = ITERATES[name]
    (track,) = run(version_1(**case["settings"]).state.scene).tracks
    for step, theta in case["thetas"].items():
        assert track.run.thetas[int(step), :3] == pytest.approx(theta, rel=1e-6)


def test_a_fixed_rate_stays_the_plain_method():
    scene = version_1(rate=0.01, ghost="model=svm").state.scene
    assert (scene["ascent"], scene["descent"]) == ("gradient", "hinge")
    assert scene["ghost"] == "model=svm&descent=shor"


@pytest.mark.parametrize("name", ITERATES)
def test_the_last_step_opens_on_the_optimum_that_it_stood_for(name):
    case = ITERATES[name]
    assert version_1(case["last step"], **case["settings"]).step == END


def test_the_layers_stay_as_they_were():
    assert version_1().state.scene.display.layers == {
        *("shading", "optimum", "margins", "support", "pulling", "slack", "mistakes", "arrow")
    }
    without = version_1(support=False, view="arithmetic").state.scene.display.layers
    assert without.isdisjoint({"support", "pulling", "pulls", "numbers"})
