"""What the lessons on odds and on the dual say, against what the app computes."""

import numpy as np
import pytest
import statsmodels.api as sm

from playground.fitting.trained import run
from playground.fitting.uncertainty import resampled
from tests.playground.lessons.claims import best, claims, history, now, right
from tests.playground.looking import vertices


def oracle(scene):
    return sm.Logit(scene.points.y, sm.add_constant(scene.points.x)).fit(disp=0)


def odds(scene, degrees):
    return np.exp(best(scene).decision([degrees])[0])


@claims("odds", 1)
def test_odds_from_a_probability(scene, says):
    h = best(scene).predict_proba(scene.probe)[0, 1]
    says(f"At {scene.probe[0]:g}°F the probability is {h:.2f}")
    says(f"{h:.2f} / {1 - h:.2f}, or {odds(scene, *scene.probe):.0f} to 1")


@claims("odds", 2)
def test_a_weight_multiplies_the_odds(scene, says):
    says(f"are {odds(scene, 60):.0f} at 60°F", "at 70°F", f"leaves {odds(scene, 70):.1f}")
    says(f"by {odds(scene, 61) / odds(scene, 60):.3f}")


@claims("odds", 3)
def test_the_interval_just_misses_1(scene, says):
    low, high = np.exp(oracle(scene).conf_int()[1])
    says(f"from {low:.3g} to {high:.3g}", f"p = {oracle(scene).pvalues[1]:.2g}")
    assert high < 1


@claims("odds", 4)
def test_resamples_agree_where_the_flights_are(scene, says):
    trained, count = run(scene), len(scene.points)
    fits = [track.best for track in resampled(trained, trained.tracks[0])]
    cold, warm = np.ptp([it.predict_proba([60, 75])[:, 1] for it in fits], axis=0)
    assert warm < cold
    says(f"{count} flights from these {count}", "60°F", "75°F")
    says(f"Only {(scene.points.x < 65).sum()} were launched below 65°F")


@claims("odds", 5)
def test_the_band_at_launch(scene, says):
    predicted = oracle(scene).get_prediction([[1, *scene.probe]])
    assert predicted.predicted[0] > 0.999
    assert vertices(scene, "confidence band")[:, 0].min() < scene.probe[0]
    says("95% band", f"was {scene.probe[0]:g}°F", f"at {scene.points.x.min():g}°F")
    says(f"To {predicted.conf_int(alpha=0.05)[0, 0]:.2f}")


@claims("dual", 1)
def test_the_start(scene, says):
    steps = history(scene)
    says(f"dual is {steps.dual_objectives[0]:g}", f"primal is {steps.objectives[0]:g}")
    says(f"the {len(scene.points)} points")


@claims("dual", 2)
def test_only_the_dual_never_turns_back(scene, says):
    primal, dual = history(scene).objectives, history(scene).dual_objectives
    assert np.diff(dual).min() >= 0
    assert np.diff(primal).max() > 1
    says(f"meet at {primal[-1]:.1f}", f"meet at {dual[-1]:.1f}")


@claims("dual", 3)
def test_three_kinds_of_point(scene, says):
    alpha, margins = best(scene).alpha, now(scene).margins
    free, full = (alpha > 0) & (alpha < scene["C"]), alpha == scene["C"]
    assert margins[free] == pytest.approx(1)
    says(f"are {free.sum()} here", f"{full.sum()} push", f"{(alpha == 0).sum()} do not")


@claims("dual", 4)
def test_a_kernel_keeps_the_unknowns(scene, says):
    curved = scene.changed(features="rbf")
    says(f"{len(best(curved).alpha)} unknowns")
    assert right(scene) < right(curved) == len(scene.points)
