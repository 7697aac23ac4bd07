"""Links and scene files: the round trip, damage of every kind, and links that a person types."""

import base64
import json
import zlib
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import core
from core.settings import Choice, Range, Switch
from playground.app_state import NAVIGATION, AppState
from playground.fitting.trained import run
from playground.lessons import LESSONS
from playground.messages import END
from playground.protocol.answer import answer_text
from playground.scene import Scene, scene_of
from playground.scene.points import LARGEST, Points
from playground.scene.settings import GHOST, SETTINGS, TRAINING, Numbers, Ranges, checked
from playground.scene.sources import RECIPE, make_points
from playground.sharing.links import ALTERED, DECLARED, LONGEST_LINK, read_link, write_link
from playground.sharing.scene_files import LARGEST_FILE, read_scene_file, write_scene_file


def quick(examples):
    return settings(max_examples=examples, derandomize=True, database=None, deadline=None)


COORDINATES = st.floats(-LARGEST, LARGEST) | st.integers(-500, 500).map(lambda it: it / 100)
CEILINGS = {"n": 40, "steps": 40}  # to keep the tests quick


def values(setting):
    if isinstance(setting, Switch):
        return st.booleans()
    if isinstance(setting, Choice):
        return st.sampled_from(list(setting.options))
    if isinstance(setting, Range):
        high = CEILINGS.get(setting.key, setting.high)
        within = (st.integers if setting.whole else st.floats)(setting.low, high)
        return (
            within
            | st.just(setting.default)
            | st.just(0 if setting.zero else setting.low)
            | (st.just(setting.special.word) if setting.special else st.nothing())
        )
    if isinstance(setting, Ranges):
        axis = st.tuples(st.floats(-100, 100), st.floats(0.01, 100)).map(
            lambda it: (it[0], sum(it))
        )
        return st.lists(axis, min_size=1, max_size=2).map(lambda axes: sum(axes, ()))
    if isinstance(setting, Numbers):
        least = setting.lengths[0]
        return st.lists(COORDINATES, min_size=least, max_size=min(setting.lengths[-1], 4))
    one_model = some(TRAINING).filter(lambda chosen: chosen.get("model") != "both")
    return one_model.map(lambda chosen: GHOST.write(checked(TRAINING, chosen)))


def some(declared):
    return st.fixed_dictionaries({}, optional={key: values(it) for key, it in declared.items()})


RECIPES, CHOICES, PLACES = some(RECIPE), some(SETTINGS), some(NAVIGATION)


@st.composite
def points(draw):
    recipe = checked(RECIPE, draw(RECIPES))
    if draw(st.booleans()):
        return make_points(recipe)
    count, dimensions = draw(st.integers(0, 6)), draw(st.integers(1, 2))

    def several(strategy, size):
        return draw(st.lists(strategy, min_size=size, max_size=size))

    return Points(
        np.reshape(several(COORDINATES, count * dimensions), (count, dimensions)),
        np.array(several(st.integers(0, 1), count), dtype=np.int64),
        np.cumsum(several(st.integers(1, 1000), count), dtype=np.int64) - 1,
        recipe,
        axes=tuple(several(st.text(max_size=8), dimensions * draw(st.booleans()))),
        classes=tuple(several(st.text(max_size=8), 2)),
        private=draw(st.booleans()),
    )


@st.composite
def scenes(draw):
    drawn = draw(points())
    ends = st.lists(COORDINATES, min_size=2, max_size=2, unique=True).map(sorted).map(tuple)
    own = drawn != make_points(drawn.recipe)
    viewport = draw(st.none() | st.tuples(*[ends] * drawn.dimensions)) if own else None
    return Scene.of(drawn, draw(CHOICES), viewport)


SCENES = scenes()
STATES = st.builds(lambda scene, place: AppState(scene).navigated(place), SCENES, PLACES)
JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=5)
    | st.just(10**400),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=5,
)


def clicked(count, **changes):
    random = np.random.default_rng(0)
    x = random.uniform(-5, 5, (count, 2)).round(2)
    return scene_of(x, random.integers(0, 2, count), **changes)


def packed(data):
    return base64.urlsafe_b64encode(zlib.compress(json.dumps(data).encode())).decode()


def refused_or_drawn(read, field, text):
    try:
        read(text)
    except ValueError:
        return
    reply = json.loads(answer_text(json.dumps({field: text, "show": True, "view": True})))
    assert "error" not in reply


@quick(120)
@given(STATES, st.none() | st.integers(0, END))
def test_a_link_gives_back_its_state(state, step):
    opened = read_link(write_link(state, step))
    assert (opened.state, opened.step, opened.notice) == (state, step, "")
    if state.scene.points != make_points(state.scene.points.recipe):
        assert opened.state.scene.viewport == state.scene.viewport


@quick(50)
@given(SCENES, st.integers(0, END))
def test_a_scene_file_gives_back_its_scene(scene, step):
    opened = read_scene_file(write_scene_file(scene, step))
    assert (opened.state.scene, opened.step) == (scene, step)
    assert opened.state.scene.viewport == scene.viewport


@pytest.mark.parametrize(
    "changes",
    [{"features": "rbf", "l2": 0}, {"data": "iris", "standardise": False}, {"data": "line"}],
)
def test_a_default_that_was_chosen_against_the_advice_survives(changes):
    state = AppState(scene_of(**changes))
    assert read_link(write_link(state)).state == state


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_beat_has_a_short_address_and_a_whole_link(lesson):
    for beat in range(1, len(LESSONS[lesson].beats) + 1):
        state = AppState().changed({"lesson": lesson, "beat": beat})
        assert write_link(state) == f"lesson={lesson}" + f"&beat={beat}" * (beat > 1)
        assert read_link(write_link(state)).state == state
        assert read_link(write_link(state, 3)).state == state


def test_two_hundred_clicked_points_fit_in_two_thousand_characters():
    scene = clicked(200, model="both", features="rbf", gamma=0.316, C=31.6, test=0.2, view="roc")
    after_erasing = np.sort(np.random.default_rng(0).choice(300, 200, replace=False))
    edited = replace(scene.points, ids=after_erasing)
    link = write_link(AppState(replace(scene, points=edited, viewport=run(scene).viewport)), 1234)
    room_for_the_host = 100
    assert len(link) + room_for_the_host <= 2000


@pytest.mark.parametrize("count", [1500, 6000])
def test_a_large_scene_has_no_link(count):
    assert write_link(AppState(clicked(count))) is None


def test_the_largest_scene_fits_in_a_file():
    count = core.MAX_POINTS
    x = -np.random.default_rng(0).uniform(1e-101, 1e-100, (count, 2))
    scene = Scene.of(Points(x, np.arange(count) % 2, np.arange(count) + 2**39))
    assert read_scene_file(write_scene_file(scene, 0)).state.scene == scene


@pytest.mark.parametrize("scene", [scene_of(data="moons", n=200, C=10), clicked(12, model="svm")])
def test_every_truncation_gives_a_message(scene):
    link = write_link(AppState(scene), 25)
    for length in range(1, len(link)):
        reply = read_or_refusal(link[:length])
        assert "cut off or edited" in reply, link[:length]


def read_or_refusal(link):
    try:
        return read_link(link).notice
    except ValueError as refusal:
        return str(refusal)


def test_every_changed_character_gives_a_message():
    link = write_link(AppState(clicked(5, model="svm", C=10)), 25)
    for at, character in enumerate(link):
        assert read_or_refusal(link[:at] + "27"[character == "2"] + link[at + 1 :]), at


def test_an_edited_link_opens_with_a_notice():
    opened = read_link(write_link(AppState(scene_of(C=10))).replace("C=10", "C=20"))
    assert (opened.state.scene["C"], opened.notice) == (20, ALTERED)


def test_a_link_survives_reordering_escaping_and_trackers():
    state = AppState(clicked(5, start=(1, 2, 3), ghost="model=svm&C=10"))
    carried = urlencode([*parse_qsl(write_link(state))[::-1], ("utm_source", "mail")])
    opened = read_link(f"?{carried}")
    assert (opened.state, opened.notice) == (state, "")


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("v=3&data=moons", "newer Boundary Lab"),
        ("v=0", "cut off or edited"),
        ("data=moons&check=1234", "cut off or edited"),
        ("data=" + "a" * 2 * LONGEST_LINK, "longer than the limit"),
        ("v=1&points=" + packed({"ids": [0] * 10**6}), "points cannot be read"),
        ("data=mons", "data must be one of .*moons"),
        ("n=3", "n must be a whole number from 4"),
        ("C=nan", "C must be a number"),
        ("step=-1", "step must be"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_link_is_refused_in_words(link, words):
    with pytest.raises(ValueError, match=words):
        read_link(link)


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ("", {"data": "overlap"}),
        ("data=moons&n=200&model=svm", {"data": "moons", "n": 200, "model": "svm"}),
        ("Model=SVM&c=10", {"model": "svm", "C": 10}),
        ("C=inf", {"C": "hard"}),
        ("standardize&shading=false", {"standardise": True, "shading": False}),
        ("features=rbf", {"l2": 0.1}),
        ("features=rbf&lambda=0", {"l2": 0}),
        ("data=iris", {"standardise": True}),
        ("data=moons&utm_source=mail&fbclid=1&embed=true&", {"data": "moons"}),
    ],
)
def test_a_typed_link_means_what_it_says(link, expected):
    opened = read_link(link)
    assert {key: opened.state.scene[key] for key in expected} == expected
    assert opened.notice == ""


def test_a_typed_link_starts_from_its_lesson():
    name, lesson = next(iter(LESSONS.items()))
    opened = read_link(f"C=7&lesson={name}&beat=99&present&step=end")
    assert opened.state == AppState(
        lesson.beats[-1].scene.changed(C=7), name, len(lesson.beats), True
    )
    assert opened.step == END


def test_a_misspelt_setting_is_named():
    opened = read_link("data=moons&modle=svm")
    assert opened.state.scene["data"] == "moons"
    assert "'modle'" in opened.notice
    assert "Did you mean model?" in opened.notice


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (write_scene_file(Scene.of(), 0)[:-20], "cut off"),
        ("[" * 100_000, "not a scene file"),
        ('{"points": []}', "not a Boundary Lab scene file"),
        ('{"format": "boundary-lab scene", "version": 3}', "newer Boundary Lab"),
        ('{"format": "boundary-lab scene", "version": 1}', "needs points and settings"),
        (" " * (LARGEST_FILE + 1), "larger than the limit of 5 MB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_scene_file_is_refused_in_words(text, words):
    with pytest.raises(ValueError, match=words):
        read_scene_file(text)


def test_a_scene_file_may_be_saved_again_by_an_editor():
    text = "\ufeff" + json.dumps(json.loads(write_scene_file(Scene.of(), 0)), indent=2)
    assert read_scene_file(text).state.scene == Scene.of()


WORDS = st.sampled_from(["", "1", "-1", "nan", "1e999", "1,2", "%", "\ud800", "²", "model=both"])


@quick(80)
@given(st.dictionaries(st.sampled_from([*DECLARED, "v", "step", "points"]), WORDS | st.text()))
def test_fuzzed_fields_are_refused_or_drawn(fields):
    refused_or_drawn(read_link, "link", "&".join(map("=".join, fields.items())))


@quick(60)
@given(STATES)
def test_any_valid_link_can_be_drawn(state):
    brief = state.scene.changed(steps=5)
    refused_or_drawn(read_link, "link", write_link(replace(state, scene=brief)))


@quick(100)
@given(st.sampled_from(list(Scene.of().points.to_json())), JUNK)
def test_fuzzed_points_are_refused_or_drawn(key, junk):
    data = json.loads(write_scene_file(clicked(3, steps=5), 0))
    data["points"][key] = junk
    refused_or_drawn(read_scene_file, "file", json.dumps(data))
    steps = {"ids": [0, 1, 1]} if key != "ids" else {}
    refused_or_drawn(read_link, "link", f"v=1&steps=5&points={packed(data['points'] | steps)}")
    refused_or_drawn(read_link, "link", f"v=1&points={packed(junk)}")


@quick(100)
@given(st.sampled_from([*SETTINGS, "step", "version", "points", "settings"]), JUNK)
def test_fuzzed_settings_are_refused_or_drawn(key, junk):
    data = json.loads(write_scene_file(clicked(3, steps=5), 0))
    (data["settings"] if key in SETTINGS else data)[key] = junk
    refused_or_drawn(read_scene_file, "file", json.dumps(data))
