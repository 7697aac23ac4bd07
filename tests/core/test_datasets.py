import hashlib
import math

import numpy as np
import pytest

import core

SEEDED = [key for key, dataset in core.DATASETS.items() if dataset.settings]
FINGERPRINTS = {
    "overlap": "f8097faad5ce",
    "blobs": "4a151ffa2849",
    "outlier": "0c44bbb1bd23",
    "imbalanced": "d1aadd388378",
    "moons": "1eea5f291b91",
    "circles": "026c4afc6c21",
    "xor": "9c25e2dffb53",
    "spirals": "645157eed42f",
    "kblobs": "b481e26c7642",
    "overlap1d": "6ec4329ba508",
    "fourteen": "36db8c436114",
}


def fingerprint(x, y):
    text = str([np.rint(100 * x).astype(int).tolist(), y.tolist()])
    return hashlib.sha256(text.encode()).hexdigest()[:12]


@pytest.mark.parametrize("key", core.DATASETS)
def test_links_keep_their_points_for_ever(key):
    x, y = core.DATASETS[key].make(**{"n": 300, "noise": 0.8, "seed": 7} if key in SEEDED else {})
    assert fingerprint(x, y) == FINGERPRINTS[key]


def test_the_blobs_of_several_classes_keep_theirs():
    x, y = core.K_BLOBS.make(n=300, noise=0.8, seed=7, classes=5)
    assert np.bincount(y).tolist() == [60] * 5
    assert fingerprint(x, y) == "bcff237f658a"


@pytest.mark.parametrize("noise", [0, 1])
@pytest.mark.parametrize("n", [4, 61, 5000])
@pytest.mark.parametrize("key", SEEDED)
def test_points_are_round_inside_the_square_and_of_every_class(key, n, noise):
    x, y = core.DATASETS[key].make(n=n, noise=noise, seed=n)
    assert x.shape == (n, 1 if key.endswith("1d") else 2)
    assert set(y) == ({0, 1, 2} if key == "kblobs" else {0, 1})
    assert np.array_equal(x, x.round(2))
    assert np.abs(x).max() <= 4.8
    assert np.count_nonzero(np.abs(x) == 4.8) <= 1 + n / 200


@pytest.mark.parametrize("n", [4, 60, 5000])
def test_blobs_are_separable_at_the_greatest_noise(n):
    best = core.solve(core.SVM(math.inf), *core.DATASETS["blobs"].make(n=n, noise=1))
    assert best.margin_width > 0.9


@pytest.mark.parametrize("key", ["overlap", "outlier", "imbalanced", "overlap1d"])
def test_these_are_not_separable_by_default(key):
    assert not core.solve(core.Logistic(), *core.DATASETS[key].make()).flat


def test_bad_settings_are_refused():
    with pytest.raises(ValueError, match="n must"):
        core.DATASETS["moons"].make(n=1)
    with pytest.raises(ValueError, match="no setting called seed"):
        core.DATASETS["fourteen"].make(seed=1)
