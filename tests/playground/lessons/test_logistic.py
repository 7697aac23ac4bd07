"""What the lessons on fitting logistic regression say, against what the app computes."""

import math

import numpy as np
import pytest

import core
from core.outcomes import CONVERGED_GAP, Outcome
from playground.app_state import AppState
from playground.figures.views.landscape import slice_of
from playground.figures.views.roc import roc_curve
from playground.fitting.trained import run
from playground.protocol.controls import controls
from playground.scene import scene_of
from playground.scene.settings import VIEW
from tests.playground.lessons.claims import (
    added,
    arrival,
    best,
    claims,
    fit,
    history,
    moved,
    now,
    of_class,
    outcome,
    pair,
    probabilities,
    right,
    shown,
    status,
)


@claims("fit-by-hand", 1)
def test_the_sigmoid_is_a_half_on_the_line(scene, says):
    for cut, scale in [(-2, 1), (1, 1), (1, 5)]:
        line = fit(scene.changed(hand=(cut, 0, cut, 1), scale=scale))
        assert line.w == pytest.approx([scale])
        says(f"always {core.sigmoid(line.decision([[cut]]))[0]:g}")


@claims("fit-by-hand", 2)
def test_the_likelihood_is_a_product(scene, says):
    order = np.argsort(scene.points.x[:, 0])
    h, y = probabilities(scene)[order].round(2), scene.points.y[order]
    p = np.where(y, h, 1 - h)
    says("{:g}, {:g}, {:g} and {:g}".format(*h), " × ".join(f"{each:g}" for each in p))
    says(f"about {math.exp(fit(scene).objective):.2f}")
    assert p[1:3].max() < p[[0, 3]].min()


@claims("fit-by-hand", 3)
def test_the_product_underflows(scene, says):
    count, many = len(scene.points), 2000
    says(f"With {count} points", f"of {count} numbers", f"with {many:,}")
    says(f"about 10^{{{fit(scene).objective / math.log(10):.0f}}}")
    crowd = scene.changed(n=many).changed(hand=scene["hand"])
    assert math.prod(core.sigmoid(now(crowd).margins).tolist()) == 0


@claims("fit-by-hand", 4)
def test_a_hand_can_reach_the_best(scene, says):
    goal = best(scene)
    length = math.hypot(*goal.w)
    foot, along = -goal.b * goal.w / length**2, np.array([-goal.w[1], goal.w[0]])
    placed = scene.changed(hand=(*(foot - along), *(foot + along)), scale=round(length, 1))
    says(f"close to {math.exp(fit(placed).objective - goal.objective):.0%}")
    says(f"= {goal.objective:.2f}", f"about {length:.1f}", f"only {shown(placed, 'accuracy')}")


@claims("fit-by-hand", 5)
def test_training_recovers_from_a_dreadful_start(scene, says):
    assert right(scene) < len(scene.points) / 2
    button = next(it for it in controls(AppState(scene), run(scene), []) if it["key"] == "train")
    trained = scene.changed(**button["change"])
    assert fit(trained, 0).theta == pytest.approx(fit(scene).theta)
    assert outcome(trained) is Outcome.CONVERGED
    says(button["label"], f"= {fit(trained).objective:.2f} again")


def gradient(scene, step):
    """(b, w...), by the lesson's own formula."""
    errors = scene.points.y - probabilities(scene, step)
    return np.r_[errors.sum(), errors @ scene.points.x]


@claims("one-step", 1)
def test_the_first_errors(scene, says):
    (h,) = set(probabilities(scene, 0))
    assert not now(scene, 0).has_line
    says(f"h is {h}", f"triangle's error is {1 - h:+}", f"circle's is {0 - h}")


@claims("one-step", 2)
def test_the_first_gradient(scene, says):
    circles, triangles = (pair(of_class(scene, label).sum(axis=0)) for label in (0, 1))
    g, h = gradient(scene, 0), probabilities(scene, 0)[0]
    says(f"up to {triangles}", f"circles' to {circles}", f"g_b = {g[0]:g}")
    says(f"{h} {triangles} - {h} {circles} = {pair(g[1:])}")
    assert np.bincount(scene.points.y).tolist() == [2, 3]


@claims("one-step", 3)
def test_the_first_step(scene, says):
    g, before, after = gradient(scene, 0), fit(scene, 0), fit(scene, 1)
    assert after.theta == pytest.approx(scene["rate"] * g)
    says(f"g_w = {pair(g[1:])}", f"g_b = {g[0]:g}", f"eta = {scene['rate']}")
    says(f"w = {pair(after.w)} and b = {after.b:g}")
    says(f"from {before.objective:.2f} to {after.objective:.2f}")


@claims("one-step", 4)
def test_the_largest_error(scene, says):
    h, steps = probabilities(scene, 1), history(scene)
    errors = scene.points.y - h
    worst = np.abs(errors).argmax()
    point = scene.points.x[worst]
    assert scene.points.y[worst] == 1
    says(f"triangle at {pair(point)}", f"h = {h[worst]:.2f}")
    says("{:.2f} (1, {:g}, {:g})".format(errors[worst], *point))
    # The words send the student to the arithmetic, so they must share its notation and its terms.
    says(VIEW.options["arithmetic"], "(1, x_i)")
    assert "(1, x_i)" in dict(steps.working(1))["The gradient"]
    assert steps.terms(1).rows[worst] == pytest.approx(errors[worst] * np.r_[1, point])
    assert steps.terms(1).gradient == pytest.approx(gradient(scene, 1))


@claims("one-step", 5)
def test_the_pulls_cancel(scene, says):
    assert gradient(scene, scene["steps"]) == pytest.approx(0, abs=0.01)
    assert probabilities(scene).sum() == pytest.approx(scene.points.y.sum(), abs=0.01)
    says(f"{scene.points.y.sum()}, the number of triangles")


@claims("step-size", 1)
def test_no_start_is_a_trap(scene, says):
    assert outcome(scene) is Outcome.CONVERGED
    cut = slice_of(now(scene).track)
    for across in np.linspace(*cut.ranges[0], 3):
        for up in np.linspace(*cut.ranges[1], 3):
            started = scene.changed(start=cut.theta_at(across, up))
            assert outcome(started) is Outcome.CONVERGED


@claims("step-size", 2)
def test_too_small_a_rate(scene, says):
    says(f"= {scene['rate']}, all {scene['steps']} steps")
    assert (np.diff(history(scene).objectives) > 0).all()
    assert math.dist(fit(scene).theta, (0, 0)) < math.dist(best(scene).theta, (0, 0)) / 5
    assert arrival(scene.changed(rate=0.08)) is None
    says("About 0.1", f"to {CONVERGED_GAP:.1%} by step {arrival(scene.changed(rate=0.1))}")


@claims("step-size", 3)
def test_too_large_a_rate(scene, says):
    assert scene["rate"] == 5 * 0.1
    says(f"rate of 0.1 is good, is {scene['rate']} five times")
    moves = np.diff(history(scene).thetas[:, 1])
    assert (moves[1:] * moves[:-1] < 0).mean() > 0.5
    assert outcome(scene) is outcome(scene.changed(steps=5000)) is Outcome.OVERSHOOTING


@claims("step-size", 4)
def test_momentum(scene, says):
    assert history(scene).thetas == pytest.approx(history(scene.changed(ascent="gradient")).thetas)
    assert arrival(scene) is None
    assert outcome(scene.changed(momentum=0.9)) is Outcome.CONVERGED
    assert history(scene.changed(momentum=0.99)).thetas[:, 0].min() < 1.5 * best(scene).b < 0
    assert "lower the rate" in status(scene.changed(momentum=0.99))
    says(f"rate of {scene['rate']}", "to 0.9, and then to 0.99", "0.9 gathers", "0.99 sails")


@claims("step-size", 5)
def test_newton(scene, says):
    says(f"took {arrival(scene.changed(ascent='gradient', steps=100))} steps")
    says(f"Just {arrival(scene)} to close the gap to {CONVERGED_GAP:.1%}")
    assert f"in {arrival(scene) + 1} steps" in status(scene)


def best_by_hand(scene):
    cuts = scene.points.x[:, 0] + 0.005
    return max(right(scene.changed(hand=(x, up, x, 1 - up))) for x in cuts for up in (0, 1))


@claims("fourteen-points", 1)
def test_one_cut_is_not_enough(scene, says):
    assert np.bincount(scene.points.y).tolist() == [8, 6]
    says(f"{len(scene.points) - best_by_hand(scene)} at best")
    says(f"accuracy of {best_by_hand(scene) / len(scene.points):.1%}")


@claims("fourteen-points", 2)
def test_the_likeliest_cut_is_not_the_most_accurate(scene, says):
    says(f"got {best_by_hand(scene)} of the {len(scene.points)}")
    says(f"Only {right(scene)}, or {shown(scene, 'accuracy')}")


@claims("fourteen-points", 3)
def test_the_square_makes_a_bump(scene, says):
    squared = scene.changed(degree=2)
    assert right(scene) < right(squared) == len(scene.points)
    assert np.sign(fit(squared).decision([[-5], [0], [5]])).tolist() == [-1, 1, -1]
    says("Degree 2", "degree 2", f"all {right(squared)} points")


@claims("fourteen-points", 4)
def test_a_parabola_has_two_cuts_at_most(scene, says):
    says("triangle at 4.5")
    harder = added(scene, 1, 4.5)
    assert outcome(scene) is Outcome.SEPARABLE
    assert outcome(harder) is Outcome.CONVERGED
    assert now(harder).wrong.any()
    assert outcome(harder.changed(degree=3)) is Outcome.SEPARABLE


@claims("fourteen-points", 5)
def test_the_bump_never_stops_growing(scene, says):
    counts = scene["steps"], 1000, 10_000
    fits = [fit(scene.changed(steps=count)) for count in counts]
    says("from {:,} to {:,}, then to {:,}".format(*counts))
    says("goes " + ", ".join(f"{each.w[1]:.1f}" for each in fits))
    assert outcome(scene) is Outcome.SEPARABLE
    assert fits[0].objective < fits[1].objective < fits[2].objective < 0


@claims("separable", 1)
def test_a_larger_scale_is_always_likelier(scene, says):
    heights = [fit(scene.changed(scale=scale)).objective for scale in np.geomspace(0.05, 20, 12)]
    assert (np.diff(heights) > 0).all()
    assert -1e-6 < heights[-1] < 0


@claims("separable", 2)
def test_the_weight_grows_with_the_log_of_the_work(scene, says):
    counts = scene["steps"], 1000, 10_000
    w = [fit(scene.changed(steps=count)).w[0] for count in counts]
    says(f"After {counts[0]} steps", "after {:,} steps, and after {:,}".format(*counts[1:]))
    says(f"w is {w[0]:.1f}", f"{w[1]:.1f}, then {w[2]:.1f}", f"about {np.diff(w).mean():.1f}")


@claims("separable", 3)
def test_a_penalty_brings_the_maximum_back(scene, says):
    assert (len(scene.points), best(scene)) == (8, None)
    says("lambda to 1", f"w = {fit(scene.changed(l2=1)).w[0]:.1f}")


@claims("separable", 4)
def test_the_bias_is_not_penalised(scene, says):
    y = scene.points.y
    assert probabilities(scene.changed(l2=1000)) == pytest.approx(y.mean(), abs=0.01)
    says("is 1,000", f"{y.mean()}, not one half: {y.sum()} of the {len(y)}")


@claims("separable", 5)
def test_one_stray_point_brings_the_maximum_back(scene, says):
    says("about 2.5")
    assert (scene["l2"], best(scene)) == (0, None)
    for x in (2.2, 2.5, 2.8):
        assert outcome(added(scene, 0, x)) is Outcome.CONVERGED
        assert fit(added(scene, 0, x)).w[0] < fit(scene).w[0] / 5


def errors(scene):
    """False positives, and false negatives."""
    return tuple(np.bincount(scene.points.y[now(scene).wrong], minlength=2).tolist())


def area(scene):
    across, up = roc_curve(now(scene).scores, scene.points.y).T
    return np.trapezoid(up, across)


@claims("threshold", 1)
def test_one_mistake_of_each_kind(scene, says):
    assert errors(scene) == (1, 1)
    says(f"threshold of {scene['threshold']}")


@claims("threshold", 2)
def test_the_price_of_missing_nobody(scene, says):
    lowered = (scene.changed(threshold=share / 100) for share in range(50, 0, -1))
    first = next(each for each in lowered if not errors(each)[1])
    says(f"At {first['threshold']}", f"from {errors(scene)[0]} to {errors(first)[0]}")


@claims("threshold", 3)
def test_the_dot_follows_the_cut(scene, says):
    assert errors(scene) == (0, scene.points.y.sum())
    moves = np.diff(roc_curve(now(scene).scores, scene.points.y), axis=0) > 0
    passed = scene.points.y[np.argsort(-scene.points.x[:, 0])]
    assert moves.tolist() == [[label == 0, label == 1] for label in passed]


@claims("threshold", 4)
def test_the_area_counts_pairs(scene, says):
    scores, y = now(scene).scores, scene.points.y
    wins = scores[y == 1, None] > scores[y == 0]
    assert area(scene) == pytest.approx(wins.mean())
    says(f"{wins.sum()} of the {wins.size} pairs", f"share, {wins.mean()}")
    assert area(moved(scene, 1.5, -4)) < 1
    assert area(moved(moved(scene, 1.5, -4), -1.5, 2)) == pytest.approx(1)


@claims("threshold", 5)
def test_costs_set_the_threshold(scene, says):
    cost, damaged = 4, scene.points.y.sum()
    balance = 1 / (1 + cost)  # where h × cost = (1 - h) × 1
    caught = [damaged - errors(each)[1] for each in (scene.changed(threshold=balance), scene)]
    assert scene.points == scene_of(data="challenger").points
    says(f"{damaged} had", f"as {cost} false alarms", f"At {balance}")
    says(f"catches {caught[0]} of the {damaged}, not {caught[1]}")
