"""Scenes, controls and the requests that carry them."""

import json

import numpy as np
import pytest

import core
from playground.fitting import trained as training
from playground.fitting.cache import BoundedCache
from playground.messages import END, Request
from playground.protocol.answer import answer, answer_text
from playground.protocol.request import Malformed
from playground.scene import scene_of

POINTS = {"x": [[0, 1], [0, 1]], "y": [0, 1]}


def controls(query):
    return answer(Request(link=query, show=True))["show"]["controls"]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "null",
        '{"nonsense": 1}',
        '{"step": -1}',
        '{"step": "3"}',
        '{"ahead": [-0.5]}',
        '{"rise": 2}',
        '{"pick": [1]}',
        '{"pick": ["a", 1]}',
        '{"weigh": {"id": 0, "text": 2}}',
        '{"change": []}',
        '{"state": []}',
        "[" * 10**5,
    ],
    ids=lambda text: text[:20],
)
def test_a_malformed_request_is_refused(text):
    with pytest.raises(Malformed):
        answer_text(text)


@pytest.mark.parametrize(
    ("points", "settings", "words"),
    [
        (POINTS | {"y": [0, 2]}, {}, "0 or 1"),
        (POINTS | {"y": [0]}, {}, "coordinates and a class"),
        (POINTS | {"x": [[0, 1]] * 3}, {}, "one or two coordinates"),
        (POINTS | {"x": [[0, float("nan")]]}, {}, "must be numbers"),
        (POINTS | {"x": [[0, "far"]]}, {}, "not columns of numbers"),
        (POINTS | {"ids": [4, 4]}, {}, "ids"),
        (POINTS | {"axes": ["one"]}, {}, "one name for each axis"),
        ({"x": [[0] * 50_001], "y": [0] * 50_001}, {}, "limit is 50,000"),
        (POINTS, {"C": -1}, "C must be a number from"),
        (POINTS, {"steps": 10**9}, "steps must be a whole number"),
        (POINTS, {"model": ["svm"]}, "model must be one of"),
        (POINTS, {"ghost": "model=both"}, "one model"),
        (POINTS, {"colour": "red"}, "no setting called 'colour'"),
    ],
)
def test_an_invalid_scene_gets_its_reason(points, settings, words):
    reply = answer_text(json.dumps({"id": 7, "state": {"points": points, "settings": settings}}))
    assert json.loads(reply).keys() == {"id", "error"}
    assert words in json.loads(reply)["error"]


@pytest.mark.parametrize(
    ("change", "replays"),
    [
        ({"model": "svm"}, True),
        ({"data": "xor"}, True),
        ({"l2": 3}, False),
        ({"view": "roc"}, False),
    ],
)
def test_a_new_model_or_data_set_replays_and_a_sweep_does_not(change, replays):
    reply = answer(Request(state=scene_of().to_json(), change=change, step=END))
    assert (reply["frames"][0]["step"] == 0) == replays == ("playhead" in reply)


def after(scene, **change):
    return answer(Request(state=scene.to_json(), change=change, show=True))


def control(reply, key):
    return next(each for each in reply["show"]["controls"] if each["key"] == key)


@pytest.mark.parametrize(
    ("key", "text", "value"),
    [
        ("l2", "1,000", 1000),
        ("l2", " 0,5", 0.5),
        ("l2", ".5", 0.5),
        ("steps", "10,000", 10_000),
        ("cutoff", "−1e-3", -0.001),
        ("C", "∞", "hard"),
        ("rate", "Automatic", "auto"),
    ],
)
def test_a_value_box_reads_numbers_as_a_table_does(key, text, value):
    assert after(scene_of(), **{key: text})["settings"][key] == value


@pytest.mark.parametrize(
    ("key", "text", "words"),
    [
        ("l2", "lots", "Penalty λ: “lots” is not a number"),
        ("l2", "2,000", "Penalty λ must be a number from 0 to 1,000"),
        ("rate", "inf", "Rate η: “inf” is not a number"),
        ("n", "10,5", "Points must be a whole number"),
    ],
)
def test_a_refused_value_is_named_by_its_label(key, text, words):
    assert after(scene_of(), **{key: text})["error"].startswith(words)


def test_a_typed_weight_is_read_as_a_value_is_and_leaves_the_playhead_alone():
    def weighed(text):
        return answer(Request(state=scene_of().to_json(), weigh={"id": 3, "text": text}, show=True))

    reply = weighed("1,000")
    assert reply["weighed"] == {"id": 3, "weight": 1000}
    assert not reply.keys() & {"points", "playhead"}
    assert reply["show"]["fit"] != weighed("1")["show"]["fit"]
    assert weighed("lots")["error"].startswith("Weight: “lots” is not a number")
    assert weighed("-2")["error"].startswith("A weight must be 0, or a number from")


def test_the_data_box_shows_an_edit_and_its_data_set_resets_it():
    state = scene_of(data="moons").to_json()
    assert control(answer(Request(state=state, show=True)), "data")["value"] == "moons"
    state["points"]["x"][0][0] += 1
    box = control(answer(Request(state=state, show=True)), "data")
    assert dict(box["options"])[box["value"]] == "Moons (edited)"
    assert (
        answer(Request(state=state, change={"data": box["value"]}))
        .keys()
        .isdisjoint({"points", "error"})
    )
    reset = answer(Request(state=state, change={"data": "moons"}))
    assert reset["points"] == scene_of(data="moons").points.to_json()


@pytest.mark.parametrize("data", ["overlap", "penguins", "overlap1d", "challenger"])
@pytest.mark.parametrize("seed", range(5))
def test_fit_by_hand_gives_back_the_line_that_training_started_from(data, seed):
    scene, random = scene_of(data=data), np.random.default_rng(seed)
    ends = random.uniform(scene.points.x.min(axis=0), scene.points.x.max(axis=0), (2, 2))
    hand = ends.ravel().tolist() if seed else [ends[0, 0], ends[0, 1], ends[0, 0], ends[1, 1]]
    scene = scene.changed(hand=hand, scale=2.5)
    train = control(after(scene), "train")["change"]
    scene = scene.changed(**train)
    scene = scene.changed(**control(after(scene), "by-hand")["change"])
    assert scene["scale"] == 2.5
    assert control(after(scene), "train")["change"]["start"] == pytest.approx(train["start"])


def test_an_upload_that_is_standardised_says_so_and_offers_the_raw_numbers():
    salaries = {"x": [[31e3, 45e3, 78e3], [25, 41, 52]], "y": [0, 1, 1], "private": True}
    reply = answer(Request(points=salaries | {"axes": ["salary", "age"]}))
    assert reply["settings"]["standardise"]
    assert "Standardise is on because “salary” runs from" in reply["notice"]
    raw = answer(Request(state=reply, change=reply["offer"]["change"]))
    assert not raw["settings"]["standardise"]
    assert "notice" not in raw | answer(Request(points=POINTS))


def test_a_resumed_beat_keeps_its_edits_and_starts_at_its_own_step():
    beat = answer(Request(link="lesson=one-step&beat=4&rate=0.2"))
    kept = {key: beat[key] for key in ("points", "settings", "navigation")}
    elsewhere = scene_of().to_json() | {"navigation": {"present": True}}
    reply = answer(Request(state=elsewhere, resume=kept, show=True))
    assert (
        reply["settings"]["rate"],
        reply["frames"][0]["step"],
        reply["navigation"]["present"],
    ) == (
        0.2,
        1,
        True,
    )
    assert reply["show"]["lesson"]["edited"]
    assert answer(Request(state=kept, resume=elsewhere | {"step": 7}))["frames"][0]["step"] == 7


def test_uploaded_points_that_arrive_in_a_link_keep_their_address():
    upload = answer(Request(points=POINTS | {"private": True}, show=True, export="link"))
    assert upload["address"] is None
    opened = answer(Request(link=upload["link"], show=True))
    assert opened["address"].split("points=")[1][:-8] == upload["link"].split("points=")[1][:-8]


def test_a_kernel_lends_l2_and_takes_it_back_unless_the_person_set_it():
    assert scene_of(features="rbf")["l2"] > 0
    assert scene_of(features="rbf", l2=0)["l2"] == 0
    assert scene_of(features="rbf").changed(features="linear")["l2"] == 0
    assert scene_of(l2=5, features="rbf").changed(features="linear")["l2"] == 5


@pytest.mark.parametrize(
    ("query", "offered", "withheld"),
    [
        ("", {"l2", "rate", "ascent", "n", "by-hand"}, {"C", "gamma", "descent", "threshold"}),
        ("model=svm&descent=smo&features=rbf", {"C", "gamma"}, {"rate", "l2", "by-hand"}),
        ("model=both&view=roc&data=iris", {"C", "l2", "threshold", "cutoff"}, {"n", "pin"}),
    ],
)
def test_only_what_makes_sense_is_offered_and_nothing_twice(query, offered, withheld):
    keys = [control["key"] for control in controls(query)]
    assert len(keys) == len(set(keys))
    assert offered <= set(keys)
    assert not withheld & set(keys)


def test_the_axes_hold_still_in_a_gesture_and_become_honest_after_it():
    state = scene_of(standardise=True).to_json()
    before = state["viewport"] = answer(Request(state=state, show=True))["show"]["viewport"]
    state["points"]["x"][0] = [x / 2 for x in state["points"]["x"][0]]
    assert answer(Request(state=state, show=True, gesture=True))["show"]["viewport"] == before
    (left, right), (bottom, top) = answer(Request(state=state, show=True))["show"]["viewport"]
    across, up = scene_of().points.x.std(axis=0)
    assert (right - left) / (top - bottom) == pytest.approx(across / 2 / up)


def test_the_cache_is_bounded_by_count_and_by_weight():
    cache, made = BoundedCache(entries=3, weight=10, weigh=int), []
    for key in (1, 2, 3, 1, 4, 1, 2, 9, 2):
        assert cache.get(key, lambda key=key: made.append(key) or key) == key
    assert made == [1, 2, 3, 4, 2, 9, 2]


@pytest.mark.parametrize(("count", "holds"), [(2, True), (5, True), (6, False)])
def test_a_few_nearly_level_clicks_do_not_shrink_a_standardised_plane(count, holds):
    home = ((-5, 5), (-5, 5))
    x = [[-2, 2, -1, 1, -3, 3][:count], [2, 1.8, 1.9, 2, 1.8, 2.1][:count]]
    points = {"x": x, "y": [0, 1, 0, 1, 0, 1][:count]}
    state = {"points": points, "settings": {"standardise": True}, "viewport": home}
    assert (answer(Request(state=state, show=True))["show"]["viewport"] == home) == holds


def test_a_scene_too_heavy_for_the_cache_is_still_trained_only_once(monkeypatch):
    trained, train = [], core.optimise
    monkeypatch.setattr(
        training, "_trainings", BoundedCache(entries=9, weight=1, weigh=lambda _: 5)
    )
    monkeypatch.setattr(
        core, "optimise", lambda *a, **k: trained.append(a[0].model) or train(*a, **k)
    )
    for step in (3, 4):
        answer(Request(link=f"model=both&ghost=model%3Dsvm%26C%3D3&step={step}"))
    assert trained == [core.Logistic(), core.SVM(), core.SVM(3)]


def test_long_names_are_cut_to_fit_and_stay_distinct():
    names = [f"R&D <b> {'and so on ' * 15}{end}" for end in ("low", "high")]
    points = POINTS | {"axes": names, "classes": names}

    def shown(view):
        state = {"points": points, "settings": {"view": view}}
        return answer(Request(state=state, show=True, view=True, hover=0))

    reply = shown("roc")
    assert [row[0] for row in reply["view"]["table"]["rows"][:2]] == [
        "R&D <b> and so …o on low",
        "R&D <b> and so … on high",
    ]
    assert reply["tip"].startswith("Point 1: R&D <b> and so …o on low at")
    assert reply["show"]["legend"][0]["label"] == "R&D <b> and so …o on low"
    assert len(reply["show"]["backdrop"]["layout"]["xaxis"]["title"]["text"]) < 60
    assert shown("table")["view"]["table"]["head"][1] == "R&D <b> and so …o on low"
    across, *_ = shown("lifted")["view"]["figure"]["data"][-1]["text"]
    assert across == "R&amp;D &lt;b&gt; and so …o on low"


def test_the_legend_names_a_ghost_in_the_controls_own_words():
    ghost = "model%3Dlogistic%26ascent%3Dmomentum%26rate%3D0.05"
    legend = answer(Request(link=f"ghost={ghost}", show=True))["show"]["legend"]
    assert "ghost: Momentum, η = 0.05" in [entry["label"] for entry in legend]
