"""From a table and a person's choices to labelled points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ..text.numerals import DecimalMark, is_missing
from ..text.wording import listing, quote
from .classes import Class, class_key
from .features import read_feature
from .grid import UNSAVED_FORMULA
from .guesses import guess_features, guess_label
from .layout import read_table
from .table import MAX_CLASSES, Column, Table

ColumnChoice = str | int
ClassChoice = str | float


@dataclass(frozen=True, eq=False)
class TablePoints:
    x: NDArray[np.float64]  # (n, 1) or (n, 2)
    y: NDArray[np.int64]  # 0 or 1
    axes: tuple[str, ...]
    classes: tuple[str, str]  # the names of class 0 and class 1
    left_out_rows: tuple[int, ...] = ()  # numbered as a spreadsheet shows them
    in_other_classes: int = 0  # how many rows belong to neither of the chosen classes
    codes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # the words for 0 and 1
    assumed_encoding: str | None = None  # where the text is not Unicode and none was chosen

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
        table, x, label, classes=classes, one_vs_rest=one_vs_rest, swap=swap, decimal=decimal
    )


def select_points(
    table: Table,
    x: Sequence[ColumnChoice] | ColumnChoice | None = None,
    label: ColumnChoice | None = None,
    *,
    classes: Sequence[ClassChoice] | None = None,
    one_vs_rest: ClassChoice | None = None,
    swap: bool = False,
    decimal: DecimalMark | None = None,
) -> TablePoints:
    """Columns go by name or by position, and are guessed where omitted.

    Among more than two classes, `classes` names class 0 and class 1, or `one_vs_rest` class 1.
    """
    try:
        features, labels = _choose_columns(table, x, label)
        names, sides = _choose_sides(labels, classes, one_vs_rest)
    except ValueError as problem:
        raise table.grid.explain(problem) from None
    if swap:
        names, sides = names[::-1], sides[::-1]
    y_of = {cell: y for y, side in enumerate(sides) for each in side for cell in each.spellings}

    rows, left_out = _complete_rows(table, features, labels, wanted=set(y_of))
    y = np.array([y_of[labels.cells[i]] for i in rows], dtype=np.int64)
    for side, name in enumerate(names):
        if side not in y:
            raise ValueError(
                f"No row of class {quote(name)} has a value under "
                f"{listing([quote(c.name) for c in features])}. Fill some in, or choose again."
            )
    values = np.column_stack([read_feature(table, column, rows, decimal) for column in features])
    values.flags.writeable = y.flags.writeable = False
    others = sum(each.size for each in labels.classes.values() if each not in sides[0] + sides[1])
    axes = tuple(column.name for column in features)
    codes = {c.name: tuple(each.name for each in c.classes.values()) for c in features if c.codes}
    encoding = table.grid.assumed_encoding
    return TablePoints(values, y, axes, names, tuple(left_out), others, codes, encoding)


def _choose_columns(
    table: Table, x: Sequence[ColumnChoice] | ColumnChoice | None, label: ColumnChoice | None
) -> tuple[list[Column], Column]:
    chosen = [x] if isinstance(x, str | int) else x
    features = [] if chosen is None else [table.column(choice) for choice in chosen]
    if chosen is not None and len(features) not in (1, 2):
        raise ValueError(f"Choose one or two feature columns, not {len(features)}.")
    labels = guess_label(table, features) if label is None else table.column(label)
    if labels is None:
        _refuse_unsaved_formulas(table.columns)
        raise ValueError(
            "No column looks like a label. The table needs one with two classes, such as 0 and 1 "
            "or yes and no, and at least one row of each."
        )
    features = features or guess_features(table, labels)
    if not features:
        raise ValueError(
            f"Besides the label {quote(labels.name)}, no column holds measurements. "
            "The table needs one or two columns of plain numbers."
        )
    _refuse_unsaved_formulas([*features, labels])
    for column in features:
        if [*features, labels].count(column) > 1:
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


def _choose_sides(
    labels: Column, classes: Sequence[ClassChoice] | None, one_vs_rest: ClassChoice | None
) -> tuple[tuple[str, str], tuple[list[Class], list[Class]]]:
    """The names of class 0 and class 1, and which of the column's classes make up each."""
    found = list(labels.classes.values())
    if len(found) < 2:
        holds = f"only {quote(found[0].name)}" if found else f"no values, or over {MAX_CLASSES}"
        raise ValueError(
            f"A label needs two classes, but {quote(labels.name)} holds {holds}. "
            "Choose another column, or add rows of a second class."
        )
    if classes is not None and one_vs_rest is not None:
        raise ValueError("Choose either two classes or one against the rest, not both.")
    if one_vs_rest is not None:
        one = _find_class(labels, one_vs_rest)
        rest = [each for each in found if each is not one]
        return (rest[0].name if len(rest) == 1 else f"not {one.name}", one.name), (rest, [one])
    if classes is None and len(found) > 2:
        raise ValueError(
            f"{quote(labels.name)} holds {len(found)} classes: {_describe(labels)}. Choose two of "
            "them, or one against the rest; or correct any that is a slip of the pen."
        )
    pair = found if classes is None else [_find_class(labels, choice) for choice in classes]
    if len(pair) != 2 or pair[0] is pair[1]:
        raise ValueError(f"Choose two different classes among {_describe(labels)}.")
    return (pair[0].name, pair[1].name), ([pair[0]], [pair[1]])


def _find_class(labels: Column, choice: ClassChoice) -> Class:
    if (found := labels.classes.get(class_key(str(choice)))) is None:
        raise ValueError(
            f"{quote(labels.name)} has no class {quote(str(choice))}. "
            f"Choose among {_describe(labels)}."
        )
    return found


def _describe(labels: Column) -> str:
    def where(each: Class) -> str:
        if each.size > 1:
            return f"{each.size:,} rows"
        return f"only row {labels.row_numbers[labels.cells.index(min(each.spellings))]:,}"

    return listing([f"{quote(each.name)} ({where(each)})" for each in labels.classes.values()])


def _complete_rows(
    table: Table, features: list[Column], labels: Column, wanted: set[str]
) -> tuple[list[int], list[int]]:
    """The indices of the rows that make points, and the row numbers of those left out."""
    labelled = {cell for each in labels.classes.values() for cell in each.spellings}
    gaps = [(column.cells, _gaps(column)) for column in features]
    rows, left_out = [], list(table.summary_rows)
    for i, (number, label) in enumerate(zip(labels.row_numbers, labels.cells, strict=True)):
        if label in labelled and label not in wanted:
            continue
        if label not in labelled or any(cells[i] in missing for cells, missing in gaps):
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
