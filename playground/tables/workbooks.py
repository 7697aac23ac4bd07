"""Excel workbooks, measured before they are opened: a small file can unpack to a huge one."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import islice, pairwise
from typing import Any

import openpyxl

from ..text.wording import listing, quote
from .grid import (
    MAX_CELLS,
    MAX_ROW_NUMBER,
    MEGABYTE,
    UNSAVED_FORMULA,
    Grid,
    Row,
    TooLarge,
    filled_rows,
    too_many_cells,
)

MAX_UNPACKED_MEGABYTES = 50
# openpyxl streams rows and shared strings, but holds each one, and all else, whole in memory.
MAX_TAGS_AT_ONCE = 100_000

_STREAMED = re.compile(rb"<(?:\w+:)?(?:row|si)[\s/>]")
_NEVER_OPENED = re.compile(r"calcChain|pivot|drawings/|media/|comments|externalLink|\.bin$")
_EMPTY_FORMULA = re.compile(rb"(?:</f>|<f\b[^<>]*/>)\s*(?:<v\s*/>|<v></v>|</c>)")
_STRICT = b"purl.oclc.org/ooxml/spreadsheetml"
_COPY = "Copy the columns that you need into a new one, or save the sheet as CSV."


class _StrictOpenXml(ValueError):
    pass


def read_workbook(data: bytes, sheet: str | None) -> Grid:
    try:
        grid = _read_sheet(data, sheet)
    except (TooLarge, _StrictOpenXml):
        raise
    except Exception as error:  # a damaged workbook can fail in any layer: zip, XML or openpyxl
        raise ValueError(
            "This file does not open as an xlsx workbook. If it is a zip archive, unpack it. "
            "Otherwise open it in a spreadsheet, and save it as CSV UTF-8 or as xlsx."
        ) from error
    if sheet is not None and sheet not in grid.sheets:
        names = listing([quote(name) for name in grid.sheets])
        raise ValueError(f"There is no sheet called {quote(sheet)}. Choose among {names}.")
    return grid


def _read_sheet(data: bytes, sheet: str | None) -> Grid:
    may_lack_values = False
    for xml in _parts(data):
        _check_part(xml)
        may_lack_values |= b"</f>" in xml and bool(_EMPTY_FORMULA.search(xml))
    with _open(data, data_only=True) as book:
        names = tuple(page.title for page in book.worksheets if page.sheet_state == "visible")
        candidates = [name for name in names if sheet in (None, name)]
        for name in candidates:
            records = _marked_records(book[name], data) if may_lack_values else _records(book[name])
            try:
                rows = filled_rows(records)
            except TooLarge as refusal:
                return Grid([], sheet=name, sheets=names, refusal=str(refusal))
            width = max((len(row.cells) for row in rows), default=0)
            if width > 1 or name == candidates[-1]:  # pass over empty sheets and pages of notes
                padded = [Row(n, cells + [""] * (width - len(cells))) for n, cells in rows]
                return Grid(padded, sheet=name, sheets=names)
    return Grid([], sheets=names)


def _parts(data: bytes) -> Iterator[bytes]:
    # zipfile never unpacks more than an entry declares, so the declared sizes are a true bound.
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.filelist) > MAX_UNPACKED_MEGABYTES * MEGABYTE:
            raise TooLarge(
                f"This workbook unpacks to more than {MAX_UNPACKED_MEGABYTES} MB. {_COPY}"
            )
        yield from (archive.read(n) for n in archive.namelist() if not _NEVER_OPENED.search(n))


def _check_part(xml: bytes) -> None:
    if _STRICT in xml[:1000]:
        raise _StrictOpenXml(
            "This workbook is in Strict Open XML, which the playground does not read. "
            "Save it as an ordinary Excel Workbook (xlsx), or as CSV."
        )
    starts = [found.start() for found in islice(_STREAMED.finditer(xml), MAX_ROW_NUMBER + 1)]
    if len(starts) > MAX_ROW_NUMBER or sum(map(xml.count, (b"<c ", b"<c>", b"<c/"))) > MAX_CELLS:
        raise too_many_cells()
    if any(xml.count(b"<", *ends) > MAX_TAGS_AT_ONCE for ends in pairwise([0, *starts, len(xml)])):
        raise TooLarge(
            f"This workbook has too many styles, or too many cells in one row, to open. {_COPY}"
        )


def _open(data: bytes, *, data_only: bool) -> closing[Any]:
    file = io.BytesIO(data)
    return closing(
        openpyxl.load_workbook(file, read_only=True, data_only=data_only, keep_links=False)
    )


def _records(page: Any) -> Iterator[list[str]]:
    page.reset_dimensions()  # some programs declare a wrong size, which would cut the table short
    for values in page.iter_rows(values_only=True):
        yield ["" if value is None else str(value) for value in values]


def _marked_records(page: Any, data: bytes) -> Iterator[list[str]]:
    """openpyxl gives a cell's saved value or its formula, so it takes two readings to see both."""
    page.reset_dimensions()
    with _open(data, data_only=False) as book:
        for cells, formulas in zip(page.iter_rows(), _records(book[page.title]), strict=True):
            yield [_text(*pair) for pair in zip(cells, formulas, strict=True)]


def _text(cell: Any, formula: str) -> str:
    if cell.value is not None:
        return str(cell.value)
    gave_empty_text = cell.data_type == "str"
    return UNSAVED_FORMULA if formula and not gave_empty_text else ""
