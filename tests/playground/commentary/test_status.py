"""The status says only what is true, and its buttons cure what it names."""

import re

import numpy as np
import pytest

from playground.fitting.trained import run
from playground.messages import END, EXACT
from playground.scene import scene_of
from playground.text.numbers import distance, percent
from tests.playground.looking import APART, XOR, frame_of, opened, readout, typed, vertices


def status(scene, step=END):
    return frame_of(scene, step)["status"]


def take(scene, label, step=END):
    offers = status(scene, step)["offers"]
    (change,) = (offer["change"] for offer in offers if offer["label"].startswith(label))
    return scene.changed(**change)


@pytest.mark.parametrize(
    ("scene", "step", "words"),
    [
        (scene_of(), END, "Exact optimum. 4 points are on the wrong side. Gradient ascent came"),
        (scene_of(), 0, "no boundary yet"),
        (scene_of(), 3, "points are on the wrong side."),
        (scene_of(rate=1e-5), END, "300 steps at this rate cannot go far enough"),
        (scene_of(rate=2), END, "overshooting, so lower the rate"),
        (scene_of(rate=10, l2=100), END, "diverged, so lower the rate"),
        (scene_of(rate=10, l2=100), EXACT, "Gradient ascent diverged, because its rate"),
        (scene_of(data="blobs"), END, "are separable, so the likelihood has no maximum"),
        (opened("quasi.csv"), END, "except those that lie exactly on it"),
        (scene_of(data="circles", model="svm", C="hard"), END, "no line puts every point on its"),
        (typed("model=svm&C=hard&rate=1"), END, "lower the rate. No hard margin exists"),
        (typed("model=svm&features=rbf&gamma=0.01&C=hard"), END, "A hard margin exists, but"),
        (typed("data=xor&model=svm&C=0.01"), END, "not unique: any b from"),
        (scene_of([[k, 2 * k] for k in range(4)], [0, 1, 0, 1]), END, "features are collinear"),
        (scene_of([[0, 1], [2, 2]], [1, 1]), END, "needs both classes"),
        (scene_of(data="plane"), END, "needs both classes"),
        (scene_of(*XOR, model="svm"), END, "The best w is 0, so there is no line"),
        (scene_of(*XOR), END, "The best w is 0, so there is no line"),
    ],
)
def test_the_status_tells_the_truth(scene, step, words):
    assert words in status(scene, step)["text"]


@pytest.mark.parametrize("scene", [scene_of(), scene_of(model="svm"), opened("digits.csv", l2=1)])
def test_a_unique_optimum_is_not_called_otherwise(scene):
    assert "unique" not in status(scene)["text"]


@pytest.mark.parametrize(
    ("scene", "reason", "button"),
    [
        (scene_of(data="challenger", standardise=False), "differ so much in size", "Standardise"),
        (scene_of(features="polynomial", degree=5, l2=1), "differ so much in size", "Use Newton"),
        (scene_of(steps=5), "given only 5 steps", "More steps"),
        (scene_of(rate=0.002), "cannot go far enough", "More steps"),
        (scene_of(rate=1e-5), "cannot go far enough", "Automatic η"),
        (scene_of(rate=5), "lower the rate", "Automatic η"),
        (scene_of(model="svm", rate=10), "lower the rate", "Automatic η"),
        (scene_of(model="svm", descent="stochastic", C=100, n=300), "noisy", "Use Shor"),
        (scene_of(model="svm", descent="smo", C=10_000), "two alphas at a time", "Use Shor"),
        (scene_of(data="blobs"), "separable", "Add a penalty"),
        (scene_of(model="svm", C="hard"), "No hard margin", "Use a soft margin"),
    ],
)
def test_a_run_that_ends_short_says_why_and_its_button_cures_it(scene, reason, button):
    assert reason in status(scene)["text"]
    assert "came within" in status(take(scene, button))["text"]


@pytest.mark.parametrize("model", ["logistic", "svm"])
@pytest.mark.parametrize("rate", [1, 10])
def test_the_lower_rate_that_is_offered_is_low_enough(model, rate):
    cured = take(scene_of(model=model, rate=rate), "Lower η")
    assert "lower the rate" not in status(cured)["text"]
    assert run(cured).tracks[0].run.gap(-1) < 0.05


def test_slow_progress_on_raw_powers_is_not_called_divergence():
    scene = opened("not_diverged.json").changed(ascent="gradient")
    assert "progress is slow" in status(scene)["text"]
    assert "came within" in status(take(scene, "Standardise"))["text"]
    assert not re.search("diverged|rate", status(opened("not_diverged.json"))["text"])


@pytest.mark.parametrize("share", [*np.geomspace(1e-9, 20, 200), 0.9951, 0.99996, 9.96])
def test_a_percentage_is_never_in_scientific_notation_nor_falsely_whole(share):
    assert "×" not in distance(share) + percent(min(share, 1))
    assert (percent(min(share, 1)) == "100%") == (share >= 1)


def laid_on_the_optimum(scene):
    return scene.changed(hand=vertices(scene, "boundary").ravel().tolist())


@pytest.mark.parametrize("settings", [{"model": "svm"}, {"model": "svm", "C": 0.05}, {"l2": 1}, {}])
def test_a_line_laid_on_the_optimum_gets_full_marks_at_the_scale_offered(settings):
    scene = laid_on_the_optimum(scene_of(**settings))
    if int(readout(scene, "accuracy").split(".")[0].rstrip("%")) < 50:
        scene = scene.changed(hand=scene["hand"][2:] + scene["hand"][:2])
    assert re.search(r"(100|99\.9)%", status(take(scene, "Use that scale"))["text"])


def test_a_hard_margin_by_hand_is_the_band_that_the_points_leave():
    best = scene_of(*APART, model="svm", C="hard", hand=(3, -1, 1, 3))
    assert "100% of the best" in status(best)["text"]
    assert readout(best, "width") == readout(best.changed(scale=3), "width") == "4.472"
    assert readout(best.changed(hand=(1, -1, 1, 3)), "width") == "2"


def test_no_line_is_a_share_of_a_best_that_does_not_exist():
    text = status(scene_of(*APART, hand=(3, -1, 1, 3), scale=20))["text"]
    assert "no maximum" in text
    assert "%" not in text


def test_the_count_of_wrong_points_agrees_with_the_accuracy():
    scene = scene_of(*APART, model="svm", C="hard", hand=(0, 0, 0, 1))  # a point is on the line
    assert "wrong" not in status(scene)["text"]
    assert readout(scene, "accuracy") == "100%"
    flipped = scene.changed(hand=(0, 1, 0, 0))
    assert "gets 3 points wrong" in status(flipped)["text"]
    assert readout(flipped, "accuracy") == "25%"


def test_a_ghost_stands_at_its_optimum_beside_a_line_fitted_by_hand():
    by_hand = scene_of(hand=(0, 0, 0, 1), ghost="model=svm")
    assert np.array_equal(vertices(by_hand, "ghost"), vertices(scene_of(model="svm"), "boundary"))
