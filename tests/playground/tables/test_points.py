"""Choosing columns and classes, and what is left out."""

import itertools

import numpy as np
import pytest

from playground.tables import read_points

FLOWERS = b"length,kind\n1,rose\n2,tulip\n3.5,iris\n4,rose\n5,tulip\n6,iris\n,iris\n"
SIX = ("x,c\n" + "".join(f"{i}.5,{c}\n" for i, c in enumerate("abcdef" * 2))).encode()


def test_the_result():
    points = read_points(b"hours,sleep,passed\n1.5,8,no\n3,6.5,yes\n")
    assert points.x.tolist() == [[1.5, 8], [3, 6.5]]
    assert points.x.dtype == np.float64
    assert points.y.tolist() == [0, 1]
    assert (points.axes, points.classes, points.left_out) == (("hours", "sleep"), ("no", "yes"), 0)
    assert not points.x.flags.writeable


@pytest.mark.parametrize("x", ["body_mass", ["Body Mass"], [1], 1, -2])
def test_a_column_by_name_or_position(x):
    assert read_points(b"a,body_mass,c\n5,7,0\n6,9,1\n", x).x.tolist() == [[7], [9]]


def test_columns_of_one_name_stay_apart():
    assert read_points(b"a,a,c\n5,7,0\n6,9,1\n").axes == ("a", "a (2)")


@pytest.mark.parametrize(
    "classes",
    [
        ("no", "yes"),
        ("False", "True"),
        ("-1", "1"),
        ("9", "10"),
        ("-", "+"),
        ("nein", "ja"),
        ("not spam", "junk"),
        ("did not pass", "did pass"),
        ("unpaid", "paid"),
        ("None", "Damage"),
        ("rejected", "admitted"),
        ("female", "male"),
    ],
)
def test_class_1_owes_nothing_to_the_order_of_rows(classes):
    for order in itertools.permutations([0, 0, 1, 1]):
        data = "x,c\n" + "".join(f"{y}.5{i},{classes[y]}\n" for i, y in enumerate(order))
        points = read_points(data.encode())
        assert (points.classes, tuple(points.y)) == (classes, order)


def test_spellings_of_one_class():
    assert read_points(b"x,c\n5,Yes\n6,NO\n7, yes.\n8,no\n").y.tolist() == [1, 0, 1, 0]
    assert read_points(b"x,c\n5,+1\n6,-1.0\n7,1\n8,-1\n").y.tolist() == [1, 0, 1, 0]


def test_up_to_five_classes_are_kept():
    points = read_points(FLOWERS)
    assert (points.classes, points.y.tolist()) == (("iris", "rose", "tulip"), [1, 2, 0, 1, 2, 0])
    points = read_points(SIX, classes=list("fedcb"))
    assert (points.y.tolist(), points.in_other_classes) == ([4, 3, 2, 1, 0] * 2, 2)


def test_two_classes_of_three():
    points = read_points(FLOWERS, classes=["tulip", "Rose"])
    assert (points.x.ravel().tolist(), points.y.tolist()) == ([1, 2, 4, 5], [1, 0, 1, 0])
    assert (points.classes, points.left_out) == (("tulip", "rose"), 0)
    assert points.in_other_classes == 3


def test_one_against_the_rest_and_swapped():
    points = read_points(FLOWERS, one_vs_rest="iris")
    assert (points.classes, points.y.tolist()) == (("not iris", "iris"), [0, 0, 1, 0, 0, 1])
    points = read_points(FLOWERS, one_vs_rest="iris", swap=True)
    assert (points.classes, points.y.tolist()) == (("iris", "not iris"), [1, 1, 0, 1, 1, 0])


@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("", range(30)),
        ("pupil", range(1001, 1031)),
        ("pupil", np.random.default_rng(0).permutation(30)),
        ("PassengerId", range(7, 3000, 100)),
        ("row.names", range(1, 90, 3)),
    ],
)
def test_row_numbers_are_never_guessed(name, numbers):
    rows = "".join(f"{n},{n / 7:.2f},{n // 3 % 2 or i % 2}\n" for i, n in enumerate(numbers))
    assert read_points(f"{name},score,c\n{rows}".encode()).axes == ("score",)


def test_a_textbook_column_may_count_up():
    assert read_points(b"hours,pass\n1,0\n2,0\n3,1\n4,1\n").axes == ("hours",)
    assert read_points(b"x1,x2,y\n1,5,0\n2,3,0\n3,4,1\n").axes == ("x1", "x2")


def test_the_label_is_found_wherever_it_stands():
    assert read_points(b"ill,a,b\n0,5,2\n1,7,9\n1,3,4\n").axes == ("a", "b")
    assert read_points(b"label,a,b\n0,5,1\n1,7,0\n1,3,0\n").y.tolist() == [0, 1, 1]


def test_neither_an_axis_called_y_nor_a_few_notes_are_the_label():
    assert read_points(b"x,y,c\n0,0,a\n0,1,b\n1,0,b\n1,1,a\n").axes == ("x", "y")
    assert read_points(b"x,c,note\n5,0,hi\n2,1\n3,1\n4,0,yo\n7,0\n").classes == ("0", "1")


def test_rows_with_gaps_are_left_out_and_counted():
    points = read_points(
        b"a,b,note,c\nNA,1,,0\n2,3,,0\n4,,x,1\n5,6,x,\n\n7,8,,1\n#DIV/0!,1,,1\n3,3,,see notes\n",
        ["a", "b"],
        "c",
    )
    assert points.x.tolist() == [[2, 3], [7, 8]]
    assert (points.left_out, points.left_out_rows) == (5, (2, 4, 5, 8, 9))


@pytest.mark.parametrize(
    ("data", "choices", "message"),
    [
        (SIX, {}, "6 classes: “a” .2 rows., .*limit is 5 classes.*one against the rest"),
        (SIX, {"classes": list("abcdef")}, "limit is 5 classes"),
        (b"x,c\n5,yes\n6,no\n7,yse\n8,no\n9,yes\n", {}, "“yse” .only row 4."),
        (FLOWERS, {"classes": ["rose", "lily"]}, "no class “lily”"),
        (FLOWERS, {"classes": ["rose", "ROSE"]}, "two different classes"),
        (FLOWERS, {"classes": ["rose", "iris"], "one_vs_rest": "iris"}, "not both"),
        (FLOWERS, {"x": "width"}, "no column called “width”. Choose among “length” and “kind”"),
        (FLOWERS, {"x": 2}, "no column at position 2"),
        (FLOWERS, {"x": []}, "one or two feature columns"),
        (FLOWERS, {"x": "kind", "label": "kind"}, "chosen twice"),
        (b"x,c\n5,1\n6,1\n7,1\n", {"label": "c"}, "holds only “1”"),
        (b"x,c\n5,0\n6,0\n,1\n", {"label": "c"}, "No row of class “1”"),
        (b"id,c\n1,0\n2,1\n3,1\n", {}, "no column holds measurements"),
        (b"a,b\n1.5,2\n2.5,3\n3.5,4\n", {}, "No column looks like a label"),
    ],
)
def test_choices_that_cannot_be_met(data, choices, message):
    with pytest.raises(ValueError, match=message):
        read_points(data, **choices)
