"""The body of the dialog in which a person turns their own table into points."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from playground.scene.points import Points
from playground.scene.sources import OWN
from playground.scene.standardising import reason_to_standardise
from playground.tables import (
    MAX_MEGABYTES,
    Grid,
    Table,
    TablePoints,
    find_table,
    read_grid,
)
from playground.text.numerals import DecimalMark
from playground.text.wording import listing

from .column_choices import choose_columns
from .dialog_parts import (
    PREVIEW_ROWS,
    class_counts,
    report_while_typing,
    show_message,
    show_preview,
)

_PREVIEW_COLUMNS = 30
_Result = TypeVar("_Result", Grid, Table)

_CACHE = "upload-cache"
_HEADER_CHOICES = {"Guess": None, "Names the columns": True, "Is a point": False}
_DECIMAL_CHOICES: dict[str, DecimalMark | None] = {
    "Guess": None,
    "Point: 1,234.5": ".",
    "Comma: 1.234,5": ",",
}
_SEPARATOR_CHOICES = {
    "Guess": None,
    "Comma": ",",
    "Semicolon": ";",
    "Tab": "\t",
    "Bar": "|",
    "Spaces": " ",
}
_ENCODINGS = {
    "cp1252": "Western European (Windows-1252)",
    "mac_roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European (Windows-1250)",
    "iso8859_2": "Central European (ISO 8859-2)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8_r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean (EUC-KR)",
}


class _Source(NamedTuple):
    identity: str
    data: bytes


def choose_points() -> Points | None:
    """The chosen points on the rerun in which "Use these points" is pressed, and else None."""
    source = _choose_source()
    points = None
    with st.container(key="upload-result"):
        if source is None:
            st.session_state.pop(_CACHE, None)
            show_message("CSV, TSV, xlsx, ARFF or LIBSVM, with a row for each point or group.")
        else:
            try:
                read = _choose_from(source)
                points = _as_points(read)
            except ValueError as error:
                show_message(str(error), is_problem=True)
            else:
                show_message(_summary(read, points))
        pressed = st.button("Use these points", type="primary", disabled=points is None)
    if not pressed or points is None:
        return None
    del st.session_state[_CACHE]
    return points


def _choose_source() -> _Source | None:
    upload_tab, paste_tab = st.tabs(
        ["Upload a file", "Paste cells"], key="upload-tab", on_change="rerun"
    )
    # Any extension will do: tables come as .txt, .dat and .data, and the bytes tell the format.
    file = upload_tab.file_uploader("Table file", max_upload_size=MAX_MEGABYTES, key="upload-file")
    text = paste_tab.text_area(
        "Cells copied from a spreadsheet",
        height=68,
        placeholder="hours, passed\n1.5, no",
        key="upload-text",
        persist_state="session",  # a stray click closes the dialog
    )
    report_while_typing()
    if paste_tab.open:
        return _Source(str(hash(text)), text.encode(errors="replace")) if text.strip() else None
    # The browser refuses a large file without telling Python, so page.css shows this when it does.
    with st.container(key="upload-refusal"):
        show_message(
            f"That file was not uploaded. The limit is {MAX_MEGABYTES} MB: keep only the columns "
            "that you need, or a sample of the rows.",
            is_problem=True,
        )
    return None if file is None else _Source(file.file_id, file.getvalue())


def _choose_from(source: _Source) -> TablePoints:
    # Keys carry the table's identity, so that a new table starts from its own guesses.
    key = f"upload-{source.identity}"
    preview, choices = st.columns(2, gap="medium")
    with preview:
        header_box, decimal_box, format_box = st.columns(3)
        header = header_box.selectbox("First row", list(_HEADER_CHOICES), key=f"{key}-header")
        decimal = decimal_box.selectbox("Decimal mark", list(_DECIMAL_CHOICES), key=f"{key}-mark")
    grid, how = _choose_grid(source, key, format_box, choices)
    table = _cached(
        "table",
        (source.identity, how, header),
        lambda: find_table(grid, _HEADER_CHOICES[header]),
    )
    with preview:
        columns = table.columns[:_PREVIEW_COLUMNS]
        rows = zip(*(column.cells[:PREVIEW_ROWS] for column in columns), strict=True)
        show_preview((column.name for column in columns), rows)
    with choices:
        return choose_columns(table, f"{key}-{table.has_header}-{how}", _DECIMAL_CHOICES[decimal])


def _choose_grid(
    source: _Source, key: str, box: DeltaGenerator, wide_box: DeltaGenerator
) -> tuple[Grid, object]:
    """The cells, and the choices that gave them. A box shows only for a format that it affects."""
    guessed = _cached("guess", source.identity, lambda: read_grid(source.data))
    sheet, delimiter, encoding = guessed.sheet, None, guessed.assumed_encoding
    if len(guessed.sheets) > 1 and sheet is not None:
        start = guessed.sheets.index(sheet)
        sheet = box.selectbox("Sheet", guessed.sheets, start, key=f"{key}-sheet")
    if guessed.delimiter:
        separator = box.selectbox("Separator", list(_SEPARATOR_CHOICES), key=f"{key}-separator")
        delimiter = _SEPARATOR_CHOICES[separator]
    if encoding:
        encoding = wide_box.selectbox(
            "Encoding",
            list(_ENCODINGS),
            list(_ENCODINGS).index(encoding),
            _ENCODINGS.__getitem__,
            key=f"{key}-encoding",
        )
    if encoding == guessed.assumed_encoding:
        encoding = None
    how = (sheet, delimiter, encoding)
    if how == (guessed.sheet, None, None):
        return guessed, how
    read = partial(read_grid, source.data, sheet, encoding=encoding, delimiter=delimiter)
    return _cached("grid", (source.identity, how), read), how


def _cached(step: str, request: object, work: Callable[[], _Result]) -> _Result:
    """Repeats a slow step only when its request changes, remembering a refusal too.

    Streamlit's caches are shared between visitors, so the outcome stays in this one's session.
    """
    cache = st.session_state.setdefault(_CACHE, {})
    if step not in cache or cache[step][0] != request:
        try:
            with st.spinner("Reading the table…"):
                cache[step] = request, work()
        except ValueError as error:
            cache[step] = request, str(error)
    _, outcome = cache[step]
    if isinstance(outcome, str):
        raise ValueError(outcome)
    return outcome


def _as_points(read: TablePoints) -> Points:
    axes = tuple(
        f"{name} ({read.codes[name][1]} = 1)" if name in read.codes else name for name in read.axes
    )
    return Points.of(
        read.x,
        read.y,
        recipe={"data": OWN},
        private=True,
        axes=axes,
        classes=read.classes,
        weights=read.weights,
    )


def _summary(read: TablePoints, points: Points) -> str:
    notes = [class_counts(points)]
    notes += (
        f"Under “{name}”, “{zero}” is 0 and “{one}” is 1."
        for name, (zero, one) in read.codes.items()
    )
    if read.in_other_classes:
        notes.append(f"Not used: {_rows(read.in_other_classes)} of other classes.")
    if read.left_out:
        numbers = listing([str(number) for number in read.left_out_rows])
        notes.append(
            f"{_rows(read.left_out)} left out, as incomplete or not data "
            f"({'row' if read.left_out == 1 else 'rows'} {numbers})."
        )
    if read.assumed_encoding:
        notes.append(
            f"The file is not Unicode, so {_ENCODINGS[read.assumed_encoding]} was assumed. "
            "If the names look wrong, choose another encoding: that may swap the classes."
        )
    if reason := reason_to_standardise(points):
        notes.append(f"Standardise will be switched on, because {reason}.")
    else:
        notes.append("The numbers will be used as given, with Standardise off.")
    return " ".join(notes)


def _rows(count: int) -> str:
    return "1 row" if count == 1 else f"{count:,} rows"
