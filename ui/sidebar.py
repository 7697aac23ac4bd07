"""The set-up controls as Streamlit widgets, drawn from the declarations that the stage mirrors."""

from uuid import uuid4

import streamlit as st

from playground.points import Json

from .session import Widget, session

MOST_SEGMENTS = 3
ROUND_NUMBERS = (1, 1.5, 2, 3, 4, 5, 6, 8)


def hear_controls() -> None:
    """Sends on what the person has changed. Callbacks get lost when reruns overlap."""
    own = session()  # once: a newer rerun can stop this one at any look at the session state
    for name, widget in list(own.widgets.items()):
        if (value := st.session_state.get(widget.key, widget.value)) != widget.value:
            widget.value = value
            own.command(change={name: value}, beat=widget.beat)


def draw_controls(controls: list[Json], place: str) -> None:
    pending = session().pending()
    # In a container, so that what follows keeps its place, and stays open, as controls come and go.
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
    typed_in = control["kind"] == "range" and control["whole"] and not control["log"]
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
    elif control["log"]:
        st.select_slider(label, _notches(control), value, format_func=_written, **shared)
    elif typed_in:
        st.number_input(label, int(control["low"]), int(control["high"]), int(value), **shared)
    else:
        low, high = float(control["low"]), float(control["high"])
        st.slider(label, low, high, float(value), step=0.05, **shared)


def _notches(control: Json) -> list[float | str]:
    """Round numbers along a logarithmic range, and the present value even if it is not one."""
    rounded = (float(f"{digits}e{power}") for power in range(-6, 6) for digits in ROUND_NUMBERS)
    numbers = {number for number in rounded if control["low"] <= number <= control["high"]}
    numbers |= {0} if control["zero"] else set()
    numbers |= set() if isinstance(control["value"], str) else {control["value"]}
    if control["whole"]:
        numbers = {int(number) for number in numbers}
    return [*sorted(numbers), *([control["special"]["word"]] if control["special"] else [])]


def _written(value: float | str) -> str:
    return value if isinstance(value, str) else f"{value:,g}"
