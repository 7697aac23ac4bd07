"""A column as numbers, or a message about the first cell that is in doubt."""

import math
from collections.abc import Sequence
from statistics import mode

from ..text.numerals import DecimalMark, Numeral, proven_marks
from ..text.wording import quote
from .table import Column, Table

_MARK_NAMES = {".": "point", ",": "comma"}


def read_feature(
    table: Table, column: Column, rows: Sequence[int], decimal: DecimalMark | None
) -> list[float]:
    """The values at `rows`, which are indices into the column's cells."""

    def refusal(cell: str, problem: str) -> ValueError:
        row = next(column.row_numbers[i] for i in rows if column.cells[i] == cell)
        return ValueError(f"Row {row:,} has {quote(cell)} under {quote(column.name)}, {problem}")

    if column.codes:
        return [column.codes[column.cells[i]] for i in rows]
    numerals: dict[str, Numeral] = {}
    for cell in dict.fromkeys(column.cells[i] for i in rows):
        if (numeral := column.numerals[cell]) is None:
            other_way = (
                "empty it to leave the row out"
                if column.is_numeric
                else "choose a column of numbers or of just two words"
            )
            raise refusal(
                cell, f"which is not a plain number like -1.5. Correct it, or {other_way}."
            )
        numerals[cell] = numeral

    mark = decimal or _decimal_mark(table, numerals)
    usual_unit = mode(numeral.unit for numeral in numerals.values())
    values = {}
    for cell, numeral in numerals.items():
        if mark is None and numeral.is_ambiguous:
            small, large = sorted(numeral.values.values(), key=abs)
            raise refusal(
                cell, f"which could mean {small:g} or {large:g}. Choose the decimal mark."
            )
        if mark is not None and mark not in numeral.values:
            raise refusal(
                cell,
                f"but the column is read with a decimal {_MARK_NAMES[mark]}. "
                "Use one decimal mark throughout.",
            )
        if numeral.unit != usual_unit:
            others = f"are in {usual_unit}" if usual_unit else "are plain numbers"
            raise refusal(cell, f"but other rows {others}. Write them all in one unit.")
        values[cell] = numeral.values[mark] if mark else next(iter(numeral.values.values()))
        if not math.isfinite(values[cell]):
            raise refusal(cell, "which is too large to work with. Correct it, or empty the cell.")
    return [values[column.cells[i]] for i in rows]


def _decimal_mark(table: Table, numerals: dict[str, Numeral]) -> DecimalMark | None:
    """The column's own evidence, then the table's, then the format's. None leaves 1,234 open."""
    doubtful = [cell for cell, numeral in numerals.items() if numeral.is_ambiguous]
    if proven := proven_marks(numerals.values()):
        mark = mode(proven)
        separator = "," if mark == "." else "."
        # One slip such as 1,5 must not turn a column of 1.234s into thousands.
        separator_is_proven = any(
            separator in cell for cell, n in numerals.items() if list(n.values) == [mark]
        )
        needs_separator = any(separator in cell for cell in doubtful)
        return mark if separator_is_proven or not needs_separator else None
    if not doubtful:
        return None
    if table.grid.delimiter not in (";", "\t") and not any("," in cell for cell in doubtful):
        return "."
    return next(iter(table.decimal_marks)) if len(table.decimal_marks) == 1 else None
