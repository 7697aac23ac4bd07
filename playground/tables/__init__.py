"""Labelled points from a person's own table.

`read_points` does it all at once. A form calls `read_table` once, then `select_points` as the
choices change. Whatever cannot be read raises a ValueError that says where, why and what to do.
"""

from .counts import Counts, guess_counts, without_counts
from .formats import read_grid
from .grid import MAX_MEGABYTES, Grid
from .guesses import guess_features, guess_label
from .layout import find_table, read_table
from .points import TablePoints, read_points, select_points
from .table import Column, Table

__all__ = [
    "MAX_MEGABYTES",
    "Column",
    "Counts",
    "Grid",
    "Table",
    "TablePoints",
    "find_table",
    "guess_counts",
    "guess_features",
    "guess_label",
    "read_grid",
    "read_points",
    "read_table",
    "select_points",
    "without_counts",
]
