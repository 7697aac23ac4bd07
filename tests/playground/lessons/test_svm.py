"""What the lessons on SVMs and on data say, against what the app computes."""

import math

import numpy as np
import pytest

import core
from core.outcomes import CONVERGED_GAP, Outcome
from playground.lessons import LESSONS
from playground.scene import scene_of
from tests.playground.lessons.claims import (
    added,
    arrival,
    best,
    claims,
    degrees,
    fit,
    history,
    index,
    kept,
    moved,
    now,
    outcome,
    pair,
    right,
    shown,
    status,
)
from tests.playground.lessons.sliders import notches

SVM = 1  # its track, when both models show
WIDEST = (4, -3, -4, 3)  # grips on the best line through the ten tidy points


def same_line(one, other, track=0):
    return fit(one, track=track).theta == pytest.approx(fit(other, track=track).theta, abs=1e-6)


def width(scene):
    return fit(scene).margin_width


@claims("widest-margin", 1)
def test_the_distance_to_the_line(scene, says):
    line, point = fit(scene), (2, 4)
    score, length = now(scene).scores[index(scene, point)], now(scene).norm
    measured = shown(scene.changed(chosen=index(scene, point)), "geometric")
    says(f"w = {pair(line.w)} and b = {round(line.b, 9) + 0:g}", f"triangle at {point}")
    says(f"f = {score:g} and {{|w|}} = {length:g}", f"is {measured} away")


@claims("widest-margin", 2)
def test_only_the_functional_margin_scales(scene, says):
    doubled = scene.changed(scale=2 * scene["scale"])
    says(f"scale to {doubled['scale']:g}")
    says(f"from {shown(scene, 'functional')} to {shown(doubled, 'functional')}")
    says(*(f"stays at {shown(each, 'geometric')}" for each in (scene, doubled)))


@claims("widest-margin", 3)
def test_the_canonical_scale(scene, says):
    assert now(scene).margins.argmin() == scene["chosen"]
    scale = round(scene["scale"] / now(scene).margins.min(), 9)
    assert shown(scene.changed(scale=scale), "functional") == "1"
    assert float(shown(scene, "geometric")) == pytest.approx(1 / scale)
    says(f"= {scale:g}, and", f"= {1 / scale:g}")


@claims("widest-margin", 4)
def test_no_hand_beats_the_optimum(scene, says):
    margin, points = best(scene).margin_width / 2, scene.points
    says(f"{margin:.3g}, and no line beats it")
    assert f"margin is {margin:.3g}: 100%" in status(scene.changed(hand=WIDEST))
    assert now(scene).margins.min() < 0.6 * margin
    assert points.y[best(scene).support].tolist() == [0, 1, 1]


@claims("widest-margin", 5)
def test_the_hard_margin(scene, says):
    says(f"margin was {width(scene) / 2:.2g}", f"w = {pair(fit(scene).w)}")
    says(f"= {now(scene).norm:.2g}, and", f"2 / {{|w|}} = {width(scene):.2g} wide")


@claims("hinge-descent", 1)
def test_a_line_can_escape_every_fine(scene, says):
    assert core.SVM.loss.value(now(scene).margins).any()
    assert now(scene.changed(hand=WIDEST)).margins.min() > 1.3  # with room for an unsteady hand


@claims("hinge-descent", 2)
def test_points_let_go(scene, says):
    says(f"all {shown(scene, 'support', 0)} points")
    says(f"After 7 steps, only {shown(scene, 'support', 7)} are")
    for step in range(8):
        snapshot = now(scene, step)
        assert snapshot.pulling.tolist() == np.flatnonzero(snapshot.margins < 1).tolist()


@claims("hinge-descent", 3)
def test_only_shrinking_steps_settle(scene, says):
    assert np.ptp(history(scene).objectives[-50:]) > 0.1 * best(scene).objective
    settled = scene.changed(rate="auto")
    assert outcome(settled) is Outcome.CONVERGED
    assert best(scene).objective == pytest.approx(best(scene).w @ best(scene).w / 2)
    steps = history(settled)
    assert steps.rate(-1) < max(map(steps.rate, range(len(steps)))) / 100
    says(f"within {math.ceil(steps.gap(-1) * 1e5) / 1e5:.3%}")
    says(f"objective of {shown(settled, 'objective')}")


@claims("hinge-descent", 4)
def test_smo_finds_the_same_answer(scene, says):
    alpha = history(scene).alpha(-1)
    assert now(scene).margins[alpha > 0] == pytest.approx(1, abs=0.01)
    says(f"the {len(alpha)} weights", f"Only {np.count_nonzero(alpha)},")
    says(f"objective is {fit(scene).objective:.3f}")


@claims("support-vectors", 1)
def test_only_ringed_points_move_the_band(scene, says):
    assert len(now(scene).support) == 3
    assert same_line(scene, moved(scene, (-4, -3), (-2, -1)))
    assert width(moved(scene, (-1, 0), (0, 1))) < 0.7 * width(scene)


@claims("support-vectors", 2)
def test_deleting_the_others_moves_nothing(scene, says):
    ringed, count = now(scene).support, len(scene.points)
    assert not scene["standardise"]
    assert same_line(scene, kept(scene, ringed))
    says(f"w = {pair(fit(scene).w)} and b = {fit(scene).b:.2g}", f"to {count} points")
    says(f"away {count - len(ringed)} of", f"The {len(ringed)} support vectors")


@claims("support-vectors", 3)
def test_deleting_a_support_vector_widens_the_band(scene, says):
    assert len(now(scene).support) == len(scene.points)
    for triangle in (1, 2):
        two = kept(scene, [0, triangle])
        says(f"from {width(scene):.1f} to {width(two):.1f}")
        assert degrees(best(two).w) == pytest.approx(degrees(two.points.x[1] - two.points.x[0]))


@claims("support-vectors", 4)
def test_the_forces_balance(scene, says):
    rows = now(scene).support
    (circle, one, other), x = now(scene).alpha[rows], scene.points.x[rows]
    says(f"alpha = {one:.3g}", f"alpha = {other:.3g}", f"{circle:.3g}. Then")
    terms = f"{one:.3g} {pair(x[1])} + {other:.3g} {pair(x[2])} - {circle:.3g} {pair(x[0])}"
    says(f"{terms} = {pair(fit(scene).w)}")


@claims("support-vectors", 5)
def test_a_misclassified_point_is_a_support_vector(scene, says):
    point = (-3, -2)
    says(f"near {point}", f"C = {scene['C']:g}")
    snapshot = now(added(scene, 1, point))
    assert snapshot.wrong[-1]
    assert len(scene.points) in snapshot.support
    assert snapshot.alpha[snapshot.margins < 0.99] == pytest.approx(scene["C"])


STRAY = (1, 1)


@claims("soft-margin", 1)
def test_one_point_squeezes_the_band(scene, says):
    assert len(scene.points) == 10
    says(f"is {width(scene):.2g} wide", f"at {STRAY}")
    says(f"about {width(added(scene, 0, STRAY)):.1f}")


@claims("soft-margin", 2)
def test_one_point_breaks_the_hard_margin(scene, says):
    inside = (3, 2.5)
    says(f"about {inside}")
    assert outcome(scene) is Outcome.CONVERGED
    assert outcome(moved(scene, STRAY, inside)) is Outcome.INSEPARABLE


@claims("soft-margin", 3)
def test_slack_and_its_price(scene, says):
    margin = now(scene).margins[index(scene, STRAY)]
    slack = core.SVM.loss.value(margin)
    says(f"m = {margin:.1f}", f"C = {scene['C']}", f"= {slack:.1f}, so")
    says(f"pays {scene['C'] * slack:.2f}")


@claims("soft-margin", 4)
def test_a_lower_price_gives_up_the_stray(scene, says):
    cheap = scene.changed(C=0.1)
    assert same_line(scene, scene.changed(C="hard"))
    assert np.flatnonzero(now(cheap).wrong).tolist() == [index(scene, STRAY)]
    says(f"C = {scene['C']:g}", "slowly to 0.1", f"from {width(scene):.1f} to {width(cheap):.1f}")


@claims("soft-margin", 5)
def test_too_low_a_price_gives_up_a_class(scene, says):
    says("{} circles here, and {} triangles".format(*np.bincount(scene.points.y)), "C = 0.001")
    corners = [(x, y) for x in (-5, 5) for y in (-5, 5)]
    assert (fit(scene.changed(C=0.001)).decision(corners) < 0).all()


TOP = (2.3, 4)


@claims("logistic-vs-svm", 1)
def test_the_two_losses(scene, says):
    says(
        "margin of 2",
        f"exactly {core.SVM.loss.value(2):g}",
        f"loss, {core.Logistic.loss.value(2):.2f}",
    )


@claims("logistic-vs-svm", 2)
def test_easy_points_move_only_the_logistic_line(scene, says):
    for track in (0, SVM):
        assert [best(scene, track).b, degrees(best(scene, track).w)] == pytest.approx(
            [0, 0], abs=1e-4
        )
    says("near (2.5, 4)", "about 20°")
    crowded = added(scene, 1, (2.5, 4), (2.9, 3.6), (2.7, 4.4))
    assert round(degrees(fit(crowded).w), -1) == 20
    assert same_line(scene, crowded, SVM)


@claims("logistic-vs-svm", 3)
def test_the_pull_fades(scene, says):
    far = moved(scene, TOP, (4.9, 4))
    assert 0 < degrees(fit(far).w) < degrees(fit(scene).w) / 3
    assert same_line(scene, far, SVM)


@claims("logistic-vs-svm", 4)
def test_the_svm_stirs_at_its_margin(scene, says):
    assert same_line(scene, moved(scene, TOP, (2.05, 4)), SVM)
    inside = moved(scene, TOP, (1.8, 4))
    assert degrees(fit(inside, track=SVM).w) > 1
    assert not now(inside, track=SVM).wrong[-1]


@claims("kernels", 1)
def test_only_the_radius_separates_the_rings(scene, says):
    assert "Every line gets some wrong" in status(scene)
    squares, y = (scene.points.x**2).sum(axis=1), scene.points.y
    assert squares[y == 1].max() < squares[y == 0].min()


@claims("kernels", 2)
def test_the_sheet_cuts_a_circle(scene, says):
    assert right(scene) == len(scene.points)
    assert outcome(scene) is Outcome.CONVERGED
    assert fit(scene).w[2] < 0 < fit(scene).b  # so the score is positive on a disc


@claims("kernels", 3)
def test_only_the_rbf_kernel_follows_spirals(scene, says):
    says(f"gets {shown(scene.changed(features='rbf'), 'accuracy')}")
    for features in core.FEATURES.keys() - {"rbf"}:
        assert right(scene.changed(features=features)) < 0.8 * len(scene.points)


def held_out_accuracy(scene):
    snapshot = now(scene)
    return 1 - snapshot.wrong[~snapshot.trained.training].mean()


@claims("kernels", 4)
def test_a_large_gamma_overfits(scene, says):
    narrow = scene.changed(gamma=100)
    assert held_out_accuracy(scene) > 0.9
    says(f"from {scene['gamma']} to 100", f"reaches {shown(narrow, 'accuracy')}")
    says(f"falls to {shown(narrow, 'test')}")


@claims("kernels", 5)
def test_the_test_points_prefer_a_middling_gamma(scene, says):
    swept = {gamma: held_out_accuracy(scene.changed(gamma=gamma)) for gamma in notches("gamma")}
    peak = max(swept.values())
    winners = [gamma for gamma, accuracy in swept.items() if accuracy == peak]
    assert winners == [gamma for gamma in swept if winners[0] <= gamma <= winners[-1]]
    says(f"down to {min(swept)}", f"about {winners[0]:.1f} and {winners[-1]:.1f}")
    says(f"peaks at {peak:.1%}")
    assert max(swept[min(swept)], swept[scene["gamma"]]) < peak - 0.15
    assert shown(scene, "accuracy") == "100%" != shown(scene.changed(gamma=winners[0]), "accuracy")


IN_CM = LESSONS["normalisation"].beats[0].scene


@claims("normalisation", 1)
def test_the_new_leaf_is_a_circle(scene, says):
    assert scene.points.y[~now(scene).trained.training].tolist() == [0]
    assert shown(scene, "test") == "100%"


@claims("normalisation", 2)
def test_stretching_changes_the_verdict(scene, says):
    says("multiplied by 10")
    assert scene.points.x == pytest.approx(IN_CM.points.x * (10, 1))
    assert abs(degrees(fit(scene).w)) < 10
    assert shown(scene, "test") == "0%"


@claims("normalisation", 3)
def test_standardising_brings_it_back(scene, says):
    standardised = scene.changed(standardise=True)
    assert (shown(scene, "test"), shown(standardised, "test")) == ("0%", "100%")
    for other in (IN_CM, IN_CM.changed(standardise=True)):
        assert now(standardised).scores == pytest.approx(now(other).scores, abs=0.02)


@claims("normalisation", 4)
def test_no_rate_suits_both_axes(scene, says):
    says(f"these {scene['steps']} steps", f"{scene['rate']} crawls", "0.003 overshoots")
    assert outcome(scene) is Outcome.APPROACHING
    assert outcome(scene.changed(rate=0.003)) is Outcome.OVERSHOOTING
    assert all(arrival(scene.changed(rate=rate)) is None for rate in notches("rate"))
    automatic = scene.changed(rate="auto")
    gap = shown(automatic, "gap", scene["steps"])
    assert now(automatic).optimum
    assert f"ended {gap} from the best" in status(automatic)
    says(f"within {CONVERGED_GAP:.1%}", f"ends {gap} short")
    in_cm = scene_of(scene.points.x / (10, 1), scene.points.y)
    assert best(in_cm).w == pytest.approx(best(scene).w * (10, 1))


@claims("normalisation", 5)
def test_one_rate_suits_standardised_axes(scene, says):
    eased = scene.changed(standardise=True, rate=0.5)
    says("rate to 0.5", f"just {arrival(eased)} steps", f"under {CONVERGED_GAP:.1%}")
    assert fit(eased).w == pytest.approx(best(scene).w, rel=1e-3)


@claims("good-data", 1)
def test_overlap_multiplies_support_vectors(scene, says):
    noisy = scene.changed(noise=1)
    says(f"just {shown(scene, 'support')} of the {len(scene.points)}", "noise to 1")
    says(f"grows to {shown(noisy, 'support')}", f"falls to {shown(noisy, 'accuracy')}")


@claims("good-data", 2)
def test_accuracy_hides_a_lost_class(scene, says):
    rare = scene.points.y == 1
    assert (now(scene).scores < 0).all()
    found = (now(scene.changed(C=1)).scores[rare] > 0).sum()
    says(f"Only {rare.sum()} of these {len(rare)}", f"C = {scene['C']}")
    says(f"accuracy of {shown(scene, 'accuracy')}", f"C = 1 it finds {found} of the {rare.sum()}")


@claims("good-data", 3)
def test_only_an_outlier_on_the_wrong_side_matters(scene, says):
    harmless = added(scene, 1, (4.5, 4.5))
    harmful = added(harmless, 1, (-4.5, -4.5))
    assert same_line(scene, harmless)
    assert not same_line(scene, harmful)
    assert now(harmful).alpha[-1] == pytest.approx(scene["C"])
    assert right(harmful) == len(harmful.points) - 1
    assert outcome(harmful.changed(C="hard")) is Outcome.INSEPARABLE


@claims("good-data", 4)
def test_few_points_swing_the_line(scene, says):
    def swing(n):
        return np.ptp([degrees(fit(scene.changed(n=n, seed=seed)).w) for seed in range(4)])

    n = len(scene.points)
    says(f"just {n} points", "seeds 1, 2 and 3", "with 200 points")
    says(f"With {n} points it swings through more than {math.floor(swing(n) / 10) * 10}°")
    says(f"With 200, it stays within {math.ceil(swing(200) / 5) * 5}°")
