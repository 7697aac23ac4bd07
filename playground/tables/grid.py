"""Rows of text cells, which every format is first turned into, and the limits on their size."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from core import MAX_POINTS

from ..text.wording import listing, quote

MAX_MEGABYTES = 20
MAX_COLUMNS = 1_000
MAX_CELLS = 5_000_000
MAX_ROW_NUMBER = 2**20  # as in a spreadsheet
# Titles, export details, the header and units must all lie within this many rows of the top.
MAX_HEADING_ROWS = 50
MEGABYTE = 2**20

# Stands in a workbook's cell, so that it is not mistaken for a gap.
UNSAVED_FORMULA = "=formula with no saved value"


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]


@dataclass(frozen=True)
class Grid:
    """The rows that hold something, and how they were found."""

    rows: list[Row]
    names: list[str] | None = None  # of the columns, where the format declares them
    delimiter: str | None = None  # of delimited text
    assumed_encoding: str | None = None  # of text that is not Unicode
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    refusal: str | None = None  # why this sheet has no rows, though another may do

    def explain(self, problem: ValueError) -> ValueError:
        """The same refusal, with a pointer to the workbook's other sheets."""
        others = [quote(name) for name in self.sheets if name != self.sheet]
        if not others or self.sheet is None:
            return problem
        return ValueError(
            f"{problem} This is the sheet {quote(self.sheet)}. If the data is on another, choose "
            f"it under Sheet: the workbook also has {listing(others)}."
        )


class TooLarge(ValueError):
    pass


def too_many_rows() -> TooLarge:
    return TooLarge(
        f"This table has more than {MAX_POINTS:,} rows, the most that the playground can train "
        "on. Keep a random sample of them."
    )


def too_many_cells() -> TooLarge:
    return TooLarge(
        f"This table passes the limit of {MAX_COLUMNS:,} columns or {MAX_CELLS:,} cells, counting "
        "empty ones. Copy the columns that you need into a new file."
    )


def filled_rows(records: Iterable[list[str]]) -> list[Row]:
    """Stops at the first row past a limit, so that a refusal is quick."""
    rows, cell_count = [], 0
    for number, cells in enumerate(records, start=1):
        cell_count += len(cells)
        if len(cells) > MAX_COLUMNS or cell_count > MAX_CELLS:
            raise too_many_cells()
        if any(map(str.strip, cells)):
            rows.append(Row(number, cells))
        if len(rows) > MAX_POINTS + MAX_HEADING_ROWS or number > MAX_ROW_NUMBER:
            raise too_many_rows()
    return rows
