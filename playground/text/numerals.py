"""Numbers as people write them: 1.5, 1,5, 1 234,5, $1,234.50, 45%, 2×10⁻³."""

import math
import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from .wording import fold, quote

DecimalMark = Literal[".", ","]

_MISSING = frozenset(
    {"", "na", "n/a", "n.a.", "nan", "<na>", "null", "none", "missing", "?", ".", "-", "--", "–"}
    | {"—", "#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#nv"}
)
_LONGEST_NUMERAL = 100
_PARTS = re.compile(r"([+-]?)([$€£¥₹]?) ?([+-]?[0-9.,][0-9.,'’ ]*?)(e[+-]?[0-9]+)? ?([$€£¥₹%]?)")
_POWER_OF_TEN = re.compile(r" ?[×x*·] ?10(?:\^|(?=[⁺⁻⁰¹²³⁴-⁹]))(.+)")
_RAISED_DIGIT = re.compile(r"[⁰¹²³⁴-⁹]")
_NOT_DIGITS = re.compile(r"[^0-9]")


def _digits_pattern(mark: str, group_marks: str) -> re.Pattern[str]:
    # Groups of two are the Indian way: 12,34,567.
    grouped = rf"[1-9]\d{{0,2}}(?:[{group_marks}]\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}}(?!,)"
    return re.compile(rf"([+-]?)(?=\D?\d)(\d*|{grouped})(?:[{mark}](\d*))?")


_DIGITS: dict[DecimalMark, re.Pattern[str]] = {
    ".": _digits_pattern(".", ", '’"),
    ",": _digits_pattern(",", ". '’"),
}


class Numeral(NamedTuple):
    """A cell's value under each decimal mark that makes sense of it, and its % or currency sign."""

    values: dict[DecimalMark, float]
    unit: str

    @property
    def is_ambiguous(self) -> bool:
        return len(set(self.values.values())) > 1


def is_missing(cell: str) -> bool:
    return fold(cell) in _MISSING


def read_number(text: str) -> float:
    """One typed number. Where it could be read in two ways, 1,000 and 1.000 are as in English."""
    numeral = read_numeral(text)
    if numeral is None:
        problem = f"{quote(text)} is not a number" if text.strip() else "There is no number here"
        raise ValueError(f"{problem}. Type one such as 0.5, 1,000 or 1e-3.")
    value = numeral.values["." if "." in numeral.values else ","]
    if not math.isfinite(value):
        raise ValueError(f"{quote(text)} is too large to work with.")
    return value


def read_numeral(cell: str) -> Numeral | None:
    if not cell.isascii() or "^" in cell:
        cell = _POWER_OF_TEN.sub(lambda power: f"e{fold(power[1])}", cell)
        if _RAISED_DIGIT.search(cell):  # folding would turn 10² into 102
            return None
    text = fold(cell).replace("−", "-").replace("–", "-")
    parts = _PARTS.fullmatch(text) if len(text) <= _LONGEST_NUMERAL else None
    if parts is None:
        return None
    outer_sign, prefix, digits, exponent, suffix = parts.groups("")
    values = {}
    for mark, pattern in _DIGITS.items():
        if match := pattern.fullmatch(outer_sign + digits):
            sign, whole, fraction = match.groups("")
            if whole.isdigit() or not exponent or not whole:
                values[mark] = float(f"{sign}{_NOT_DIGITS.sub('', whole)}.{fraction}{exponent}")
    return Numeral(values, prefix + suffix) if values else None


def is_number(cell: str) -> bool:
    return read_numeral(cell) is not None


def is_text(cell: str) -> bool:
    return not is_missing(cell) and not is_number(cell)


def mostly_numbers(cells: Iterable[str]) -> bool:
    kinds = [is_number(cell) for cell in cells if not is_missing(cell)]
    return any(kinds) and 2 * sum(kinds) >= len(kinds)


def proven_marks(numerals: Iterable[Numeral | None]) -> list[DecimalMark]:
    """The decimal mark of each numeral that can be read in one way only."""
    return [next(iter(n.values)) for n in numerals if n is not None and len(n.values) == 1]
