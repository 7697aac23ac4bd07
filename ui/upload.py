"""The body of the dialog in which a person turns their own table into points.

Streamlit reads Markdown in most places. A table's text goes only into select boxes and escaped
HTML, which show it as it is.
"""

import html
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

import streamlit as st

from playground.look import brief
from playground.numerals import DecimalMark
from playground.scene_files import FORMAT
from playground.tables import (
    MAX_MEGABYTES,
    Column,
    Grid,
    Table,
    TablePoints,
    find_table,
    guess_features,
    guess_label,
    read_grid,
    select_points,
)
from playground.wording import listing

_PREVIEW_ROWS = 50
_PREVIEW_COLUMNS = 30
_PREVIEW_WIDTH = 40  # characters in a cell
_Result = TypeVar("_Result", Grid, Table)

_MEMORY = "upload-memory"
_HEADER_CHOICES = {"Guess": None, "Names the columns": True, "Is a point": False}
_DECIMAL_CHOICES: dict[str, DecimalMark | None] = {
    "Guess": None,
    "Point: 1,234.5": ".",
    "Comma: 1.234,5": ",",
}


class _Source(NamedTuple):
    identity: str
    data: bytes


def choose_points() -> TablePoints | None:
    """The chosen points on the rerun in which "Use these points" is pressed, and else None."""
    source = _choose_source()
    points = None
    if source is None:
        st.session_state.pop(_MEMORY, None)
        _say("CSV, TSV or xlsx, with one row for each point: its numbers and its class.")
    else:
        try:
            points = _choose_from(source)
        except ValueError as error:
            _say(str(error), is_problem=True)
        else:
            _say(_summary(points))
            st.caption("Standardise will be switched on. Turn it off to fit the raw numbers.")
    pressed = st.button("Use these points", type="primary", disabled=points is None)
    if not pressed or points is None:
        return None
    del st.session_state[_MEMORY]
    return points


def _choose_source() -> _Source | None:
    upload_tab, paste_tab = st.tabs(
        ["Upload a file", "Paste cells"], key="upload-tab", on_change="rerun"
    )
    # Any extension will do: tables come as .txt, .dat and .data, and the bytes tell the format.
    file = upload_tab.file_uploader("Table file", max_upload_size=MAX_MEGABYTES, key="upload-file")
    with paste_tab.container(horizontal=True, vertical_alignment="bottom"):
        text = st.text_area(
            "Cells copied from a spreadsheet",
            height=68,
            placeholder="hours, passed\n1.5, no",
            key="upload-text",
        )
        # A text area reports only when it loses the focus, so this needs no handler.
        st.button("Read cells")
    if paste_tab.open:
        return _Source(str(hash(text)), text.encode(errors="replace")) if text.strip() else None
    return None if file is None else _Source(file.file_id, file.getvalue())


def _choose_from(source: _Source) -> TablePoints:
    if FORMAT.encode() in source.data[:40]:
        raise ValueError("This is a scene file. Open it under Share, beside the plane.")
    # Keys carry the table's identity, so that a new table starts from its own guesses.
    key = f"upload-{source.identity}"
    preview, choices = st.columns(2, gap="medium")
    header_box, decimal_box, sheet_box = preview.columns(3)
    header = header_box.selectbox("First row", list(_HEADER_CHOICES), key=f"{key}-header")
    decimal = decimal_box.selectbox("Decimal mark", list(_DECIMAL_CHOICES), key=f"{key}-decimal")
    sheet = st.session_state.get(f"{key}-sheet")
    grid = _remembered("grid", (source.identity, sheet), lambda: read_grid(source.data, sheet))
    if len(grid.sheets) > 1 and grid.sheet is not None:
        sheet_box.selectbox("Sheet", grid.sheets, grid.sheets.index(grid.sheet), key=f"{key}-sheet")
    table = _remembered(
        "table",
        (source.identity, grid.sheet, header),
        lambda: find_table(grid, _HEADER_CHOICES[header]),
    )
    with preview:
        _show_preview(table)
    with choices:
        key = f"{key}-{table.has_header}-{grid.sheet}"
        features, label = _choose_columns(table, key)
        classes, one_vs_rest = _choose_classes(label, f"{key}-{label.name}")
        swap = st.toggle("Swap the classes", key=f"{key}-{label.name}-swap")
    return select_points(
        table,
        features,
        label.name,
        classes=classes,
        one_vs_rest=one_vs_rest,
        swap=swap,
        decimal=_DECIMAL_CHOICES[decimal],
    )


def _remembered(stage: str, request: object, work: Callable[[], _Result]) -> _Result:
    """Repeats a slow step only when its request changes, remembering a refusal too.

    Streamlit's caches are shared between visitors, so the outcome stays in this one's session.
    """
    memory = st.session_state.setdefault(_MEMORY, {})
    if stage not in memory or memory[stage][0] != request:
        try:
            with st.spinner("Reading the table…"):
                memory[stage] = request, work()
        except ValueError as error:
            memory[stage] = request, str(error)
    _, outcome = memory[stage]
    if isinstance(outcome, str):
        raise ValueError(outcome)
    return outcome


def _show_preview(table: Table) -> None:
    """As plain HTML: Streamlit's data frame first loads a large script, and pandas."""
    columns = table.columns[:_PREVIEW_COLUMNS]
    rows = zip(*(column.cells[:_PREVIEW_ROWS] for column in columns), strict=True)

    def row(tag: str, cells: Iterable[str]) -> str:
        shown = (html.escape(brief(cell, _PREVIEW_WIDTH)) for cell in cells)
        return "<tr>" + "".join(f"<{tag}>{text}</{tag}>" for text in shown) + "</tr>"

    lines = [row("th", (column.name for column in columns)), *(row("td", it) for it in rows)]
    box = 'class="preview" role="region" aria-label="Preview" tabindex="0"'
    st.html(f"<div {box}><table>{''.join(lines)}</table></div>")


def _choose_columns(table: Table, key: str) -> tuple[list[str], Column]:
    names = [column.name for column in table.columns]
    guessed = guess_label(table) or table.columns[-1]
    label_name = st.selectbox("Label", names, names.index(guessed.name), key=f"{key}-label")
    label = table.column(label_name)

    others = [name for name in names if name != label.name]
    guesses = [others.index(column.name) for column in guess_features(table, label)]
    left, right = st.columns(2)
    key = f"{key}-{label.name}"
    first = left.selectbox(
        "First feature", others, guesses[0] if guesses else None, key=f"{key}-first"
    )
    # No column has an empty name, so that can stand for "none".
    second = right.selectbox(
        "Second feature",
        ["", *others],
        guesses[1] + 1 if len(guesses) == 2 else 0,
        format_func=lambda name: name or "None (one feature)",
        key=f"{key}-second",
    )
    return [name for name in (first, second) if name], label


def _choose_classes(label: Column, key: str) -> tuple[Sequence[str] | None, str | None]:
    """`classes` and `one_vs_rest`, as `select_points` takes them."""
    sizes = {each.name: each.size for each in label.classes.values()}
    if len(sizes) <= 2:
        return None, None

    def with_size(name: str) -> str:
        return f"{name} ({sizes[name]:,})" if name else "All the rest"

    names = list(sizes)
    zero, one = sorted(sorted(names, key=sizes.__getitem__)[-2:], key=names.index)
    left, right = st.columns(2)
    zero = left.selectbox("Class 0", [*names, ""], names.index(zero), with_size, key=f"{key}-0")
    one = right.selectbox("Class 1", names, names.index(one), with_size, key=f"{key}-1")
    return ((zero, one), None) if zero else (None, one)


def _summary(points: TablePoints) -> str:
    ones = int(points.y.sum())
    summary = (
        f"{len(points.y):,} points. Class 0 is “{points.classes[0]}” ({len(points.y) - ones:,}) "
        f"and class 1 is “{points.classes[1]}” ({ones:,})."
    )
    if points.in_other_classes:
        summary += f" Not used: {_rows(points.in_other_classes)} of other classes."
    if points.left_out:
        numbers = listing([str(number) for number in points.left_out_rows])
        summary += (
            f" {_rows(points.left_out)} left out, as incomplete or not data "
            f"({'row' if points.left_out == 1 else 'rows'} {numbers})."
        )
    return summary


def _rows(count: int) -> str:
    return "1 row" if count == 1 else f"{count:,} rows"


def _say(message: str, *, is_problem: bool = False) -> None:
    role, tint = ("alert", "255, 75, 75") if is_problem else ("status", "128, 128, 128")
    style = (
        f"background: rgba({tint}, 0.12); padding: 0.6rem 1rem; border-radius: 0.5rem; "
        "overflow-wrap: anywhere"
    )
    st.html(f'<div role="{role}" style="{style}">{html.escape(message)}</div>')
