"""Files as people really save them, and the limits."""

import io
import zipfile

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import MAX_POINTS
from playground.tables import read_points

HEADER = "Größe,Durée,passed\n"
BODY = "1.5,20,no\n-2.25,31,yes\n3,18.5,no\n0.5,44,yes\n"
CLEAN = HEADER + BODY
X = [[1.5, 20], [-2.25, 31], [3, 18.5], [0.5, 44]]


def workbook(**sheets):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def column(cells, delimiter=";", **choices):
    rows = "".join(f'"{cell}"{delimiter}{i % 2}\n' for i, cell in enumerate(cells))
    return read_points(f"v{delimiter}c\n{rows}".encode(), "v", "c", **choices).x.ravel().tolist()


def assert_is_the_clean_table(points, axes=("Größe", "Durée")):
    assert (points.x.tolist(), points.y.tolist(), points.axes) == (X, [0, 1, 0, 1], axes)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be"])
def test_encodings(encoding):
    assert_is_the_clean_table(read_points(CLEAN.encode(encoding)))


SAME_TABLE = {
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs and decimal commas": CLEAN.replace(",", "\t").replace(".", ","),
    "aligned with spaces": CLEAN.replace(",", "   "),
    "NumPy's header": "# " + CLEAN.replace(",", " "),
    "padded": CLEAN.replace(",", " ,  "),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "empty rows": "\n" + CLEAN.replace("\n", "\r\n,,\r\n \r\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "title": "Results, spring 2024\n\n" + CLEAN,
    "padded title": "Results,,\n" + CLEAN,
    "export details": "Source,Lab\nRows,4\n2024\n" + CLEAN,
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "group names": "Measured,Measured,Result\n" + CLEAN,
    "units": HEADER + "(cm),min,\n" + BODY,
    "header repeated": CLEAN.replace("3,18.5", HEADER + "3,18.5"),
    "totals": CLEAN + "Total,113.5,\n",
    "footnote": CLEAN + "\nSource: the lab\n",
    "code fence": f"```csv\n{CLEAN}```\n",
    "Markdown": "".join(
        f"| {line.replace(',', ' | ')} |\n" for line in (HEADER + "---,---,---\n" + BODY).split()
    ),
    "R's row numbers": HEADER + "".join(f"{i},{r}\n" for i, r in enumerate(BODY.split(), 1)),
    "NUL padding": CLEAN.replace("44,yes", "44,yes\0") + "\n" * 100,
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_forms_of_one_table(form):
    assert_is_the_clean_table(read_points(SAME_TABLE[form].encode()))


@pytest.mark.parametrize("top", ["", "Results\n", "Results, spring\n\n", "NA,7,no\n", "NA,NA,no\n"])
def test_no_header(top):
    points = read_points((top + BODY).encode())
    assert_is_the_clean_table(points, axes=("Column 1", "Column 2"))
    assert points.left_out == top.startswith("NA")


def test_headers_that_look_like_data():
    assert read_points(b"0,1,2\n5,6,0\n7,9,1\n4,3,1\n").axes == ("0", "1")
    assert read_points(b"age,2020,c\n5,6,0\n7,9,1\n4,3,1\n").axes == ("age", "2020")
    assert read_points(b"length,spam\n5,ham\n7,spam\n4,ham\n").axes == ("length",)
    assert_is_the_clean_table(
        read_points(f"2019,2020,c\n{BODY}".encode(), header=True), axes=("2019", "2020")
    )


def test_a_summary_row_is_no_point_but_a_class_may_be_called_average():
    assert read_points(b"who,x,c\na,5,0\nb,7,1\nc,3,0\nTotal,15,1\n").left_out_rows == (5,)
    assert read_points(b"c,x\ngood,5\naverage,7\ngood,3\naverage,4\n").left_out == 0


def test_a_note_may_span_lines():
    points = read_points(b'x,note,c\n5,"well,\nmaybe",0\n7,,1\n3,,1\n')
    assert points.x.tolist() == [[5], [7], [3]]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "2,000", "12,34,567"], [1234.5, 2000, 1234567]),
        (["1.234,5", "2.000", "7"], [1234.5, 2000, 7]),
        (["1,234", "0,500", "7"], [1.234, 0.5, 7]),
        (["1\u202f234,5", "1'000", "−2"], [1234.5, 1000, -2]),
        (["$1,200.50", "-$3", "$-4"], [1200.5, -3, -4]),
        (["45%", "7,5 %", "1%"], [45, 7.5, 1]),
        (["1.234e3", ".5", "１２"], [1234, 0.5, 12]),
    ],
)
def test_numbers_as_people_write_them(cells, values):
    assert column(cells) == values


def test_a_doubtful_separator_is_settled_by_choice_by_neighbours_or_by_the_format():
    assert column(["1,234", "950"], decimal=".") == [1234, 950]
    assert column(["1,234", "950"], decimal=",") == [1.234, 950]
    assert column(["1.234", "950"], delimiter=",") == [1.234, 950]
    assert read_points(b"a;b;c\n1.200;0,5;0\n950;2,5;1\n").x.tolist() == [[1200, 0.5], [950, 2.5]]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["950", "1,234"], "Row 3 has “1,234” under “v”, which could mean 1.234 or 1234. Choose"),
        (["950", "1.200"], "Row 3 has “1.200”.*could mean 1.2 or 1200"),
        (["1.234", "2.345", "1,5"], "Row 2.*could mean"),
        (["1.5", "2.5", "3,5"], "Row 4 has “3,5”.*decimal point"),
        (["45%", "50%", "0.4"], "Row 4 has “0.4”.*other rows are in %"),
        (["about 5", "6", "7", "8"], "Row 2 has “about 5”.*not a plain number"),
        (["5", "inf", "7"], "Row 3 has “inf”"),
        (["5", "1_000", "7"], "Row 3 has “1_000”"),
        (["5", "1e999", "7"], "Row 3.*too large"),
    ],
)
def test_numbers_in_doubt(cells, message):
    with pytest.raises(ValueError, match=message):
        column(cells)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"x,y,c\n", "no rows below its header"),
        (b"5\n6\n7\n", "Row 1 reads as one cell"),
        (b"x,c\n1,5,0\n2,5,1\n7,5,1\n", "Row 2 has more cells"),
        (b"x,y,c\n1,5,0\n2,5,3,1\n7,5,1\n", "Row 3 has more cells"),
        (b"class,x,y,z\n0,1,5,2\n1,2,5\n1,7,4,3\n", "Row 3 has fewer cells"),
        (b'x,y,c\n1,5,0\n2,6,1\n3,2,"1\n7,5,1\n4,4,0\n', "Row 4 .*quotation mark"),
        (b"first exam result\n5 0\n7 1\n3 1\n", "header has 3 words, but row 2 has only 2"),
        (b"about 5,2,0\n3,4,1\n6,1,0\n7,3,1\n", "Row 1 has “about 5”"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a CSV, TSV or xlsx"),
        (b"PK\x03\x04 cut off", "does not open as an xlsx"),
    ],
)
def test_broken_files(data, message):
    with pytest.raises(ValueError, match=message):
        read_points(data)


def test_a_workbook():
    rows = [[None, *x, bool(i % 2)] for i, x in enumerate(X)]
    data = workbook(
        About=[["Read me"]],
        First=[["Results"], [], [None, "Größe", "Durée", "passed"], *rows],
        Second=[["a", "c"], [1.234, 0], [950, 1], [7, 1]],
    )
    assert_is_the_clean_table(read_points(data))
    assert read_points(data, sheet="Second").x.tolist() == [[1.234], [950], [7]]
    with pytest.raises(ValueError, match="no sheet called “Third”"):
        read_points(data, sheet="Third")


def test_as_many_rows_as_can_be_trained_and_no_more():
    x = np.random.default_rng(0).normal(size=MAX_POINTS)
    data = "x,c\n" + "".join(f"{value},{int(value > 0)}\n" for value in x)
    assert np.array_equal(read_points(data.encode()).x.ravel(), x)
    with pytest.raises(ValueError, match="more than 50,000 rows"):
        read_points(f"{data}1,1\n".encode())


def test_size_limits():
    with pytest.raises(ValueError, match="larger than 20 MB"):
        read_points(bytes(20 * 2**20 + 1))
    with pytest.raises(ValueError, match="1,000 columns"):
        read_points(b"1," * 2000)
    packed = io.BytesIO(workbook(Data=[[1, 0]]))
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("padding", bytes(51 * 2**20))
    with pytest.raises(ValueError, match="unpacks to more than 50 MB"):
        read_points(packed.getvalue())


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from([*'0011,,;\t\n\n\n ."-e%a²\0', "NA", "Total", "1,234"]), max_size=40)
)
def test_any_text_gives_finite_points_or_a_message(pieces):
    try:
        points = read_points("".join(pieces).encode())
    except ValueError as error:
        message = str(error)
    else:
        assert np.isfinite(points.x).all()
        assert set(points.y) == {0, 1}
        return
    assert message[0] in "“ABCNRT", "ours are sentences; Python's own start in lower case"
