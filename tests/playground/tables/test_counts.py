"""Tables in which a row stands for many cases. The values are made up; the shapes are the usual."""

from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm

import core
from playground.tables import guess_counts, read_points, read_table

FIXTURES = Path(__file__).parents[2] / "fixtures" / "tables"
FREQUENCY, GROUPED = ((FIXTURES / f"{name}.csv").read_bytes() for name in ("frequency", "grouped"))


def table(text):
    return text.replace(" / ", "\n").encode()


def fitted(points):
    best = core.solve(core.Logistic(), points.x, points.y, weights=points.weights)
    return [best.b, *best.w]


def test_a_frequency_table():
    points = read_points(FREQUENCY, weight="count")
    assert (points.axes, points.classes, points.weights.sum()) == (("minutes",), ("no", "yes"), 80)
    assert fitted(points) == pytest.approx([-2.5973, 0.0915457], rel=2e-5)


def test_successes_out_of_trials():
    points = read_points(GROUPED, x=["water_ml"], successes="sprouted", trials="sown")
    assert (points.classes, points.weights.sum()) == (("not sprouted", "sprouted"), 40)
    assert points.weights.min() > 0
    assert fitted(points) == pytest.approx([-4.2825, 0.412014], rel=2e-5)
    swapped = read_points(GROUPED, successes="sprouted", trials="sown", swap=True)
    assert fitted(swapped) == pytest.approx([4.2825, -0.412014], rel=2e-5)


BUDWORM = table(
    "sex,ldose,numdead,numalive / M,0,2,18 / M,1,7,13 / M,2,16,4 / F,0,0,20 / F,1,5,15 / F,2,11,9"
)


def test_successes_beside_failures_match_a_binomial_glm():
    points = read_points(BUDWORM, successes="numdead", failures="numalive")
    assert (points.axes, points.classes) == (("sex", "ldose"), ("numalive", "numdead"))
    dead = np.array([2, 7, 16, 0, 5, 11])
    design = np.c_[np.ones(6), [1, 1, 1, 0, 0, 0], [0, 1, 2] * 2]
    oracle = sm.GLM(np.c_[dead, 20 - dead], design, sm.families.Binomial()).fit(tol=1e-12)
    assert fitted(points) == pytest.approx(oracle.params)


def out_of(successes, trials):
    return {"successes": successes, "trials": trials}


def beside(successes, failures):
    return {"successes": successes, "failures": failures}


COUNTED = [
    (
        table(
            "t,n,hit / 3,6,2 / 7,6,1 / 8,6,1 / 16,6,0 / 17,6,0 / 18,6,0 / 20,6,1 / 22,6,0 / 25,6,2"
        ),
        out_of("hit", "n"),
    ),
    (
        table("age,smoke,ill,notill / 7,no,3,40 / 7,yes,9,30 / 8,no,4,41 / 8,yes,12,28"),
        beside("ill", "notill"),
    ),
    (FREQUENCY, {"weight": "count"}),
    (GROUPED, out_of("sprouted", "sown")),
    (BUDWORM, beside("numdead", "numalive")),
    (table("dose,n,y / 1.691,58,5 / 1.724,61,14 / 1.755,61,30 / 1.784,58,55"), out_of("y", "n")),
    (table("dose,killed,n / 1,1,30 / 2,9,30 / 4,17,30 / 8,28,30"), out_of("killed", "n")),
    (table("dose,batch,hit / 10,8,1 / 20,8,1 / 30,8,4 / 40,8,7 / 50,8,7"), out_of("hit", "batch")),
    (table("dead,alive,conc / 3,27,0 / 9,21,1 / 14,16,2 / 26,4,3"), beside("dead", "alive")),
    (
        table("sex,dose,ndead,ntotal / 0,1,2,9 / 0,2,5,9 / 0,4,8,9 / 1,1,1,9 / 1,2,4,9 / 1,4,7,9"),
        out_of("ndead", "ntotal"),
    ),
    (
        table("dose,r,n,sex / 1,2,20,M / 2,9,20,M / 4,15,20,M / 1,1,20,F / 2,4,20,F / 4,9,20,F"),
        out_of("r", "n"),
    ),
    (
        table(",Age,Total,Menarche / 1,9.5,300,0 / 2,11.1,120,3 / 3,13.2,98,51 / 4,16.5,900,900"),
        out_of("Menarche", "Total"),
    ),
    (table("snoring,yes,no / 0,20,1200 / 2,31,640 / 4,19,180 / 5,33,210"), beside("yes", "no")),
    (
        table("score,disease,no_disease / 0,20,1200 / 2,31,640 / 4,19,180 / 5,33,210"),
        beside("disease", "no_disease"),
    ),
    (
        table("age,more,notUsing,using / 20,yes,50,6 / 20,no,12,4 / 30,yes,61,15 / 30,no,20,31"),
        beside("using", "notUsing"),
    ),
    (table("1.5 40 3 / 2.5 38 12 / 3.5 41 30 / 4.5 39 37"), out_of("Column 3", "Column 2")),
    (
        table(
            "Admit,Gender,Dept,Freq / Admitted,Male,A,410 / Rejected,Male,A,290 / "
            "Admitted,Female,A,70 / Rejected,Female,A,25 / Admitted,Male,B,120 / "
            "Rejected,Male,B,230 / Admitted,Female,B,190 / Rejected,Female,B,350"
        ),
        {"weight": "Freq"},
    ),
    (table("dose,ill,n / 1,0,30 / 1,1,4 / 2,0,18 / 2,1,12 / 3,0,6 / 3,1,25"), {"weight": "n"}),
    (
        table("age,ill,people / 30,0,9 / 30,1,1 / 50,0,6 / 50,1,5 / 70,0,2 / 70,1,8"),
        {"weight": "people"},
    ),
    (table("x1,x2,class,count / 1,2,a,3 / 2.5,1,b,1 / 4,4,a,2 / 0,3,b,5"), {"weight": "count"}),
]


@pytest.mark.parametrize(("data", "keywords"), COUNTED)
def test_counts_are_proposed_and_never_fitted_unasked(data, keywords):
    assert guess_counts(read_table(data)).names == keywords
    with pytest.raises(ValueError, match="table of counts") as asked:
        read_points(data)
    assert all(f"{role}={name!r}" in str(asked.value) for role, name in keywords.items())
    points = read_points(data, **keywords)
    assert not set(points.axes) & set(keywords.values())
    assert len(points.classes) == 2


def test_a_column_that_restates_the_counts_is_no_feature():
    data = table("n,dead,alive,share,%,dose / 30,2,28,.07,7,5 / 20,8,12,.4,40,9 / 9,6,3,.67,67,20")
    assert read_points(data, successes="dead", trials="n").axes == ("dose",)
    assert read_points(data, successes="dead", failures="alive").axes == ("dose",)


def test_naming_other_columns_does_not_silence_the_question():
    with pytest.raises(ValueError, match="weight='count'"):
        read_points(FREQUENCY, "minutes", "solved")
    with pytest.raises(ValueError, match="successes='sprouted'"):
        read_points(GROUPED, "water_ml")


def test_counts_can_be_features_on_request():
    for points in (
        read_points(FREQUENCY, weight=False),
        read_points(FREQUENCY, ["minutes", "count"]),
    ):
        assert (points.axes, points.weights) == (("minutes", "count"), None)


@pytest.mark.parametrize(
    "text",
    [
        "height,weight,sex / 170,65,F / 182,80,M / 165,58,F / 176,77,M",
        "sex,height,weight / F,170,65 / M,182,80 / F,165,58 / M,176,77",
        "quiz,total,passed / 3,40,0 / 8,71,1 / 5,52,0 / 9,88,1",
        "age,nodes,status / 34,2,1 / 51,9,2 / 47,0,1 / 62,14,2",
        "age,size,grade / 34,12,2 / 51,19,4 / 47,10,2 / 62,14,4",
        "x1,x2,y / 0,0,0 / 0,1,1 / 1,0,1 / 1,1,0",
        "No,age,size,ill / 1,34,12,0 / 2,51,19,1 / 3,47,10,0 / 4,62,14,1",
        "ill,frequency,level / 0,1.5,3 / 1,2.25,8 / 0,0.5,4 / 1,4.5,9",
    ],
)
def test_a_table_of_single_cases_raises_no_question(text):
    points = read_points(table(text))
    assert (len(points.y), points.weights) == (4, None)


def test_a_column_called_a_sample_weight_is_one():
    points = read_points(table("x,sample_weight,c / 5,0.5,0 / 7,2,1 / 9,,1 / 3,0,1"))
    assert (points.axes, points.weights.tolist()) == (("x",), [0.5, 2, 0])
    assert points.left_out_rows == (4,)


@pytest.mark.parametrize(
    ("row", "keywords", "message"),
    [
        ("3,1,-2", {"weight": "b"}, "Row 4 has “-2” under “b”, but .* cannot be negative"),
        ("3,1,many", {"weight": "b"}, "Row 4 has “many” under “b”, but .* is a number"),
        ("3,1,1e13", {"weight": "b"}, "Row 4 has “1e13” under “b”, but a weight is 0, or"),
        ("3,1,inf", {"weight": "b"}, "Row 4 has “inf” under “b”"),
        ("3,7,5", out_of("a", "b"), "Row 4 has “7” under “a”, which is more than its trials"),
        ("3,0.4,5", out_of("a", "b"), "Row 4 has “0.4” under “a”, but a count is a plain whole"),
        ("3,1,-5", beside("a", "b"), "Row 4 has “-5” under “b”"),
        ("3,1,5", {"successes": "a"}, "successes with one of trials and failures"),
        ("3,1,5", out_of("a", "b") | {"weight": "x"}, "either a weight, or successes"),
        ("3,1,5", out_of("a", "b") | {"label": "x"}, "choose no label"),
        ("3,1,5", out_of("a", "a"), "chosen twice"),
    ],
)
def test_a_bad_count_is_named(row, keywords, message):
    with pytest.raises(ValueError, match=message):
        read_points(table(f"x,a,b / 1.5,0,4 / 2.5,1,6 / {row}"), "x", **keywords)


def test_a_class_that_was_never_counted_is_named():
    with pytest.raises(ValueError, match="No row of class “a” has a count above 0"):
        read_points(table("x,a,b / 1.5,0,4 / 2.5,0,6"), successes="a", trials="b")
