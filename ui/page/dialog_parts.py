"""What the two dialogs share.

Streamlit reads Markdown in most places. A person's text goes only into select boxes and escaped
HTML, which show it as it is.
"""

import html
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import streamlit as st

from playground.scene.points import CLASS_NAMES, Points
from playground.text.names import brief
from playground.text.wording import listing

PREVIEW_ROWS = 50
_PREVIEW_WIDTH = 40  # characters in a cell
_LIVE_TEXT = Path(__file__).with_name("live_text.js").read_text(encoding="utf-8")


def report_while_typing() -> None:
    """Makes the dialog's text area send its text at each pause, not only on losing the focus."""
    st.components.v2.component("live_text", js=_LIVE_TEXT)(key="live-text")


def show_preview(names: Iterable[str], rows: Iterable[Iterable[str]]) -> None:
    """As plain HTML: Streamlit's data frame first loads a large script, and pandas."""

    def row(tag: str, cells: Iterable[str]) -> str:
        shown = (html.escape(brief(cell, _PREVIEW_WIDTH)) for cell in cells)
        return "<tr>" + "".join(f"<{tag}>{text}</{tag}>" for text in shown) + "</tr>"

    lines = [row("th", names), *(row("td", cells) for cells in rows)]
    box = 'class="preview" role="region" aria-label="Preview" tabindex="0"'
    st.html(f"<div {box}><table>{''.join(lines)}</table></div>")


def class_counts(points: Points) -> str:
    """How many points there are, and how many cases of each class they stand for."""
    sizes = np.bincount(points.y, points.weights, len(points.classes))
    total = "1 point" if len(points) == 1 else f"{len(points):,} points"
    if points.weights is not None:
        total += f" with a total weight of {sizes.sum():,.10g}"
    if points.classes == CLASS_NAMES[: len(sizes)]:
        return f"{total}: {listing([f'{n:,.10g} of class {k}' for k, n in enumerate(sizes)])}."
    named = [f"class {k} is “{name}” ({sizes[k]:,.10g})" for k, name in enumerate(points.classes)]
    return f"{total}. C{listing(named)[1:]}."


def show_message(message: str, *, is_problem: bool = False) -> None:
    role = "alert" if is_problem else "status"
    st.html(f'<div class="message" role="{role}">{html.escape(message)}</div>')
