"""Links and scene files that people already hold. Add fixtures; never change one."""

import json
from hashlib import sha256
from pathlib import Path

import pytest

from playground.links import DECLARED, read_link
from playground.scene_files import read_scene_file
from playground.training import run

FOLDER = Path(__file__).parents[1] / "fixtures" / "version-1"
DEFAULTS = json.loads((FOLDER / "defaults.json").read_text("utf-8"))
CASES = json.loads((FOLDER / "expected.json").read_text("utf-8"))


def as_json(value):
    return json.loads(json.dumps(value))


def test_the_defaults_that_links_omit_never_change():
    assert as_json({key: DECLARED[key].default for key in DEFAULTS}) == DEFAULTS


@pytest.mark.parametrize("name", CASES)
def test_it_still_opens(name):
    case = CASES[name]
    if "link" in case:
        opened = read_link(case["link"])
    else:
        opened = read_scene_file((FOLDER / case["file"]).read_text("utf-8"))
    scene = opened.visit.scene
    assert (opened.step, opened.notice) == (case["step"], "")

    values = {**scene.points.recipe, **scene.settings, **opened.visit.tour}
    assert as_json({key: values[key] for key in DEFAULTS}) == DEFAULTS | case["settings"]
    points = scene.points.to_json()
    assert {key: points[key] for key in case["points"]} == case["points"]
    columns = json.dumps([points[key] for key in ("x", "y", "ids")])
    assert sha256(columns.encode()).hexdigest()[:16] == case["digest"]

    trained = run(scene)
    assert scene.points.ids[~trained.training].tolist() == case["held out"]
    for track, expected in zip(trained.tracks, case["optima"], strict=True):
        best = track.run.best
        assert best.objective == pytest.approx(expected["objective"], rel=1e-6)
        assert best.decision(scene.points.x[:3]) == pytest.approx(expected["scores"], abs=1e-4)
