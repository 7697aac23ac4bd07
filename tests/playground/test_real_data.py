import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression

from playground import real_data
from playground.real_data import DATA_FILES, REAL_DATA


def maximum_likelihood(x, y):
    fit = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-10).fit(x, y)
    return [*fit.intercept_, *fit.coef_[0]]


@pytest.mark.parametrize(
    ("name", "class_sizes"), [("iris", [50, 50]), ("penguins", [151, 68]), ("challenger", [16, 7])]
)
def test_shapes_and_class_sizes(name, class_sizes):
    x, y = REAL_DATA[name].make()
    assert x.shape == (sum(class_sizes), len(REAL_DATA[name].axes))
    assert x.dtype == np.float64
    assert np.bincount(y).tolist() == class_sizes


@pytest.mark.parametrize(
    ("name", "published"), [("iris", [-45.272, 5.755, 10.447]), ("challenger", [15.0429, -0.2322])]
)
def test_logistic_fit_is_the_published_one(name, published):
    assert maximum_likelihood(*REAL_DATA[name].make()) == pytest.approx(published, abs=6e-4)


def test_the_three_irises_are_fishers():
    x, y = REAL_DATA["iris3"].make()
    published = load_iris()
    assert np.array_equal(x, published.data[:, 2:])
    assert np.array_equal(y, published.target)


def test_the_penguin_species_overlap():
    x, y = REAL_DATA["penguins"].make()
    b, *w = maximum_likelihood(x, y)
    assert 0.9 < np.mean((x @ w + b > 0) == y) < 1


def test_the_listed_data_files_are_enough(tmp_path):
    for package, relative_path in DATA_FILES:
        copy = tmp_path / package / relative_path
        copy.parent.mkdir(parents=True)
        shutil.copy(Path(find_spec(package).origin).parent / relative_path, copy)
    shutil.copytree(Path(real_data.__file__).parent, tmp_path / "playground")
    # NumPy is loaded first; then site-packages goes, and the bare data files stand in for it.
    script = (
        "import sys, numpy\n"
        "sys.path = [p for p in sys.path if 'site-packages' not in p]\n"
        "from playground.real_data import REAL_DATA\n"
        "print([len(data.make()[1]) for data in REAL_DATA.values()])"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.strip() == "[100, 219, 23, 150, 342]"
