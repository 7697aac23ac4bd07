"""The upload dialog's choices of columns, without a browser."""

from streamlit.testing.v1 import AppTest

from tests.playground.tables.test_counts import FREQUENCY, GROUPED
from tests.playground.tables.test_points import SIX


def page(data):
    import streamlit as st

    from playground.tables import read_table
    from ui.page.column_choices import choose_columns

    try:
        st.session_state["read"] = choose_columns(read_table(data), "key", None)
    except ValueError as problem:
        st.session_state["read"] = str(problem)


def opened(data):
    return AppTest.from_function(page, args=(data,), default_timeout=30).run()


def choose(app, label, option):
    next(box for box in app.selectbox if box.label == label).select(option).run()
    assert not app.exception
    return app.session_state["read"]


def test_counts_are_proposed_and_can_be_overruled():
    app = opened(FREQUENCY)
    assert app.session_state["read"].weights.sum() == 80
    read = choose(app, "Each row holds", "One case")
    assert (read.axes, read.weights) == (("minutes", "count"), None)

    app = opened(GROUPED)
    assert app.session_state["read"].weights.sum() == 40
    assert "holds the failures" in choose(app, "Each row holds", "Successes beside failures")
    assert choose(app, "Failures", "sown").classes == ("sown", "sprouted")


def test_five_classes_one_against_the_rest_and_a_sixth():
    app = opened(SIX)
    assert app.session_state["read"].classes == tuple("abcde")
    app.multiselect[0].select("f").run()
    assert "The limit is 5 classes" in app.session_state["read"]
    app.multiselect[0].set_value(["f"]).run()
    assert app.session_state["read"].classes == ("not f", "f")
    app.multiselect[0].set_value([]).run()
    assert "at least two" in app.session_state["read"]
