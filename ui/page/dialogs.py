"""Points that come from a table: uploaded, pasted or typed."""

import json

import streamlit as st

from playground.aliases import Json
from playground.messages import PointsData
from playground.scene.points import Points

from .session import session
from .type_points import type_points
from .upload import choose_points

_POINTS_TO_EDIT = "points-to-edit"


def dialog_buttons() -> None:
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Upload", on_click=_open, args=["upload"], width="stretch")
        st.button("Type points", on_click=_open, args=["type"], width="stretch")


def open_dialog(state: Json) -> None:
    """`state` is the stage's, which holds the points once they have been asked for."""
    if session().dialog == "upload":
        _upload()
    elif session().dialog == "type":
        # Copied, because the stage's next message omits the points and the dialog must stay open.
        have_arrived = not session().commands and state.get("points")
        if have_arrived and _POINTS_TO_EDIT not in st.session_state:
            st.session_state[_POINTS_TO_EDIT] = Points.from_json(json.loads(state["points"]))
        if _POINTS_TO_EDIT in st.session_state:
            _type(st.session_state[_POINTS_TO_EDIT])


def _open(name: str) -> None:
    session().dialog = name
    if name == "type":
        session().command(lend=True)  # asks the stage for its points


def _close() -> None:
    session().dialog = None
    st.session_state.pop(_POINTS_TO_EDIT, None)


def _finish(**command: PointsData) -> None:
    session().command(**command)
    _close()
    st.rerun()


@st.dialog("Use your own data", width="large", on_dismiss=_close)
def _upload() -> None:
    if (points := choose_points()) is not None:
        _finish(points=points.to_json())


# Only its buttons close it, so that a stray click or Escape cannot discard what was typed.
@st.dialog("Type or correct the points", width="medium", dismissible=False)
def _type(before: Points) -> None:
    typed = type_points(before)
    with st.container(horizontal=True):
        # Never disabled: the click may arrive before the corrected text does.
        if st.button("Use these points", type="primary") and typed is not None:
            _finish(typed=typed.to_json())
        if st.button("Cancel"):
            _close()
            st.rerun()
