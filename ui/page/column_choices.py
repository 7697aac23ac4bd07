"""The half of the upload dialog in which a person gives the table's columns their roles."""

import streamlit as st

from core import MAX_CLASSES
from playground.tables import (
    Column,
    Counts,
    Table,
    TablePoints,
    guess_counts,
    guess_features,
    guess_label,
    select_points,
    without_counts,
)
from playground.text.numerals import DecimalMark

# What a row may be, and the roles of the columns that count it.
_READINGS = {
    "One case": (),
    "A count or a weight": ("weight",),
    "Successes out of trials": ("successes", "trials"),
    "Successes beside failures": ("successes", "failures"),
}


def choose_columns(table: Table, key: str, decimal: DecimalMark | None) -> TablePoints:
    """Each box's key holds the choices above it, so that it starts from a guess that suits them."""
    counts = _choose_counts(table, key)
    table_of_cases, key = without_counts(table, counts), f"{key}-{counts.names}"
    label = None if counts.successes else _choose_label(table_of_cases, key)
    key = f"{key}-{label and label.name}"
    features = _choose_features(table_of_cases, label, key)
    classes = _choose_classes(label, key) if label else None
    is_lone = classes is not None and len(classes) == 1
    swap = len(classes or ()) <= 2 and st.toggle("Swap the classes", key=f"{key}-swap")
    return select_points(
        table,
        features or None,  # with none to offer, the reader says what the table lacks
        label.name if label else None,
        classes=None if is_lone else classes,
        one_vs_rest=classes[0] if classes and is_lone else None,
        weight=counts.names.get("weight", False),
        successes=counts.names.get("successes"),
        trials=counts.names.get("trials"),
        failures=counts.names.get("failures"),
        swap=swap,
        decimal=decimal,
    )


def _choose_counts(table: Table, key: str) -> Counts:
    guessed = guess_counts(table)
    start = list(_READINGS.values()).index(tuple(guessed.names))
    reading_box, roles_box = st.columns(2)
    roles = _READINGS[
        reading_box.selectbox("Each row holds", list(_READINGS), start, key=f"{key}-reading")
    ]
    if not roles:
        return Counts()
    names, chosen = [column.name for column in table.columns], {}
    for role, box in zip(roles, roles_box.columns(len(roles)), strict=True):
        guess = guessed.names.get(role)
        title = "Count or weight" if role == "weight" else role.capitalize()
        chosen[role] = box.selectbox(
            title, names, names.index(guess) if guess else None, key=f"{key}-{role}"
        )
    if missing := [role for role, name in chosen.items() if name is None]:
        raise ValueError(f"Choose the column that holds the {missing[0]}.")
    counts = Counts(**{role: table.column(name) for role, name in chosen.items() if name})
    if counts == guessed:
        st.caption("This looks like a table of counts. If it is not, choose One case.")
    return counts


def _choose_label(table: Table, key: str) -> Column | None:
    names, guessed = [column.name for column in table.columns], guess_label(table)
    start = names.index(guessed.name) if guessed else None
    name = st.selectbox("Label", names, start, key=f"{key}-label")
    return None if name is None else table.column(name)


def _choose_features(table: Table, label: Column | None, key: str) -> list[str]:
    others = [column.name for column in table.columns if column is not label]
    guesses = [others.index(column.name) for column in guess_features(table, label)]
    left, right = st.columns(2)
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
    return [name for name in (first, second) if name]


def _choose_classes(label: Column, key: str) -> list[str] | None:
    """None where there are only two. It starts from the largest, since a lone row may be a slip."""
    sizes = {each.name: each.size for each in label.classes.values()}
    if len(sizes) <= 2:
        return None
    recurring = sum(size > 1 for size in sizes.values())
    largest = sorted(sizes, key=lambda name: -sizes[name])[: min(max(recurring, 2), MAX_CLASSES)]
    return st.multiselect(
        f"Classes: up to {MAX_CLASSES}, or just one to set against the rest",
        list(sizes),
        [name for name in sizes if name in largest],
        lambda name: f"{name} ({sizes[name]:,})",
        key=f"{key}-classes",
    )
