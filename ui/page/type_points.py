"""The body of the dialog in which a person types or corrects the points."""

import html

import streamlit as st

from core import MAX_CLASSES
from playground.scene.points import Points
from playground.tables.typed import labels_of, read_typed, write_typed
from playground.text.names import brief

from .dialog_parts import (
    PREVIEW_ROWS,
    class_counts,
    report_while_typing,
    show_message,
    show_preview,
)

_HEIGHT = 280  # as the preview's, in page.css


def type_points(before: Points) -> Points | None:
    """The points as the text now has them, or None while it has a fault."""
    names = list(map(brief, before.axis_names))
    labels = list(map(brief, labels_of(before)))
    guide = (
        f"One point a line: {', '.join(names)}, its class ({', '.join(labels[:-1])} or "
        f"{labels[-1]}) and, if you like, its weight. Type with spaces between them, or paste "
        f"cells. There may be up to {MAX_CLASSES} classes."
    )
    st.html(f"<p>{html.escape(guide)}</p>")
    original = write_typed(before)
    editor, preview = st.container(key="typed").columns(2)
    text = editor.text_area(
        "Points",
        original,
        height=_HEIGHT,
        placeholder="-1.5  2  0\n3  0.5  1" if before.dimensions == 2 else "-1.5  0\n3  1",
        label_visibility="collapsed",
        key="typed-text",
    )
    report_while_typing()
    typed = None
    with st.container(key="typed-message"):
        try:
            typed = read_typed(text, before)
        except ValueError as problem:
            show_message(str(problem), is_problem=True)
        else:
            show_message(class_counts(typed.points))
    with preview:
        rows = typed.as_read if typed else []
        # New and corrected lines come first: they are what the person wants to check.
        old = set(original.splitlines())
        lines = text.splitlines()
        rows = sorted(rows, key=lambda row: lines[int(row[0]) - 1] in old)
        is_weighted = typed is not None and typed.points.weights is not None
        show_preview(["Line", *names, "Class", *["Weight"] * is_weighted], rows[:PREVIEW_ROWS])
    return typed.points if typed else None
