"""Which new points switch Standardise on."""

from pathlib import Path

import pytest

import core
from playground.real_data import REAL_DATA
from playground.scene import scene_of
from playground.scene.points import Points
from playground.scene.standardising import reason_to_standardise
from playground.tables import read_points

TEXTBOOK = Path(__file__).parents[2] / "fixtures" / "tables" / "textbook_svm.csv"


def uploaded(x, y, axes=("a", "b")):
    return Points.of(x, y, recipe={"data": "own"}, axes=axes, private=True)


@pytest.mark.parametrize("before", ["moons", "iris"])
def test_a_textbook_example_keeps_its_books_answer(before):
    read = read_points(TEXTBOOK.read_bytes())
    scene = scene_of(data=before).with_points(uploaded(read.x, read.y))
    best = core.solve(core.SVM(C=float("inf")), read.x, read.y, standardise=scene["standardise"])
    assert [best.b, *best.w] == pytest.approx([-1.2, 0.4, 0.2])


@pytest.mark.parametrize(
    ("column", "reason"),
    [
        ([-20, 0, 20], None),
        ([0.24, 0.5, 0.77], None),
        ([5, 5, 5], None),
        ([0, 1, 1], None),
        ([30, 62, 99.5], "“b” runs from 30 to 99.5"),
        ([-78000, 0, 5], "“b” runs from −78,000 to 5"),
        ([0.001, 0.002, 0.004], "“b” runs only from 0.001 to 0.004"),
        ([7.2, 7.3, 7.45], "“b” runs only from 7.2 to 7.45"),
    ],
)
def test_only_numbers_of_extraordinary_size_are_standardised(column, reason):
    points = uploaded(list(zip([1, 2, 4], column, strict=True)), [0, 1, 1])
    assert reason_to_standardise(points) == reason
    for was_on in (False, True):
        assert scene_of(standardise=was_on).with_points(points)["standardise"] == bool(reason)


@pytest.mark.parametrize("key", REAL_DATA)
def test_the_built_in_real_data_is_standardised_unless_a_link_says_otherwise(key):
    assert scene_of(data=key)["standardise"]
    assert not scene_of(data=key, standardise=False)["standardise"]
    assert not scene_of(data=key).changed(data="moons")["standardise"]
