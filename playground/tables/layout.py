"""Finds the table among the rows: the title above it, its header, and the totals below."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from statistics import median_high

from core import MAX_POINTS

from ..text.numerals import is_missing, is_number, is_text, mostly_numbers
from ..text.wording import fold, quote, tidy
from .formats import read_grid
from .grid import MAX_HEADING_ROWS, Grid, Row, too_many_rows
from .table import Column, Table

_SAMPLE_ROWS = 4 * MAX_HEADING_ROWS
_SUMMARY_ROWS = 5
_SUMMARY = re.compile(r"((grand )?totals?|sum|summe|gesamt|mean|average|median|count):?")
_UNIT = re.compile(r"[(\[].*[)\]]|[mck]m|[mk]?g|°.|[%$€£]|years?|units?|:?-+:?")
_NEARLY_A_NUMBER = re.compile(r"[<>≤≥~≈=+−.\- ]*\d")  # “<1”, “~2”, “5 kg”


def read_table(
    data: bytes,
    *,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
) -> Table:
    """Each keyword overrules a guess. `header` is whether the columns have names."""
    return find_table(read_grid(data, sheet, encoding=encoding, delimiter=delimiter), header)


def find_table(grid: Grid, header: bool | None = None) -> Table:
    try:
        return _find_table(grid, header)
    except ValueError as problem:
        raise grid.explain(problem) from None


def _find_table(grid: Grid, header: bool | None) -> Table:
    if not grid.rows:
        raise ValueError(grid.refusal or "This table is empty. It needs one row for each point.")
    names, body = (grid.names, grid.rows) if grid.names else _Top(grid).split(header)
    summary_rows = _summary_rows(body)
    body = [row for row in body if row.number not in summary_rows]
    if not body:
        raise ValueError("This table has no rows below its header. Add one row for each point.")
    if len(body) > MAX_POINTS:
        raise too_many_rows()

    usual_length = median_high(len(row.cells) for row in body)
    if names:
        names = _align_names(names, body, usual_length, grid.delimiter)
    _refuse_overflow(body, len(names) or usual_length)
    columns = _columns(names, body)
    if len(columns) < 2:
        raise ValueError(
            f"Row {body[0].number} reads as one cell, {quote(''.join(body[0].cells))}. A point "
            "needs a number and a class, with a comma, a semicolon or a tab between them."
        )
    # A separator at the end of a row is no cell, so a row without it is not short.
    full_length = min(usual_length, max(map(_filled_length, body)))
    return Table(
        columns,
        has_header=bool(names),
        summary_rows=summary_rows,
        short_rows=frozenset(row.number for row in body if len(row.cells) < full_length),
        grid=grid,
    )


class _Top:
    """Tells headings from data, by comparing the first rows with the columns beneath them."""

    def __init__(self, grid: Grid) -> None:
        self.rows = grid.rows
        self.is_spaced = grid.delimiter == " "
        self.sample = grid.rows[:_SAMPLE_ROWS]
        # The lower half is clear of headings, even in a small table under a long preamble.
        lower = self.sample[len(self.sample) // 2 :]
        columns = zip_longest(*(row.cells for row in lower), fillvalue="")
        self.numeric = [mostly_numbers(cells) for cells in columns]
        self.width = median_high(len(_filled(row)) for row in lower)
        self.length = median_high(len(row.cells) for row in lower)
        self.last_cells = {row.cells[-1] for row in lower if len(row.cells) == self.length}

    def split(self, header: bool | None) -> tuple[list[str], list[Row]]:
        """The column names, if there are any, and the rows of data."""
        top = self.rows[:MAX_HEADING_ROWS]
        start = next((i for i, row in enumerate(top) if self._is_whole_data_row(row)), None)
        headings = [row for row in top[: 1 if start is None else start] if self._is_heading(row)]
        candidates = [row for row in headings if self._could_name_columns(row)]
        if header and not candidates:
            candidates = [top[start or 0]]
        if header is False:
            headings = [row for row in headings if row not in candidates or self._is_prose(row)]
        if header is False or not candidates:
            return [], [row for row in self.rows if row not in headings]

        names = max(candidates, key=self._fitness_as_header)
        # Below the header only a row of units is passed over in silence, or the header once more.
        units = [row for row in headings if not any(map(_is_nearly_a_number, row.cells))]
        units = [row for row in units if not self._shares_a_value(row)]
        below = (row for row in self.rows if row.number > names.number and row not in units)
        if any(map(is_text, names.cells)):
            below = (row for row in below if row.cells != names.cells)
        return names.cells, list(below)

    def _where_numbers_belong(self, row: Row) -> list[str]:
        return [cell for cell, numeric in zip(row.cells, self.numeric, strict=False) if numeric]

    def _is_whole_data_row(self, row: Row) -> bool:
        has_number = any(map(is_number, self._where_numbers_belong(row)))
        return has_number and len(_filled(row)) >= self.width and not self._is_heading(row)

    def _is_heading(self, row: Row) -> bool:
        if self._is_prose(row):
            return True
        cells = self._where_numbers_belong(row)
        if not any(map(_is_nearly_a_number, cells)):
            has_gaps = any(map(is_missing, cells)) and not any(map(is_text, cells))
            return any(map(is_text, row.cells)) and not (has_gaps and self._shares_a_value(row))
        if any(map(is_text, cells)):  # a header with a year in it, or data with a slip in it?
            return not self._shares_a_value(row)
        return self._is_pandas_header(row)

    def _is_prose(self, row: Row) -> bool:
        """Split at its spaces, a sentence has more cells than the table, and most are words."""
        words = row.cells[row.cells[0] == "#" :]
        is_wordy = len(words) > self.length and not mostly_numbers(words)
        return self.is_spaced and is_wordy and words[-1] not in self.last_cells

    def _is_pandas_header(self, row: Row) -> bool:
        """pandas calls nameless columns 0, 1, 2; a first point that reads so has classmates."""
        names = _filled(row)
        if row != self.rows[0] or len(names) < 3 or names != list(map(str, range(len(names)))):
            return False
        return all(_filled(other)[-1] != names[-1] for other in self.rows[1:])

    def _shares_a_value(self, row: Row) -> bool:
        """A data row shares at least its class with some other row."""
        values = {(i, fold(cell)) for i, cell in enumerate(row.cells) if not is_missing(cell)}
        others = [other.cells for other in self.sample if other.cells != row.cells]
        return any(i < len(cells) and fold(cells[i]) == v for i, v in values for cells in others)

    def _could_name_columns(self, row: Row) -> bool:
        count = len(_filled(row))
        stands_apart = all(other.number != row.number + 1 for other in self.sample)
        if self._is_prose(row):  # unless it is a lone line of names that hold spaces
            neighbours = (other for other in self.sample if abs(other.number - row.number) == 1)
            return not stands_apart and not any(map(self._is_prose, neighbours))
        return count >= self.width or (2 * count > self.width and not stands_apart)

    def _fitness_as_header(self, row: Row) -> tuple[int, bool, int]:
        """A name for the most columns; then the least like data; then the nearest to the data."""
        names = {cell for cell in _filled(row) if not _UNIT.fullmatch(fold(cell))}
        return min(len(names), self.length), not self._is_like_data(row), row.number

    def _is_like_data(self, row: Row) -> bool:
        has_slip = any(map(_is_nearly_a_number, self._where_numbers_belong(row)))
        return has_slip or self._shares_a_value(row)


def _filled(row: Row) -> list[str]:
    return [cell.strip() for cell in row.cells if cell.strip()]


def _filled_length(row: Row) -> int:
    return next(end for end in range(len(row.cells), 0, -1) if row.cells[end - 1].strip())


def _is_nearly_a_number(cell: str) -> bool:
    return is_number(cell) or bool(_NEARLY_A_NUMBER.match(cell))


def _align_names(
    names: list[str], body: list[Row], length: int, delimiter: str | None
) -> list[str]:
    """Puts each name over its column, given the usual length of a row."""
    if len(names) == length - 1 and _is_numbered(body):
        return ["", *names]  # R writes no header cell above its row numbers
    if delimiter != " ":
        return names
    names = list(filter(None, names))
    width = max(len(_filled(row)) for row in body)
    if names[0] == "#" and len(names) > width:
        names = names[1:]  # NumPy writes its header as a comment
    if len(names) > width:
        raise ValueError(
            f"The header has {len(names)} words, but row {body[0].number} has only "
            f"{len(_filled(body[0]))} cells. Separate the columns with commas or tabs, not spaces."
        )
    return names


def _is_numbered(body: list[Row]) -> bool:
    return [row.cells[0].strip() for row in body] in (
        [str(first + i) for i in range(len(body))] for first in (0, 1)
    )


def _refuse_overflow(body: list[Row], width: int) -> None:
    for number, cells in body:
        if extra := [cell for cell in cells[width:] if cell.strip()]:
            raise ValueError(
                f"Row {number:,} has more cells than the table's {width} columns: "
                f"{quote(extra[0])} is left over. If a value holds a separator, as 1,5 holds a "
                "comma, put it in quotation marks; if a column has no name, give it one."
            )


def _columns(names: Sequence[str], body: list[Row]) -> tuple[Column, ...]:
    columns: dict[str, Column] = {}
    row_numbers = tuple(row.number for row in body)
    all_cells = zip_longest(names, *(row.cells for row in body), fillvalue="")
    for heading, *raw_cells in all_cells:
        given, cells = tidy(heading), tuple(map(str.strip, raw_cells))
        if given or any(cells):
            name = stem = given or f"Column {len(columns) + 1}"
            copy = 1
            while name in columns:
                copy += 1
                name = f"{stem} ({copy})"
            columns[name] = Column(name, cells, row_numbers, is_named=bool(given))
    return tuple(columns.values())


def _summary_rows(body: list[Row]) -> tuple[int, ...]:
    """Last rows that open with a word such as “Total”, unless it is a class, as “average” is."""
    openers = {row.number: fold(_filled(row)[0]) for row in body[-_SUMMARY_ROWS:]}
    summaries = {number: word for number, word in openers.items() if _SUMMARY.fullmatch(word)}
    if not summaries:
        return ()
    uses = Counter(fold(next(filter(str.strip, row.cells))) for row in body)
    return tuple(number for number, word in summaries.items() if uses[word] == 1)
