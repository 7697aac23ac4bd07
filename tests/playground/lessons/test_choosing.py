"""What the lesson on cross-validation says, against scikit-learn on the same folds."""

import numpy as np
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.svm import SVC

import core
from playground.fitting.selection import validation
from playground.fitting.trained import run
from tests.playground.lessons.claims import claims, right


def finished(scene):
    return validation(run(scene), whole=True)[1]


def held_out_scores(scene, gamma):
    folds = PredefinedSplit(finished(scene).held_out.argmax(axis=0))
    return cross_val_score(SVC(C=scene["C"], gamma=gamma), scene.points.x, scene.points.y, cv=folds)


@claims("cross-validation", 1)
def test_held_out_points_expose_learning_by_heart(scene, says):
    held = finished(scene).held_out
    (size,) = set(held.sum(axis=1))
    assert right(scene) == len(scene.points)
    says(f"all {right(scene)} of", f"{len(held)} folds", f"its {size:g} points")
    says(f"only {held_out_scores(scene, scene['gamma']).mean():.0%}")


@claims("cross-validation", 2)
def test_the_held_out_curve_has_a_peak(scene, says):
    grid = finished(scene)
    assert (np.diff(grid.training_accuracy) >= 0).all()
    scores, peak = held_out_scores(scene, grid.best["gamma"]), grid.accuracy.argmax()
    says(f"= {grid.best['gamma']:g}, with {scores.mean():.1%}")
    assert grid.accuracy[[0, -1]].max() < scores.mean() - 0.05
    below = grid.accuracy[peak] - grid.accuracy[[peak - 1, peak + 1]]
    assert (below <= grid.fold_accuracy[[peak - 1, peak + 1]].std(axis=1) + scores.std()).all()


@claims("cross-validation", 3)
def test_the_best_cell_flatters(scene, says):
    grid = finished(scene)
    says(f"best of {grid.accuracy.size} scores")
    fresh = core.DATASETS["moons"].make(n=2000, noise=scene["noise"], seed=7)
    chosen = SVC(**grid.best).fit(scene.points.x, scene.points.y)
    assert chosen.score(*fresh) < grid.accuracy.max()
