"""The order in which a view paints its points, so that neither class hides the other."""

from collections.abc import Mapping

from ...aliases import Floats, Json
from ..theme import Theme

MOST_ROUNDS = 4  # each is a trace for each class, and Plotly's time goes by traces


def in_turns(
    classes: Mapping[int, Floats], size: float, theme: Theme, crowd: int
) -> list[tuple[Json, Floats]]:
    """Styles and rows. The classes take turns, each with a share of its rows.

    `crowd` is how many points the view can hold before they begin to overlap.
    """
    rounds = min(1 + sum(map(len, classes.values())) // crowd, MOST_ROUNDS)
    return [
        (theme.class_marks(label, size), rows[turn::rounds])
        for turn in range(rounds)
        for label, rows in classes.items()
    ]
