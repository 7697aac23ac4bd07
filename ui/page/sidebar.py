"""The set-up controls as Streamlit widgets, drawn from the declarations that the stage mirrors."""

from uuid import uuid4

import streamlit as st

from playground.aliases import Json

from .session import Widget, session

MOST_SEGMENTS = 3


def send_changes() -> None:
    """Sends a command for each changed widget. Callbacks would be lost when reruns overlap."""
    # Fetched once, because a newer rerun can stop this one at any read of the session state.
    own = session()
    for name, widget in list(own.widgets.items()):
        if (value := st.session_state.get(widget.key, widget.value)) != widget.value:
            widget.value = value
            own.command(change={name: value}, beat=widget.beat)


def draw_controls(controls: list[Json], place: str) -> None:
    pending = session().pending()
    # In a container, so that Streamlit does not reset the expander below as controls come and go.
    with st.container():
        for control in controls:
            if control["place"] == place:
                _draw(control | {"value": pending.get(control["key"], control.get("value"))})


def _draw(control: Json) -> None:
    label, name, value = control["label"], control["key"], control["value"]
    if control["kind"] == "button":
        change = control["change"]
        st.button(label, key=f"control-{name}", on_click=lambda: session().command(change=change))
        return

    # Writing to a widget would undo any click made since this rerun began. So a value from the
    # stage gets a new widget, and one that already agrees is left alone.
    widgets = session().widgets
    typed_in = control["kind"] == "range" and control["step"] == 1 and not control["notches"]
    beat = control["beat"] if typed_in else None
    if name not in widgets or (widgets[name].value, widgets[name].beat) != (value, beat):
        widgets[name] = Widget(f"control-{name}-{uuid4().hex}", value, beat)

    shared: Json = {"key": widgets[name].key, "help": control["help"]}
    if control["kind"] == "switch":
        st.toggle(label, value, **shared)
    elif control["kind"] == "choice":
        options = dict(control["options"])
        shared |= {"options": options, "format_func": options.get}
        if len(options) <= MOST_SEGMENTS and max(map(len, options.values())) < 10:
            st.segmented_control(label, default=value, required=True, width="stretch", **shared)
        else:
            index = list(options).index(value) if value in options else None
            st.selectbox(label, index=index, **shared)
    elif control["notches"]:
        st.select_slider(label, _stops(control), value, format_func=_written, **shared)
    elif control["step"] == 1:
        st.number_input(label, int(control["low"]), int(control["high"]), int(value), **shared)
    else:
        low, high = float(control["low"]), float(control["high"])
        st.slider(label, low, high, float(value), step=control["step"], **shared)


def _stops(control: Json) -> list[float | str]:
    """The notches, the present value even if it is not one, and then any special value."""
    present = [] if isinstance(control["value"], str) else [control["value"]]
    special = [control["special"]["word"]] if control["special"] else []
    return [*sorted({*control["notches"], *present}), *special]


def _written(value: float | str) -> str:
    return value if isinstance(value, str) else f"{value:,g}"
