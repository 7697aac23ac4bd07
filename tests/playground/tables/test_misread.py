"""Small files that invite a misreading, with their right results, and others of each kind."""

import gzip
import io
import tracemalloc
import zipfile
from pathlib import Path

import pytest

import core
from playground.tables import read_points
from tests.playground.tables.test_formats import workbook

FILES = Path(__file__).parents[2] / "fixtures" / "tables"
SHEET = "xl/worksheets/sheet1.xml"
ROWS = [["x", "c"], [5, 0], [7, 1], [4, 1]]


def read(name, **choices):
    return read_points((FILES / name).read_bytes(), **choices)


def edited(data, part, old, new):
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target,
    ):
        assert old in source.read(part)
        for name in source.namelist():
            xml = source.read(name)
            target.writestr(name, xml.replace(old, new, 1) if name == part else xml)
    return packed.getvalue()


@pytest.mark.parametrize(
    ("name", "axes", "theta"),
    [
        ("trailing.dat", ("dose", "temp"), [-9.01636, 0.656117, 0.184716]),
        ("prose.dat", ("A", "B"), [-3.54435, 1.033, -0.0415189]),
        ("label_guess.csv", ("Height", "Girth"), [5.63406, 0.371967, -0.242398]),
        ("id.csv", ("length", "mass"), [-12.8531, 1.27219, 0.419262]),
        ("text_feature.csv", ("hours", "shift"), [-6.02561, 1.31964, 1.03565]),
        ("libsvm.txt", ("x1", "x2"), [2.84064, 0.130278, -0.10261]),
        ("arff.arff", ("span", "stalk"), [-6.92145, 0.821112, 0.100898]),
    ],
)
def test_the_guesses_give_the_right_fit(name, axes, theta):
    points = read(name)
    best = core.solve(core.Logistic(), points.x, points.y)
    assert (points.axes, points.left_out, points.assumed_encoding) == (axes, 0, None)
    assert [best.b, *best.w] == pytest.approx(theta, rel=1e-5)


def test_an_encoding_is_assumed_openly_and_can_be_chosen():
    assert read("encoding_cp1251.csv").assumed_encoding == "cp1252"
    points = read("encoding_cp1251.csv", encoding="cp1251")
    best = core.solve(core.Logistic(), points.x, points.y)
    assert (points.classes, points.assumed_encoding) == (("нет", "да"), None)
    assert [best.b, *best.w] == pytest.approx([-7.2464, 0.915125, 0.0769068], rel=1e-5)
    for wrong in ("utf-8", "klingon"):
        with pytest.raises(ValueError, match=f"not text in the encoding “{wrong}”"):
            read("encoding_cp1251.csv", encoding=wrong)
    for unicode in ("utf-8", "utf-8-sig", "utf-16"):
        assert read_points("é,c\n5,0\n7,1\n".encode(unicode)).assumed_encoding is None


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ((FILES / "first_row_slip.csv").read_bytes(), "Row 2 has “<1” under “hours”"),
        (b"hours,passed\none,no\n2,no\n3,yes\n4,yes\n", "Row 2 has “one” under “hours”"),
        (b"hours,passed\n<1,no\n2,yes\n3,yes\n4,yes\n", "Row 2 has “<1” under “hours”"),
        (b"a,b,c\n1.5*,2O,no\n2,5,no\n3,1,yes\n7,4,yes\n", "Row 2 has “1.5.” under “a”"),
        (b"<1,no\n2,no\n3,yes\n4,yes\n", "Row 1 has “<1” under “Column 1”"),
    ],
)
def test_a_slip_in_the_first_row_is_no_header(data, message):
    with pytest.raises(ValueError, match=message):
        read_points(data)


BODY = "7.5 26 1\n5.25 32 1\n1.5 13 0\n3 20 0\n"
PROSE = "Notes on 2 beds of bulbs, sown in 1 day\nand then left alone for the term.\n"


@pytest.mark.parametrize(
    ("text", "axes"),
    [
        (f"{PROSE}A B R\n{BODY}", ("A", "B")),
        (f"{PROSE}\n{BODY}", ("Column 1", "Column 2")),
        (f"{PROSE}{BODY}", ("Column 1", "Column 2")),
        (f"The bulbs of the spring term\nA B R\n{BODY}", ("A", "B")),
        ("Bulbs, sown, left, counted\nA,B,R\n" + BODY.replace(" ", ","), ("A", "B")),
        ("A B R\n" + BODY.replace(".", ","), ("A", "B")),
        ("A B R\n" + BODY.replace("\n", " \t\n", 3), ("A", "B")),
        ("A,B,R,\n" + BODY.replace(" ", ",").replace("\n", ",\n", 3), ("A", "B")),
        ("1st test,2nd test,R\n" + BODY.replace(" ", ","), ("1st test", "2nd test")),
    ],
)
def test_prose_above_a_table_and_padding_beside_it(text, axes):
    points = read_points(text.encode())
    assert (points.axes, points.left_out) == (axes, 0)
    assert points.x.tolist() == [[7.5, 26], [5.25, 32], [1.5, 13], [3, 20]]


def test_the_separator_can_be_chosen():
    data = b"x,note,c\n5,a;1;b,0\n7,c;2;d,1\n4,e;3;f,1\n"
    assert read_points(data, delimiter=",").x.tolist() == [[5], [7], [4]]


@pytest.mark.parametrize(
    "name", ["ID_Number", "id no.", "IDNumber", "PatientID", "Sample code number", "user-id"]
)
def test_an_id_is_no_feature(name):
    assert read_points(f"{name},acid,c\n907,5,0\n113,7,1\n560,4,1\n".encode()).axes == ("acid",)


@pytest.mark.parametrize(
    ("header", "classes"),
    [("ill,x,Sex,z", ("0", "1")), ("ill,x,site,z", ("0", "1")), ("smokes,x,kind", ("a", "b"))],
)
def test_the_label_among_two_columns_of_two_values(header, classes):
    rows = [row.split(",")[: header.count(",") + 1] for row in ("0,5,a,2", "1,7,a,9", "1,4,b,6")]
    data = "\n".join([header, *map(",".join, rows)])
    assert read_points(data.encode()).classes == classes


def test_a_column_of_two_words_as_a_feature():
    assert read("text_feature.csv").codes == {"shift": ("day", "night")}
    with_units = (FILES / "text_feature.csv").read_bytes().replace(b"\n", b"\n-,,-\n", 1)
    assert read_points(with_units).axes == ("hours", "shift")
    data = b"x,harm,c\n5,None,0\n7,Some,1\n4,NA,1\n3,SOME,0\n6,None,1\n"
    points = read_points(data, x=["harm"])
    assert (points.x.ravel().tolist(), points.left_out_rows) == ([0, 1, 1, 0], (4,))
    assert read_points(b"x,name,c\n5,cat,0\n7,dog,1\n4,dog,1\n").axes == ("x",)
    assert read_points(b"a;b;c\nno;no;0\nno;yes;1\nyes;no;1\n").x.tolist() == [
        [0, 0],
        [0, 1],
        [1, 0],
    ]
    with pytest.raises(ValueError, match="numbers or of just two words"):
        read_points(b"pet,c\ncat,0\ndog,1\neel,1\n", x="pet")


def test_libsvm_with_comments_gaps_and_slips():
    points = read_points(b"# made up\n1 qid:3 2:1.250 7:-1e-2 # first\n-1\n\n-1 7:4\r\n")
    assert (points.axes, points.y.tolist()) == (("x2", "x7"), [1, 0, 0])
    assert points.x.tolist() == [[1.25, -0.01], [0, 0], [0, 4]]
    with pytest.raises(ValueError, match="Row 3 has “2=5”"):
        read_points(b"1 1:5\n0 1:3\n1 1:4 2=5\n")
    with pytest.raises(ValueError, match="1,000 columns"):
        read_points("".join(f"{i % 2} {i}:1\n" for i in range(1500)).encode())
    assert read_points(b"Mon 9:30 5 0\nTue 9:45 7 1\nWed 8:15 4 1\n").x.tolist() == [[5], [7], [4]]


ARFF = """\ufeff% a comment, with 'quotes
@RELATION 'two words'
@ATTRIBUTE 'leaf span' REAL
@attribute "it's" numeric % a remark
@attribute kind{'red oak', pine}
@DATA
1.5, 2, 'red oak'
% between rows
?,3,pine
{0 4.25, 2 pine}
{1 7}
"""


def test_arff_with_quotes_gaps_and_sparse_rows():
    points = read_points(ARFF.encode())
    assert (points.axes, points.classes) == (("leaf span", "it's"), ("pine", "red oak"))
    assert points.x.tolist() == [[1.5, 2], [4.25, 0], [0, 7]]
    assert (points.y.tolist(), points.left_out_rows) == ([1, 0, 1], (9,))
    for row in ("1,pine", "{5 1}"):
        with pytest.raises(ValueError, match=r"Row 12 has . values.*declares 3"):
            read_points((ARFF + row).encode())


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (b"MATLAB 5.0 MAT-file, Platform: GLNXA64" + bytes(200), "MATLAB"),
        (b"RDX3\nX\n\0\0\0\3", "R data"),
        (gzip.compress(b"X\n\0\0\0\3"), "R data"),
        (b'[\n {"x": 1, "c": 0},\n {"x": 2, "c": 1}\n]', "JSON"),
        (b'{"x": [1, 2], "c": [0, 1]}', "JSON"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(200), "old xls"),
        (
            edited(
                workbook(Data=ROWS),
                "xl/workbook.xml",
                b"schemas.openxmlformats.org/spreadsheetml/2006",
                b"purl.oclc.org/ooxml/spreadsheetml",
            ),
            "Strict Open XML",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_format_that_is_not_read_is_named(data, name):
    with pytest.raises(ValueError, match=f"{name}.*does not read"):
        read_points(data)


def test_formulas_without_saved_values():
    feature = workbook(Data=[["x", "z", "c"], *([x, f"={x}*2", c] for x, c in ROWS[1:])])
    label = workbook(Data=[["x", "z"], *([x, f"={x}>4"] for x, _ in ROWS[1:])])
    for data in (feature, label):
        with pytest.raises(ValueError, match="Row 2 has a formula with no saved value under “z”"):
            read_points(data)
    assert read_points(feature, x="x").x.tolist() == [[5], [7], [4]]
    assert read_points(workbook(Data=[*ROWS, ["=SUM(A2:A4)"]])).left_out_rows == (5,)
    empty_text = workbook(Data=[ROWS[0], ['=""', 1], *ROWS[1:]])
    empty_text = edited(empty_text, SHEET, b'<c r="A2"', b'<c r="A2" t="str"')
    assert read_points(empty_text).left_out_rows == (2,)


@pytest.mark.parametrize("first", [[["Author", "Me"], ["Term", "Spring"]], [[1] * 1001]])
def test_a_refusal_points_to_the_other_sheets(first):
    data = workbook(About=first, Data=ROWS)
    with pytest.raises(ValueError, match="under Sheet: the workbook also has “Data”"):
        read_points(data)
    assert read_points(data, sheet="Data").y.tolist() == [0, 1, 1]


@pytest.mark.parametrize(
    ("part", "before", "tag", "count"),
    [
        (SHEET, b"</row>", b"<c/>", 12_000_000),
        (SHEET, b"</row>", b"<c/>", 2_000_000),
        ("xl/styles.xml", b"</cellXfs>", b'<xf numFmtId="0" fontId="0"/>', 400_000),
    ],
)
def test_a_small_workbook_that_is_huge_inside_is_refused_unopened(part, before, tag, count):
    data = edited(workbook(Data=ROWS), part, before, tag * count + before)
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="Copy the columns that you need"):
            read_points(data)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 200e6
