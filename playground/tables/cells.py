"""From bytes to rows of text cells, within the size limits."""

import csv
import io
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Any, NamedTuple

import chardet
import clevercsv
import openpyxl

from core import MAX_POINTS

from ..wording import listing, quote

MAX_MEGABYTES = 20
MAX_UNPACKED_MEGABYTES = 50
MAX_COLUMNS = 1_000
MAX_CELLS = 5_000_000
# Titles, export details, the header and units must all lie within this many rows of the top.
MAX_HEADING_ROWS = 50

_MEGABYTE = 2**20
_SPREADSHEET_ROWS = 2**20
_DIALECT_SAMPLE = 8_000
# A table of numbers has too few letters to tell one single-byte code page from another.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_SAVE_AGAIN = "Open it in a spreadsheet, and save it as CSV UTF-8 or as xlsx without a password."


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]


@dataclass(frozen=True)
class Grid:
    """The rows that hold something. A workbook has sheets and no delimiter; text, the reverse."""

    rows: list[Row]
    delimiter: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()


class TooLarge(ValueError):
    pass


def too_many_rows() -> TooLarge:
    return TooLarge(
        f"This table has more than {MAX_POINTS:,} rows, the most that the playground can train "
        "on. Keep a random sample of them."
    )


def read_grid(data: bytes, sheet: str | None = None) -> Grid:
    if len(data) > MAX_MEGABYTES * _MEGABYTE:
        raise TooLarge(
            f"This table is larger than {MAX_MEGABYTES} MB. "
            "Keep only the columns that you need, or a sample of the rows."
        )
    return _read_workbook(data, sheet) if data.startswith(b"PK\x03\x04") else _read_text(data)


def _filled_rows(records: Iterable[list[str]]) -> list[Row]:
    """Stops at the first row past a limit, so that a refusal is quick."""
    rows, cell_count = [], 0
    for number, cells in enumerate(records, start=1):
        cell_count += len(cells)
        if any(map(str.strip, cells)):
            rows.append(Row(number, cells))
        if len(rows) > MAX_POINTS + MAX_HEADING_ROWS or number > _SPREADSHEET_ROWS:
            raise too_many_rows()
        if len(cells) > MAX_COLUMNS or cell_count > MAX_CELLS:
            raise TooLarge(
                f"At row {number:,} this table passes the limit of {MAX_COLUMNS:,} columns or "
                f"{MAX_CELLS:,} cells. Keep only the columns that you need."
            )
    return rows


def _read_text(data: bytes) -> Grid:
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    if encoding["encoding"] is None:
        raise ValueError(f"This is not a CSV, TSV or xlsx file. {_SAVE_AGAIN}")
    decoded = data.decode(encoding["encoding"], errors="replace")
    text = io.StringIO(decoded.replace("\0", ""), newline=None)  # fixed-width exports pad with NULs
    sample = "".join(text.readlines(_DIALECT_SAMPLE))[: 2 * _DIALECT_SAMPLE]
    dialect = clevercsv.Sniffer().sniff(sample, delimiters=[",", ";", "\t", "|", " "])
    delimiter = (dialect and dialect.delimiter) or ","
    text.seek(0)
    return Grid(_filled_rows(_records(text, delimiter)), delimiter)


def _records(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    finished = width = last_line = 0
    try:
        for cells in reader:
            spans_lines = reader.line_num > last_line + 1
            if spans_lines and any(_swallows_rows(cell, delimiter, width) for cell in cells):
                raise csv.Error
            is_code_fence = len(cells) == 1 and cells[0].startswith("```")
            yield [] if is_code_fence else cells
            finished, width, last_line = finished + 1, len(cells) or width, reader.line_num
    except csv.Error:
        raise ValueError(
            f'Row {finished + 1:,} runs on and on, as when a quotation mark (") is never closed. '
            "Close or remove it."
        ) from None


def _swallows_rows(cell: str, delimiter: str, width: int) -> bool:
    """Whether the later lines of a quoted cell look like rows of the table, rather than prose."""
    later_lines = [line for line in cell.split("\n")[1:] if line.strip()]
    like_rows = sum(line.count(delimiter) >= max(width - 1, 1) for line in later_lines)
    return like_rows > 0 and 2 * like_rows >= len(later_lines)


def _read_workbook(data: bytes, sheet: str | None) -> Grid:
    try:
        grid = _read_sheet(data, sheet)
    except TooLarge:
        raise
    except Exception as error:  # a damaged workbook can fail in any layer: zip, XML or openpyxl
        raise ValueError(f"This file does not open as an xlsx workbook. {_SAVE_AGAIN}") from error
    if sheet is not None and sheet not in grid.sheets:
        names = listing([quote(name) for name in grid.sheets])
        raise ValueError(f"There is no sheet called {quote(sheet)}. Choose among {names}.")
    return grid


def _read_sheet(data: bytes, sheet: str | None) -> Grid:
    # zipfile never unpacks more than an entry declares, so the declared sizes are a true bound.
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.filelist) > MAX_UNPACKED_MEGABYTES * _MEGABYTE:
            raise TooLarge(
                f"This workbook unpacks to more than {MAX_UNPACKED_MEGABYTES} MB. "
                "Copy the columns that you need into a new one, or save the sheet as CSV."
            )
    with closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book:
        names = tuple(page.title for page in book.worksheets if page.sheet_state == "visible")
        candidates = [name for name in names if sheet in (None, name)]
        for name in candidates:
            rows = _filled_rows(_sheet_records(book[name]))
            width = max((len(row.cells) for row in rows), default=0)
            if width > 1 or name == candidates[-1]:  # pass over empty sheets and pages of notes
                padded = [Row(n, cells + [""] * (width - len(cells))) for n, cells in rows]
                return Grid(padded, sheet=name, sheets=names)
    return Grid([], sheets=names)


def _sheet_records(page: Any) -> Iterator[list[str]]:
    page.reset_dimensions()  # some programs declare a wrong size, which would cut the table short
    for values in page.iter_rows(values_only=True):
        yield ["" if value is None else str(value) for value in values]
