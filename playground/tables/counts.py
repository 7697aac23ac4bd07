"""Tables in which a row stands for many cases: how to tell one, and how to read its counts."""

import re
from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from core.limits import MAX_WEIGHT, MIN_WEIGHT

from ..aliases import Floats
from ..text.numerals import DecimalMark, read_numeral
from ..text.wording import quote
from .classes import means_no, means_yes
from .features import read_feature
from .guesses import guess_label, is_called_a_counter, is_called_a_label, name_in_words
from .table import Column, Table

# A plain "weight" is more often a measurement.
_WEIGHT = re.compile(r"(point|sample|case) ?weights?")
_COUNT = re.compile(r"counts?|freq(uency)?|n|num|number|n ?(obs|cases)")
_NUMBER_OF = r"((n|no|num|number)( of)? ?)?"
_TRIALS = re.compile(
    rf"[nm]|number|{_NUMBER_OF}(tot|totals?|trials|exposed|tested|treated|at risk|cases)"
)
_SUCCESSES = re.compile(rf"[ry]|{_NUMBER_OF}(success(es)?|dead|deaths|died|killed|cases|events)")
_FAILURES = re.compile(rf"{_NUMBER_OF}(failures|alive|survived|survivors|controls)")
_MOST_CANDIDATES = 16  # a table of counts is narrow
_ROWS_COMPARED = 200


class Counts(NamedTuple):
    """The columns in each role: a weight, or successes with either trials or failures."""

    weight: Column | None = None
    successes: Column | None = None
    trials: Column | None = None
    failures: Column | None = None

    @property
    def columns(self) -> list[Column]:
        return [column for column in self if column]

    @property
    def names(self) -> dict[str, str]:
        """As keywords for `select_points`."""
        return {role: column.name for role, column in self._asdict().items() if column}

    def describe(self) -> str:
        first, *others = (quote(column.name) for column in self.columns)
        if self.weight:
            return f"{first} is how many cases each row stands for"
        if self.trials:
            return f"each row has {first} successes out of {others[0]} trials"
        return f"each row has {first} successes beside {others[0]} failures"


def guess_counts(table: Table) -> Counts:
    """The reading to propose. It has no columns where each row looks like one case."""
    if weight := declared_weight(table):
        return Counts(weight)
    whole = [column for column in table.columns[-_MOST_CANDIDATES:] if _could_be_counts(column)]
    label = guess_label(table)
    if grouped := _guess_grouped(table, whole, label):
        return grouped
    for column in reversed(whole):
        is_named = _COUNT.fullmatch(name_in_words(column))
        is_last = column is table.columns[-1] and not is_called_a_label(column)
        has_room = len(table.columns) > 2 and guess_label(table, [column])
        if has_room and (is_named or (is_last and is_cross_tabulated(table, column))):
            return Counts(column)
    return Counts()


def declared_weight(table: Table) -> Column | None:
    """A column whose name leaves no doubt, as in the points that the playground saves."""
    return next((c for c in reversed(table.columns) if _WEIGHT.fullmatch(name_in_words(c))), None)


def is_cross_tabulated(table: Table, count: Column) -> bool:
    """Whether most places are listed once for each class, so that only the counts tell."""
    label = guess_label(table, [count])
    others = [c for c in table.columns if c not in (count, label) and not is_called_a_counter(c)]
    places = list(
        zip(*(c.cells for c in others if c.is_named or not table.has_header), strict=True)
    )
    if label is None or not places or len(set(count.cells)) < 3:
        return False
    listed = set(zip(places, label.cells, strict=True))
    return len(listed) == len(places) >= 1.5 * len(set(places))


def without_counts(table: Table, counts: Counts) -> Table:
    """Also without a column that only restates the successes: their total, remainder or share."""
    rest = table.without(counts.columns)
    if not counts.successes:
        return rest

    def sizes(column: Column) -> Floats:
        return np.array([_size(cell) for cell in column.cells[:_ROWS_COMPARED]])

    successes, others = map(sizes, counts.columns)
    trials = others if counts.trials else successes + others
    share = successes / np.maximum(trials, 1)
    restatements = (trials, 0), (trials - successes, 0), (share, 0.006), (100 * share, 0.6)
    return rest.without(
        [
            column
            for column in rest.columns[-_MOST_CANDIDATES:]
            if any(np.abs(sizes(column) - it).max() <= rounding for it, rounding in restatements)
        ]
    )


def read_weights(
    table: Table, column: Column, rows: Sequence[int], decimal: DecimalMark | None
) -> Floats:
    weights = _read_numbers(table, column, rows, decimal)
    _refuse(column, rows, weights < 0, "but a weight or a count cannot be negative")
    out_of_range = (weights > MAX_WEIGHT) | ((weights > 0) & (weights < MIN_WEIGHT))
    _refuse(column, rows, out_of_range, f"but a weight is 0, or {MIN_WEIGHT:g} to {MAX_WEIGHT:g}")
    return weights


def read_outcomes(
    table: Table, counts: Counts, rows: Sequence[int], decimal: DecimalMark | None
) -> Floats:
    """(len(rows), 2): each row's failures and successes."""
    successes, others = (_read_whole(table, column, rows, decimal) for column in counts.columns)
    if counts.trials:
        problem = f"which is more than its trials under {quote(counts.trials.name)}"
        _refuse(counts.columns[0], rows, successes > others, problem)
    return np.column_stack([others - successes if counts.trials else others, successes])


def _read_whole(
    table: Table, column: Column, rows: Sequence[int], decimal: DecimalMark | None
) -> Floats:
    counts = read_weights(table, column, rows, decimal)
    has_unit = [bool((it := column.numerals[column.cells[i]]) and it.unit) for i in rows]
    _refuse(column, rows, (counts % 1 > 0) | has_unit, "but a count is a plain whole number")
    return counts


def _read_numbers(
    table: Table, column: Column, rows: Sequence[int], decimal: DecimalMark | None
) -> Floats:
    is_text = [column.numerals[column.cells[i]] is None for i in rows]
    _refuse(column, rows, np.array(is_text), "but a weight or a count is a number")
    return np.array(read_feature(table, column, rows, decimal))


def _refuse(column: Column, rows: Sequence[int], is_bad: np.ndarray, problem: str) -> None:
    if is_bad.any():
        i = rows[int(is_bad.argmax())]
        raise ValueError(
            f"Row {column.row_numbers[i]:,} has {quote(column.cells[i])} under "
            f"{quote(column.name)}, {problem}. Correct it, or choose another column."
        )


def _guess_grouped(table: Table, whole: list[Column], label: Column | None) -> Counts | None:
    """Two columns of counts: by their names, or by their sizes where there is no label."""
    if len(table.columns) < 3 or (label and _is_plainly_a_label(table, label)):
        return None
    lacks_label = label is None or (label in whole and not _has_numbered_classes(label))
    readings = []
    for successes, other in permutations(whole, 2):
        name, other_name = name_in_words(successes), name_in_words(other)
        is_success = bool(_SUCCESSES.fullmatch(name)) or means_yes(name)
        is_failure = bool(_FAILURES.fullmatch(other_name)) or means_no(other_name)
        is_failure |= other_name in (f"no{name}", f"not{name}", f"non{name}")
        is_trials = bool(_TRIALS.fullmatch(other_name))
        if is_trials:  # "n" is no, but only beside "y"
            is_failure = name == "y" and not _never_exceeds(successes, other)
        at, other_at = map(table.columns.index, (successes, other))
        rank = is_failure or is_trials, is_success, -abs(at - other_at), at + other_at
        if is_failure and (is_success or lacks_label or name in other_name):
            readings.append((rank, Counts(successes=successes, failures=other)))
        elif (is_trials or lacks_label) and _never_exceeds(successes, other):
            readings.append((rank, Counts(successes=successes, trials=other)))
    if not readings:
        return None
    (is_named, is_success, *_), counts = max(readings, key=lambda reading: reading[0])
    if label and len(label.classes) == 2 and not is_named and counts.trials is not label:
        return None  # two classes such as 2 and 4
    # Beside a label, "n" may count that row's class, and the smaller column be a dose.
    is_frequency = not (is_success or lacks_label) and is_cross_tabulated(table, counts.columns[1])
    return None if is_frequency else counts


def _is_plainly_a_label(table: Table, label: Column) -> bool:
    has_classes = not label.is_numeric or (len(label.classes) == 2 and _has_numbered_classes(label))
    is_last = label is table.columns[-1] and name_in_words(label) not in ("sex", "gender")
    return is_called_a_label(label) or (is_last and has_classes)


def _has_numbered_classes(label: Column) -> bool:
    """Two numbers such as 0 and 1 or 1 and 2, or a longer run of them with several rows each."""
    numbers = [key for key in label.classes if isinstance(key, float)]
    is_run = bool(numbers) and numbers[0] <= 1 and numbers[-1] <= len(numbers)
    return is_run and (len(numbers) == 2 or len(label.cells) >= 3 * len(numbers))


def _could_be_counts(column: Column) -> bool:
    """Whole numbers, not all 0 or 1. "No" may head failures as well as row numbers."""
    if not column.is_numeric:
        return False
    sizes = [_size(cell) for cell in column.sample if read_numeral(cell)]
    is_row_number = is_called_a_counter(column) and (
        name_in_words(column) != "no" or sizes == list(range(1, len(sizes) + 1))
    )
    return not is_row_number and max(sizes, default=0) > 1 and not any(it % 1 for it in sizes)


def _never_exceeds(successes: Column, trials: Column) -> bool:
    """In the first rows, bar the odd slip, which the reading then reports."""
    rows = list(zip(successes.cells[:_ROWS_COMPARED], trials.cells[:_ROWS_COMPARED], strict=True))
    return sum(_size(some) > _size(of) for some, of in rows) <= len(rows) // 6


def _size(cell: str) -> float:
    """Where 1,355 may be a count it is taken for one, and text for 0."""
    numeral = read_numeral(cell)
    if numeral is None:
        return 0.0
    return max(numeral.values.values()) if "," in cell else numeral.values.get(".", 0.0)
