"""The Streamlit page: the stage, and the set-up beside it."""

import json
from pathlib import Path

import streamlit as st

from playground.aliases import Json
from playground.protocol.controls import MORE, SETUP

from .dialogs import dialog_buttons, open_dialog
from .session import session
from .sidebar import draw_controls, send_changes

LOADER = Path(__file__).with_name("loader.js").read_text(encoding="utf-8")
STYLE = Path(__file__).with_name("page.css").read_text(encoding="utf-8")


def page() -> None:
    st.set_page_config("Boundary Lab", layout="wide")
    state: Json = st.session_state.get("stage", {}).get("state") or {}
    session().drop_done_commands(state)
    send_changes()

    stage = st.components.v2.component("stage", js=LOADER, css=STYLE, isolate_styles=False)
    stage(key="stage", data=session().component_data(state), on_state_change=lambda: None)

    with st.sidebar:
        st.title("Boundary Lab", anchor=False)
        if controls := json.loads(state.get("controls") or "[]"):
            draw_controls(controls, SETUP)
            dialog_buttons()
            with st.expander("More"):
                draw_controls(controls, MORE)
    open_dialog(state)
