"""From a table and a person's choices to labelled points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ..aliases import Floats
from ..text.numerals import DecimalMark
from ..text.wording import listing, quote
from .cases import grouped_cases, labelled_cases, refuse_empty_classes
from .class_choice import ClassChoice, choose_classes
from .counts import (
    Counts,
    declared_weight,
    guess_counts,
    is_cross_tabulated,
    without_counts,
)
from .features import read_feature
from .grid import UNSAVED_FORMULA
from .guesses import guess_features, guess_label
from .layout import read_table
from .table import Column, Table

ColumnChoice = str | int


@dataclass(frozen=True, eq=False)
class TablePoints:
    x: NDArray[np.float64]  # (n, 1) or (n, 2)
    y: NDArray[np.int64]  # each point's place in `classes`
    axes: tuple[str, ...]
    classes: tuple[str, ...]  # the names of class 0, class 1, ...
    left_out_rows: tuple[int, ...] = ()  # numbered as a spreadsheet shows them
    in_other_classes: int = 0  # how many rows belong to none of the chosen classes
    codes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # the words for 0 and 1
    assumed_encoding: str | None = None  # where the text is not Unicode and none was chosen
    weights: Floats | None = None  # None where each row is one case

    @property
    def left_out(self) -> int:
        """How many rows lack a feature or a class. Rows of classes not chosen do not count."""
        return len(self.left_out_rows)


def read_points(
    data: bytes,
    x: Sequence[ColumnChoice] | ColumnChoice | None = None,
    label: ColumnChoice | None = None,
    *,
    classes: Sequence[ClassChoice] | None = None,
    one_vs_rest: ClassChoice | None = None,
    weight: ColumnChoice | Literal[False] | None = None,
    successes: ColumnChoice | None = None,
    trials: ColumnChoice | None = None,
    failures: ColumnChoice | None = None,
    swap: bool = False,
    decimal: DecimalMark | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
) -> TablePoints:
    """Points from the bytes of a file; see `read_table` and `select_points`."""
    table = read_table(data, header=header, sheet=sheet, encoding=encoding, delimiter=delimiter)
    return select_points(
        table,
        x,
        label,
        classes=classes,
        one_vs_rest=one_vs_rest,
        weight=weight,
        successes=successes,
        trials=trials,
        failures=failures,
        swap=swap,
        decimal=decimal,
    )


def select_points(
    table: Table,
    x: Sequence[ColumnChoice] | ColumnChoice | None = None,
    label: ColumnChoice | None = None,
    *,
    classes: Sequence[ClassChoice] | None = None,
    one_vs_rest: ClassChoice | None = None,
    weight: ColumnChoice | Literal[False] | None = None,
    successes: ColumnChoice | None = None,
    trials: ColumnChoice | None = None,
    failures: ColumnChoice | None = None,
    swap: bool = False,
    decimal: DecimalMark | None = None,
) -> TablePoints:
    """Columns go by name or by position, and are guessed where omitted.

    `classes` names class 0, class 1 and so on, or `one_vs_rest` class 1. A row stands for `weight`
    cases, or for some `successes` out of `trials` or beside `failures`. A table that looks like
    counts needs one of those, or `weight=False`.
    """
    try:
        counts = _choose_counts(table, weight, successes, trials, failures)
        chosen = _named_features(table, x)
        labels = None if label is None else table.column(label)
        if weight is None and not counts.columns:
            counts = _ask_about_counts(table, chosen, labels)
        if counts.successes and (labels or classes is not None or one_vs_rest is not None):
            raise ValueError("Successes and failures are the two classes, so choose no label.")
        features, labels = _choose_columns(table, chosen, labels, counts)
        groups = choose_classes(labels, classes, one_vs_rest) if labels else []
    except ValueError as problem:
        raise table.grid.explain(problem) from None
    if labels:
        cases = labelled_cases(table, features, labels, groups, counts.weight, decimal)
    else:
        cases = grouped_cases(table, features, counts, decimal)
    refuse_empty_classes(cases, features)
    y, names = cases.y, cases.classes
    if swap:
        y, names = len(names) - 1 - y, names[::-1]
    values = np.column_stack([read_feature(table, it, cases.rows, decimal) for it in features])
    for array in (values, y, cases.weights):
        if array is not None:
            array.flags.writeable = False
    return TablePoints(
        values,
        y,
        axes=tuple(column.name for column in features),
        classes=names,
        left_out_rows=tuple(cases.left_out),
        in_other_classes=cases.in_other_classes,
        codes={
            c.name: tuple(each.name for each in c.classes.values()) for c in features if c.codes
        },
        assumed_encoding=table.grid.assumed_encoding,
        weights=cases.weights,
    )


def _choose_counts(table: Table, *choices: ColumnChoice | None) -> Counts:
    counts = Counts(*(None if it is None or it is False else table.column(it) for it in choices))
    if list(counts.names) not in (
        [],
        ["weight"],
        ["successes", "trials"],
        ["successes", "failures"],
    ):
        raise ValueError("Choose either a weight, or successes with one of trials and failures.")
    return counts


def _ask_about_counts(table: Table, features: list[Column], labels: Column | None) -> Counts:
    """Only a column that is called a point's weight is taken for one without asking."""
    counts, named = guess_counts(table), [*features, labels]
    if (
        (counts.weight and counts.weight in named)
        or not counts.columns
        or (labels and counts.successes)
    ):
        return Counts()
    if counts.weight and counts.weight is declared_weight(table):
        return counts
    if counts.weight and features and labels and not is_cross_tabulated(table, counts.weight):
        return Counts()
    keywords = ", ".join(f"{role}={name!r}" for role, name in counts.names.items())
    raise ValueError(
        f"This looks like a table of counts, where {counts.describe()}. To read it so, pass "
        f"{keywords}. If each row is just one case, pass weight=False."
    )


def _named_features(table: Table, x: Sequence[ColumnChoice] | ColumnChoice | None) -> list[Column]:
    chosen = [x] if isinstance(x, str | int) else x
    if chosen is not None and len(chosen) not in (1, 2):
        raise ValueError(f"Choose one or two feature columns, not {len(chosen)}.")
    return [] if chosen is None else [table.column(choice) for choice in chosen]


def _choose_columns(
    table: Table, features: list[Column], labels: Column | None, counts: Counts
) -> tuple[list[Column], Column | None]:
    """Guesses whichever were not named. With successes there is no label."""
    uncounted = without_counts(table, counts)
    if not counts.successes and not (labels := labels or guess_label(uncounted, features)):
        _refuse_unsaved_formulas(table.columns)
        raise ValueError(
            "No column looks like a label. The table needs one with two classes, such as 0 and 1 "
            "or yes and no, and at least one row of each. If its rows hold counts, choose the "
            "columns of successes and of trials or failures."
        )
    outcomes = [labels, *counts.columns] if labels else counts.columns
    features = features or guess_features(uncounted, labels)
    if not features:
        raise ValueError(
            f"Besides {'the label ' * bool(labels)}{listing([quote(c.name) for c in outcomes])}, "
            "no column holds measurements. The table needs one or two columns of plain numbers."
        )
    used = [*features, *outcomes]
    _refuse_unsaved_formulas(used)
    for column in used:
        if used.count(column) > 1:
            raise ValueError(f"{quote(column.name)} is chosen twice. Give each column one role.")
    return features, labels


def _refuse_unsaved_formulas(columns: Sequence[Column]) -> None:
    for column in columns:
        # A lone formula in the last row is a total, which has no class and is left out.
        if UNSAVED_FORMULA in column.cells[:-1]:
            row = column.row_numbers[column.cells.index(UNSAVED_FORMULA)]
            raise ValueError(
                f"Row {row:,} has a formula with no saved value under {quote(column.name)}. Open "
                "the workbook in a spreadsheet and save it, so that the values are worked out."
            )
