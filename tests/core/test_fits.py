"""Labels, DataFrames, predictions and pickles, against scikit-learn."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

import core
from tests.core.scenes import overlap

X, Y = overlap()
NEW = np.random.RandomState(0).uniform(-4, 4, (50, 2))


@pytest.mark.parametrize("labels", [(-1, 1), (2, 1), ("yes", "no"), (False, True), (0.0, 1.0)])
def test_any_two_labels_give_scikit_learns_classes_and_predictions(labels):
    y = [labels[k] for k in Y]
    logistic = LogisticRegression(solver="newton-cholesky", tol=1e-12).fit(X, y)
    for model, oracle in {
        core.Logistic(1): logistic,
        core.SVM(1, core.RBF()): SVC(gamma=1),
    }.items():
        best = core.solve(model, X, y)
        assert best.classes.tolist() == oracle.fit(X, y).classes_.tolist()
        assert best.predict(NEW).tolist() == oracle.predict(NEW).tolist()
    for fit in (core.solve(core.Logistic(1), X, y), core.train(core.Logistic(1), X, y)[-1]):
        assert fit.predict_proba(NEW) == pytest.approx(logistic.predict_proba(NEW), abs=1e-3)


@pytest.mark.parametrize("dtype", ["category", "string", object])
def test_a_data_frame_is_matched_by_column_name(dtype):
    frame = pd.DataFrame(X, columns=["age", "pay"])
    y = pd.Series(np.where(Y, "in", "out"), dtype=dtype)
    best = core.solve(core.Logistic(), frame, y, standardise=True)
    shuffled = pd.DataFrame({"name": "x", "pay": NEW[:, 1], "age": NEW[:, 0]})
    assert best.decision(shuffled) == pytest.approx(
        -core.solve(core.Logistic(), X, Y).decision(NEW)
    )
    assert best.decision(shuffled).tolist() == best.decision(NEW).tolist()
    with pytest.raises(ValueError, match="no column 'age'"):
        best.predict(shuffled.rename(columns={"age": "years"}))
    y[3] = None
    with pytest.raises(ValueError, match="missing label"):
        core.solve(core.Logistic(), frame, y)


@pytest.mark.parametrize("features", core.FEATURES.values())
@pytest.mark.parametrize("model", core.MODELS.values())
def test_fits_and_runs_can_be_pickled(model, features):
    run = core.train(model(1, features()), X, np.where(Y, "a", "b"), standardise=True)
    copy = pickle.loads(pickle.dumps(run))
    assert copy.working(3) == run.working(3)
    for fit in (run.best, run[-1]):
        loaded = pickle.loads(pickle.dumps(fit))
        assert loaded.decision(NEW).tolist() == fit.decision(NEW).tolist()
        assert loaded.predict(NEW).tolist() == fit.predict(NEW).tolist()
