"""What the lessons on rare classes, L1 and three classes say, against what the app computes."""

import math

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

from playground.fitting.trained import run
from tests.playground.lessons.claims import best, claims, now, of_class, probabilities, right, shown


def verdicts(scene):
    """True negatives, false positives, false negatives and true positives."""
    return confusion_matrix(scene.points.y, now(scene).scores > now(scene).cut).ravel().tolist()


@claims("rare-classes", 1)
def test_accuracy_flatters(scene, says):
    cleared, alarms, missed, found = verdicts(scene)
    ill, count = missed + found, len(scene.points)
    says(f"{count} patients, {ill} are ill", f"about {shown(scene, 'accuracy')}")
    says(f"{(cleared + alarms) / count:.0%}, without", f"misses {missed} of the {ill}")


@claims("rare-classes", 2)
def test_recall_and_precision(scene, says):
    _, alarms, missed, found = verdicts(scene)
    says(f"Recall is {found} of {found + missed}", f"precision {found} of {found + alarms}")


@claims("rare-classes", 3)
def test_balancing_trades_accuracy_for_recall(scene, says):
    balanced = scene.changed(class_weight=True)
    weights = run(balanced).tracks[0].problem.weights
    says(f"as {weights[-1] / weights[0]:g} circles", f"to {shown(balanced, 'accuracy')}")
    says(f"from {shown(scene, 'recall')} to {shown(balanced, 'recall')}")
    says(f"from {verdicts(scene)[1]} to {verdicts(balanced)[1]}")
    before, after = (float(shown(it, "balanced").rstrip("%")) for it in (scene, balanced))
    assert after > before
    assert right(balanced) < right(scene)


@claims("rare-classes", 4)
def test_a_threshold_does_the_same(scene, says):
    balanced, lowered = scene.changed(class_weight=True), scene.changed(threshold=0.1)
    assert probabilities(lowered).mean() == pytest.approx(scene.points.y.mean())
    says(f"true {scene.points.y.mean():g} to {probabilities(balanced).mean():.2f}", "to 0.1")
    _, alarms, _, found = verdicts(lowered)
    assert verdicts(lowered) == verdicts(balanced)
    says(f"{found} found and {alarms} false alarms")


@claims("shrinking-weights", 1)
def test_l2_zeroes_nothing(scene, says):
    before, after = best(scene), best(scene.changed(l2=100))
    says(f"Degree {scene['degree']} gives {len(before.w)} features", "to 100")
    assert after.theta[1:].all()
    assert after.norm < before.norm


@claims("shrinking-weights", 2)
def test_l1_leaves_two(scene, says):
    sparse = scene.changed(l1=5)
    names = np.array(best(sparse).data.names)[best(sparse).theta[1:] != 0]
    assert names.tolist() == ["x₁⁶", "x₂⁶"]
    assert np.count_nonzero(best(scene).theta[1:]) > len(names)
    says("to 5", f"Just {len(names)}", f"{right(sparse)} of the {len(scene.points)}")


@claims("shrinking-weights", 3)
def test_the_circle_has_no_corner(scene, says):
    says("to 30", f"still {best(scene.changed(l2=30)).w[0]:.2f}")


@claims("shrinking-weights", 4)
def test_the_diamond_is_touched_at_a_corner(scene, says):
    assert best(scene).w.all()
    for l1 in (10, 30):
        assert (best(scene.changed(l1=l1)).w == 0).tolist() == [True, False]
        says(f"to {l1}")


@claims("three-classes", 1)
def test_the_borders_meet_at_equal_probabilities(scene, says):
    fit = best(scene)
    meeting = np.linalg.solve(fit.w[1:] - fit.w[0], fit.b[0] - fit.b[1:])
    assert np.abs(meeting).max() < 3
    assert fit.predict_proba([meeting])[0] == pytest.approx([1 / 3] * 3)


@claims("three-classes", 2)
def test_the_middle_class_wins_by_default(scene, says):
    triangles = of_class(scene, 1)
    assert (best(scene).decision(triangles) < 0).all()
    assert (best(scene).predict(triangles) == 1).all()
    says(f"none of the {len(triangles)}")


@claims("three-classes", 3)
def test_a_line_for_each_pair(scene, says):
    assert right(scene) == len(scene.points)
    says("5 classes", f"{math.comb(5, 2)}, against {len(best(scene).parts)} here")
    says(f"all {right(scene)} points")


@claims("three-classes", 4)
def test_the_votes_tie_in_the_middle(scene, says):
    assert best(scene).decision([[0, 0]]).tolist() == [[1, 1, 1]]
    assert best(scene).predict([[0, 0]]).tolist() == [0]
    grid = np.linspace(-5, 5, 101)
    assert best(scene).tied_grid(grid, grid).mean() > 0.02
    assert not best(scene.changed(model="logistic", l2=1)).tied_grid(grid, grid).any()
