"""What holds for every lesson and every beat."""

import json
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from playground.fitting.positions import read_position
from playground.lessons import LESSONS, Beat
from playground.messages import Request
from playground.protocol.answer import answer
from playground.scene import Scene
from tests.playground.lessons import (  # noqa: F401  (CLAIMED)
    test_choosing,
    test_further,
    test_logistic,
    test_reading,
    test_svm,
)
from tests.playground.lessons.claims import CLAIMED, Words, status
from tests.playground.lessons.sliders import RANGES, check_within_reach, notches

ROOT = Path(__file__).parents[3]
BEATS = [(name, k + 1) for name, lesson in LESSONS.items() for k in range(len(lesson.beats))]

# How a sentence tells a student to change something, and what it calls each control.
ORDER = r"(?i)\b(?:raise|lower|set|sweep|tick|type|try|find|press|reveal)\b[^.?]*"
CALLED = {
    "rate": r"\brate\b|\\eta|Automatic",
    "scale": "scale",
    "steps": "the steps from",
    "momentum": r"\\beta",
    "l2": r"\\lambda",
    "l1": "L1 penalty",
    "class_weight": "Balance classes",
    "C": r"\bC\b",
    "gamma": r"\\gamma",
    "threshold": "threshold",
    "features": "features",
    "standardise": "Standardise",
    "view": "arithmetic",
    "noise": "noise",
    "seed": "seed",
    "flip": "flip",
    "reveal": "reveal",
    "train": "Train from here",
}


def test_the_course_is_numbered_without_gaps():
    assert [lesson.position for lesson in LESSONS.values()] == list(range(1, len(LESSONS) + 1))
    assert len(LESSONS) >= 17


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_has_three_to_six_beats(name):
    assert 3 <= len(LESSONS[name].beats) <= 6


def test_every_beat_has_its_claims_checked():
    assert set(BEATS) == CLAIMED


def test_a_phrase_vouches_only_for_whole_numbers():
    says = Words(Beat("Title", "It is $w = 0.15$.", "Try 20.", "Yes.", scene=None))
    for wrong in ("w = 0.1", "15", "Try 2"):
        with pytest.raises(AssertionError):
            says(wrong)
    says("w = 0.15")
    assert re.findall(r"\d+", says.unchecked) == ["20"]


@pytest.mark.parametrize(("name", "number"), BEATS)
def test_a_beat_shows_all_that_it_names(name, number):
    beat, link = LESSONS[name].beats[number - 1], f"lesson={name}&beat={number}"
    reply = answer(Request(link=link, show=True, view=True))
    json.dumps(reply, allow_nan=False)
    assert not reply.keys() & {"error", "notice"}
    assert reply["address"] == link.removesuffix("&beat=1")
    assert reply["playhead"] == {
        "step": read_position(beat.step or 0),
        "playing": beat.step is None,
    }

    show, (frame,) = reply["show"], reply["frames"]
    on_stage = [control["key"] for control in show["controls"] if control["place"] == "stage"]
    assert on_stage == [key for key in beat.controls if key != "view"]
    assert bool(show["tabs"]) == ("view" in beat.controls)
    assert set(beat.readouts) <= {key for key, *_ in frame["readouts"]["rows"]}
    if beat.scene["view"] != "curve":
        assert reply["view"].keys() & {"figure", "lines", "table"}
    for html in show["lesson"]["words"].values():
        words = "".join(ElementTree.fromstring(f"<p>{html}</p>").itertext())
        assert words
        assert not set(words) & set("$*\\{}"), "markup was left untypeset"


@pytest.mark.parametrize(("name", "number"), BEATS)
def test_a_beat_hands_over_the_tool_for_its_task_and_needs_no_keyboard(name, number):
    task = LESSONS[name].beats[number - 1].task
    card = answer(Request(link=f"lesson={name}&beat={number}", show=True))["show"]["lesson"]
    assert not card["edited"]
    if added := re.search(r"Add \w+ (circle|triangle)", task):
        assert card["tools"] == {"tool": "place", "label": int(added[1] == "triangle")}
    assert (card["tools"]["tool"] == "erase") == ("erase" in task.lower())
    assert not re.search("Space|→", task)
    assert "tap" in task or not re.search("hover|click", task.lower())


@pytest.mark.parametrize(("name", "number"), BEATS)
def test_a_beat_offers_each_control_that_its_words_or_status_say_to_use(name, number):
    beat = LESSONS[name].beats[number - 1]
    scenes = [beat.scene]
    for key in RANGES.keys() & set(beat.controls) - {"seed"}:
        values = notches(key)
        scenes += [beat.scene.changed(**{key: values[at]}) for at in (0, len(values) // 2, -1)]
    said = " ".join([beat.task, beat.answer, *map(status, scenes)])
    orders = " ".join(re.findall(ORDER, said))
    assert {key for key, words in CALLED.items() if re.search(words, orders)} <= set(beat.controls)


def test_a_value_is_within_reach_only_on_a_notch_or_typed():
    def beat(task, *controls):
        return Beat("Title", "Text.", task, "Yes.", Scene.of(), controls)

    check_within_reach(beat("Set it to 1.3.", "scale"), {"scale": 1.3})
    check_within_reach(beat("Type scale 1.25.", "scale"), {"scale": 1.25})
    with pytest.raises(AssertionError, match="skips"):
        check_within_reach(beat("Set it to 1.25.", "scale"), {"scale": 1.25})
    with pytest.raises(AssertionError, match="no control"):
        check_within_reach(beat("Set it to 1.3."), {"scale": 1.3})


def test_importing_the_lessons_trains_nothing():
    script = "import core; core.train = core.solve = core.pose = None; import playground.lessons"
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


def test_the_lecture_plans_cover_the_course():
    guide = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    linked = re.findall(r"\[([^]]+)\]\(http://localhost:8501/\?lesson=([\w-]+)&present=1\)", guide)
    assert linked == [(lesson.title, name) for name, lesson in LESSONS.items()]


def test_the_guides_example_is_a_lesson():
    guide = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    names = {"__package__": "playground.lessons"}
    exec(re.search(r"```python\n(.*?)```", guide, re.S)[1], names)
    assert names["LESSON"].position == len(LESSONS) + 1
