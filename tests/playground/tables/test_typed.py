"""Points typed as lines of text."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import MAX_POINTS
from playground.scene.points import CLASS_NAMES, Points
from playground.tables.typed import read_typed, write_typed

PLANE = Points(np.array([[1.0, 2], [3, 4], [5, 6]]), np.array([0, 1, 1]), np.array([2, 5, 9]))
LINE = Points.of([[1], [2]], [0, 1])


def typed(text, before=PLANE):
    return read_typed(text, before).points


@pytest.mark.parametrize(
    ("line", "x"),
    [
        (".5 1e-3 1", [0.5, 0.001]),
        ("1,5 −2 1", [1.5, -2]),
        ("1,5\t1 000\t1\t", [1.5, 1000]),
        ("1,5;2,5;1", [1.5, 2.5]),
        ("1,5, 2, 1", [1.5, 2]),
        ("1.5,2,1", [1.5, 2]),
        ("  1,000   1.000   +1.0 ", [1000, 1]),
    ],
)
def test_a_line_in_any_style_beside_the_others(line, x):
    points = typed(write_typed(PLANE) + line)
    assert (points.x[-1].tolist(), points.y.tolist()) == (x, [0, 1, 1, 1])


@pytest.mark.parametrize("line", ["7 8 1 2.5", "7,8,1,2.5", "7\t8\t1\t2,5", "7; 8; 1; 2,5"])
def test_a_weight_may_follow_the_class(line):
    read = read_typed(write_typed(PLANE) + line, PLANE)
    assert (read.points.y.tolist(), read.points.weights.tolist()) == ([0, 1, 1, 1], [1, 1, 1, 2.5])
    assert read.as_read[-1] == ["4", "7", "8", "Class 1", "2.5"]


def test_pasted_counts_with_names():
    points = typed("dose\tgrew\tcount\n1\tno\t9\n1\tyes\t2\n", LINE)
    assert (points.classes, points.weights.tolist()) == (("no", "yes"), [9, 2])


def test_pasted_cells_with_names_and_decimal_commas():
    points = typed("dose\tgrew\r\n1,5\tno\r\n1,250\tyes\r\n", LINE)
    assert (points.x.tolist(), points.classes) == ([[1.5], [1.25]], ("no", "yes"))


@pytest.mark.parametrize(
    ("names", "labels", "y", "classes"),
    [
        (CLASS_NAMES[:2], ["1", "-1"], [1, 0], ("-1", "1")),
        (CLASS_NAMES[:2], ["2", "1"], [1, 0], ("1", "2")),
        (CLASS_NAMES[:2], ["spam", "not spam"], [1, 0], ("not spam", "spam")),
        (CLASS_NAMES[:2], ["1", "class 1"], [1, 1], CLASS_NAMES[:2]),
        (("yes", "no"), ["No", "0", "YES"], [1, 0, 0], ("yes", "no")),
        (("1", "2"), ["1", "1"], [0, 0], ("1", "2")),
        (CLASS_NAMES[:2], ["0", "2", "1"], [0, 2, 1], CLASS_NAMES[:3]),
        (CLASS_NAMES[:2], ["c", "a", "b"], [2, 0, 1], ("a", "b", "c")),
        (CLASS_NAMES[:2], ["3", "1", "2"], [2, 0, 1], ("1", "2", "3")),
        (CLASS_NAMES[:2], ["type 2", "type 1"], [1, 0], ("type 1", "type 2")),
        (("t 1", "t 2"), ["t 3", "t 1", "t 2"], [2, 0, 1], ("t 1", "t 2", "t 3")),
        (("rose", "tulip"), ["iris", "rose", "tulip"], [2, 0, 1], ("rose", "tulip", "iris")),
        (("1", "0"), ["1", "0"], [0, 1], ("1", "0")),
    ],
)
def test_a_class_means_what_it_means_in_a_table(names, labels, y, classes):
    text = "".join(f"{10 + i} {label}\n" for i, label in enumerate(labels))
    points = typed(text, replace(LINE, classes=names))
    assert (points.y.tolist(), points.classes) == (y, classes)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("7 8 -1", "Line 4 has the class “-1”, but the classes are “0” and “1”"),
        ("\n7 8 3", "Line 5 has the class “3”"),
        ("1 1 2\n1 1 3\n1 1 4\n1 1 5", "Line 7 has a further class, “5”, but the limit is 5"),
        ("7 8 1 -2", "Line 4: A weight must be 0, or a number from .* not “-2”"),
        ("7,8,1,many", "Line 4: “many” is not a number"),
        ("7 8 maybe", "Line 4 has the class “maybe”"),
        ("7 8 NA", "Line 4 has the class “NA”"),
        ("7 8", "Line 4 reads “7 8”, but a point needs two numbers and then a class"),
        ("1,5 0", "Line 4 reads"),
        ("7 8 9 1", "Line 4 has the class “9”"),
        ("7 8 9 1 1", "Line 4 reads"),
        ("7\t\t1", "Line 4 reads"),
        ("7 o 1", "Line 4: “o” is not a number"),
        ("0.5 1 1\n1,5 1 1\n1,250 1 1", "Line 6: “1,250” could mean 1.25 or 1250"),
        ("1e99 1 1", "Coordinates must be"),
        pytest.param("1 1 1\n" * MAX_POINTS, "more than 50,000 rows", id="too many"),
    ],
)
def test_a_line_in_doubt_is_named(lines, message):
    with pytest.raises(ValueError, match=message):
        typed(write_typed(PLANE) + lines)


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("1 2 0\n3.5 4 0\n5 6 1", {1: 2, 3.5: 5, 5: 9}),
        ("1 2 0\n5 6 1", {1: 2, 5: 9}),
        ("0 0 0\n5 6 1\n1 2 0\n3 4 1\n7 7 1", {1: 2, 3: 5, 5: 9, 0: 10, 7: 11}),
        ("", {}),
    ],
)
def test_points_keep_their_ids(text, ids):
    points = typed(text)
    assert dict(zip(points.x[:, 0], points.ids, strict=True)) == ids


NUMBERS = st.floats(-1e15, 1e15)
WEIGHTS = st.sampled_from([1, 1, 1, 0, 3, 0.125, 1e-12])
NAMES = st.text(max_size=6) | st.text("01 -.,a\t", max_size=4)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.tuples(NUMBERS, NUMBERS, st.integers(0, 4), WEIGHTS), max_size=5),
    st.lists(NAMES, min_size=2, max_size=5),
    st.booleans(),
)
def test_text_left_alone_changes_nothing(rows, names, is_plane):
    table = np.array(rows, dtype=float).reshape(-1, 4)
    x, y = table[:, : 1 + is_plane], table[:, 2] % len(names)
    points = Points.of(x, y, classes=tuple(names), weights=table[:, 3])
    assert typed(write_typed(points), points) == points
