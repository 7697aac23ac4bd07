"""Which rows make points, with what class and weight."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..aliases import Floats, Integers
from ..text.numerals import DecimalMark, is_missing
from ..text.wording import listing, quote
from .classes import Class
from .counts import (
    Counts,
    read_outcomes,
    read_weights,
)
from .table import Column, Table


class Cases(NamedTuple):
    """Points before they have coordinates."""

    rows: list[int]  # each point's index into the columns' cells
    y: Integers
    weights: Floats | None
    classes: tuple[str, ...]
    left_out: list[int]
    in_other_classes: int = 0


def labelled_cases(
    table: Table,
    features: list[Column],
    labels: Column,
    groups: list[tuple[str, list[Class]]],
    weight: Column | None,
    decimal: DecimalMark | None,
) -> Cases:
    """A point for each row."""
    y_of = {cell: y for y, (_, group) in enumerate(groups) for it in group for cell in it.spellings}
    labelled = {cell for each in labels.classes.values() for cell in each.spellings}
    wanted = [i for i, cell in enumerate(labels.cells) if cell in y_of or cell not in labelled]
    gaps = {column: _gaps(column) for column in [*features, weight] if column}
    rows, left_out = _complete_rows(table, wanted, gaps | {labels: set(labels.cells) - labelled})
    y = np.array([y_of[labels.cells[i]] for i in rows], dtype=np.int64)
    weights = read_weights(table, weight, rows, decimal) if weight and rows else None
    names = tuple(name for name, _ in groups)
    return Cases(rows, y, weights, names, left_out, len(labels.cells) - len(wanted))


def grouped_cases(
    table: Table, features: list[Column], counts: Counts, decimal: DecimalMark | None
) -> Cases:
    """A point for each row's failures and one for its successes, where it has any."""
    successes, other = counts.columns
    gaps = {column: _gaps(column) for column in [*features, successes, other]}
    rows, left_out = _complete_rows(table, range(len(successes.cells)), gaps)
    outcomes = read_outcomes(table, counts, rows, decimal) if rows else np.empty((0, 2))
    at, y = np.nonzero(outcomes)
    names = other.name if counts.failures else f"not {successes.name}", successes.name
    return Cases([rows[i] for i in at], y.astype(np.int64), outcomes[at, y], names, left_out)


def refuse_empty_classes(cases: Cases, features: list[Column]) -> None:
    totals = np.bincount(cases.y, cases.weights, len(cases.classes))
    if not totals.all():
        counted = "" if cases.weights is None else "a count above 0 and "
        raise ValueError(
            f"No row of class {quote(cases.classes[totals.argmin()])} has {counted}a value under "
            f"{listing([quote(c.name) for c in features])}. Fill some in, or choose again."
        )


def _complete_rows(
    table: Table, wanted: Sequence[int], gaps: Mapping[Column, set[str]]
) -> tuple[list[int], list[int]]:
    """The indices of the rows that make points, and the row numbers of those left out."""
    rows, left_out = [], list(table.summary_rows)
    for i in wanted:
        number = table.columns[0].row_numbers[i]
        if any(column.cells[i] in missing for column, missing in gaps.items()):
            left_out.append(number)
        elif number in table.short_rows:
            raise ValueError(
                f"Row {number:,} has fewer cells than the others, so its values may sit under the "
                "wrong columns. Fill in the gap, or mark it with NA."
            )
        else:
            rows.append(i)
    return rows, sorted(left_out)


def _gaps(column: Column) -> set[str]:
    words = (cell for cell, numeral in column.numerals.items() if numeral is None)
    return {cell for cell in words if is_missing(cell) and cell not in column.codes}
