"""The set-up controls as Streamlit widgets, drawn from the declarations that the stage mirrors."""

import streamlit as st

from playground.points import Json

from .session import session

MOST_SEGMENTS = 3
ROUND_NUMBERS = (1, 1.5, 2, 3, 4, 5, 6, 8)


def draw_controls(controls: list[Json], place: str) -> None:
    pending = session().pending()
    for control in controls:
        if control["place"] == place:
            _draw(control | {"value": pending.get(control["key"], control.get("value"))})


def _draw(control: Json) -> None:
    label, key, value = control["label"], f"control-{control['key']}", control["value"]
    if control["kind"] == "button":
        st.button(label, key=key, on_click=lambda: session().command(change=control["change"]))
        return

    # A value from the stage gets a new widget: the browser may yet send the old one's value back.
    editions = st.session_state.setdefault("editions", {})
    if st.session_state.get(f"{key}-{editions.setdefault(key, 0)}") != value:
        editions[key] += 1
    key = f"{key}-{editions[key]}"

    def changed() -> None:
        if st.session_state[key] != value:  # overlapping reruns call this unprompted
            session().command(change={control["key"]: st.session_state[key]})

    st.session_state[key] = value
    shared: Json = {"key": key, "help": control["help"], "on_change": changed}
    if control["kind"] == "switch":
        st.toggle(label, **shared)
    elif control["kind"] == "choice":
        options = dict(control["options"])
        shared |= {"options": options, "format_func": options.get}
        if len(options) <= MOST_SEGMENTS and max(map(len, options.values())) < 10:
            st.segmented_control(label, required=True, width="stretch", **shared)
        else:
            st.selectbox(label, **shared)
    elif control["log"]:
        st.select_slider(label, _notches(control), format_func=_written, **shared)
    elif control["whole"]:
        st.number_input(label, int(control["low"]), int(control["high"]), **shared)
    else:
        st.session_state[key] = float(value)
        st.slider(label, float(control["low"]), float(control["high"]), step=0.05, **shared)


def _notches(control: Json) -> list[float | str]:
    """Round numbers along a logarithmic range, and the present value even if it is not one."""
    rounded = (float(f"{digits}e{power}") for power in range(-6, 6) for digits in ROUND_NUMBERS)
    numbers = {number for number in rounded if control["low"] <= number <= control["high"]}
    numbers |= {0} if control["zero"] else set()
    numbers |= set() if isinstance(control["value"], str) else {control["value"]}
    if control["whole"]:
        numbers = {int(number) for number in numbers}
    return [*sorted(numbers), *([control["beyond"]["word"]] if control["beyond"] else [])]


def _written(value: float | str) -> str:
    return value if isinstance(value, str) else f"{value:,g}"
