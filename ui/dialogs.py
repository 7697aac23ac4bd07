"""Points that come from a table: uploaded, pasted or typed."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

from playground.look import brief
from playground.points import CLASS_NAMES, Json, Points
from playground.sources import OWN

from .session import session
from .upload import choose_points


def dialog_buttons() -> None:
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Upload", on_click=_open, args=["upload"], width="stretch")
        st.button("Type points", on_click=_open, args=["type"], width="stretch")


def open_dialog(state: Json) -> None:
    """`state` is the stage's, which holds the points once they have been asked for."""
    if session().dialog == "upload":
        _upload()
    elif session().dialog == "type" and not session().commands and state.get("points"):
        _type(state["points"])


def _open(name: str) -> None:
    session().dialog = name
    if name == "type":
        session().command(lend=True)


def _close() -> None:
    session().dialog = None


def _finish(**command: Json) -> None:
    session().command(**command)
    _close()
    st.rerun()


@st.dialog("Use your own data", width="large", on_dismiss=_close)
def _upload() -> None:
    if read := choose_points():
        names = {"axes": tuple(read.axes), "classes": tuple(read.classes)}
        try:
            points = Points.of(read.x, read.y, recipe={"data": OWN}, private=True, **names)
        except ValueError as refusal:
            st.error(str(refusal))
        else:
            _finish(points=points.to_json())


@st.dialog("Type or correct the points", width="medium", on_dismiss=_close)
def _type(lent: str) -> None:
    points = Points.from_json(json.loads(lent))
    columns = {f"x{axis}": column for axis, column in enumerate(points.x.T)}
    shown = {
        key: st.column_config.NumberColumn(brief(name), format="plain")
        for key, name in zip(columns, points.axis_names, strict=True)
    }
    shown["y"] = st.column_config.NumberColumn("class (0 or 1)", min_value=0, max_value=1, step=1)
    # Two lines, because the table's own buttons cover the end of a long one.
    st.caption(
        "Double-click a cell to change it. Click the last row to add a point.  \n"
        "To delete a row, tick its left edge and press Delete."
    )
    if points.classes not in (CLASS_NAMES, ("0", "1")):
        zero, one = map(brief, points.classes)
        st.text(f"Class 0 is “{zero}” and class 1 is “{one}”.")
    table = pd.DataFrame(columns | {"y": points.y})
    edited = st.data_editor(table, column_config=shown, num_rows="dynamic", hide_index=True)
    if st.button("Use these points", type="primary"):
        try:
            typed = retyped(points, edited)
        except ValueError as refusal:
            st.error(str(refusal))
        else:
            _finish(typed=typed.to_json())


def retyped(points: Points, table: pd.DataFrame) -> Points:
    """The points as edited. Rows that were there before keep their ids."""
    cells = table.to_numpy(dtype=float, na_value=np.nan)
    blank = np.isnan(cells)
    if len(unfinished := np.flatnonzero(blank.any(axis=1) & ~blank.all(axis=1))):
        raise ValueError(f"Row {unfinished[0] + 1} has an empty cell: fill it, or delete the row.")
    kept = ~blank.all(axis=1)
    known = np.r_[points.ids, points.ids.max(initial=-1) + 1 + np.arange(len(table))]
    ids = known[table.index.to_numpy(dtype=int)][kept]
    return replace(points, x=cells[kept, :-1], y=cells[kept, -1].astype(np.int64), ids=ids)
