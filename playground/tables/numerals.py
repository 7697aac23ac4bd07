"""Numbers as people write them: 1.5, 1,5, 1 234,5, $1,234.50, 45%."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from .wording import fold

DecimalMark = Literal[".", ","]

_MISSING = frozenset(
    {"", "na", "n/a", "n.a.", "nan", "<na>", "null", "none", "missing", "?", ".", "-", "--", "–"}
    | {"—", "#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#nv"}
)
_LONGEST_NUMERAL = 100
_PARTS = re.compile(r"([+-]?)([$€£¥₹]?) ?([+-]?[0-9.,][0-9.,'’ ]*?)(e[+-]?[0-9]+)? ?([$€£¥₹%]?)")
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


def read_numeral(cell: str) -> Numeral | None:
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
