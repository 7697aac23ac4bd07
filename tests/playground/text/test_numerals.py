"""One typed number, read by the rules of the table reader."""

import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playground.text.numbers import number
from playground.text.numerals import read_number


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,000", 1000),
        ("1.000", 1),
        ("1 000", 1000),
        ("1,000,000", 1e6),
        ("1.234,5", 1234.5),
        ("0,5", 0.5),
        ("0,125", 0.125),
        (".5", 0.5),
        ("-.5", -0.5),
        ("5.", 5),
        (" +2 ", 2),
        ("−2", -2),
        ("1e-3", 0.001),
        ("1,5E3", 1500),
        ("2.5×10⁻⁷", 2.5e-7),
        ("3 x 10^4", 30000),
    ],
)
def test_a_number_is_read_as_people_type_it(text, value):
    assert read_number(text) == value


@pytest.mark.parametrize("text", ["abc", "1.2.3", "1,2,3", "1 5", "--1", "1e", "nan", "inf", "10²"])
def test_anything_else_is_refused_and_quoted(text):
    with pytest.raises(ValueError, match=f"“{text}” is not a number"):
        read_number(text)


def test_nothing_and_too_much_are_refused():
    with pytest.raises(ValueError, match="no number"):
        read_number(" ")
    with pytest.raises(ValueError, match="too large"):
        read_number("1e999")


@settings(derandomize=True, deadline=None)
@given(st.floats(-1e300, 1e300))
def test_what_python_or_the_playground_writes_reads_back(value):
    assert read_number(repr(value)) == value
    assert read_number(number(value)) == pytest.approx(value, rel=1e-3, abs=1e-300)


def test_reading_a_number_loads_no_table_library():
    script = "import sys, playground.text.numerals; print(*sys.modules)"
    root = Path(__file__).parents[3]
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True).split()
    assert not {"openpyxl", "chardet"} & set(loaded)
