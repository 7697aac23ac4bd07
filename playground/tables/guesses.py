"""Which columns a person probably means."""

import re
from collections.abc import Collection
from itertools import islice, pairwise

from ..text.wording import fold
from .classes import answers_yes_or_no
from .grid import UNSAVED_FORMULA
from .table import Column, Table

_LABEL_NAME = re.compile(r"labels?|class|target|outcome")
_AXIS_NAME = re.compile(r"[xy][ _]?\d?")
_TRAIT_NAME = re.compile(r"sex|gender")
_SPLIT_NAME = re.compile(r"set|split")  # training or test
_COUNTER_NAME = re.compile(
    r"#|no|nr|index|idx|obs|row ?(names?|num|number|no)?|unnamed: \d+|(.+ )?(id|identifier)( .+)?"
    r"|(id|sample|case|student|serial|record|patient|subject|participant|customer|account)"
    r" ?(code )?(number|num|no|nr|code|#)"
)
_WORD_BREAK = re.compile(r"[._-]|(?<=[a-z])(?=[A-Z])")
_MOST_NUMBERED_CLASSES = 10  # as in tables of digits


def guess_label(table: Table, features: Collection[Column] = ()) -> Column | None:
    """A column that is called a label, or else has two classes. `promise` ranks them."""

    has_an_x = any(fold(column.name) == "x" for column in table.columns)

    def promise(column: Column) -> tuple[bool, ...]:
        name = fold(column.name)
        is_binary = len(column.classes) == 2
        labelled_rows = sum(each.size for each in column.classes.values())
        return (
            is_called_a_label(column),
            2 * labelled_rows > len(column.cells),
            is_binary,
            name == "y" and not has_an_x,  # beside a plain x, y is the other axis
            is_binary or not column.is_numeric,
            not _TRAIT_NAME.fullmatch(name),
            column is table.columns[-1],
            answers_yes_or_no(column.classes),
        )

    def has_classes(column: Column) -> bool:
        sizes = [each.size for each in column.classes.values()]
        are_fractions = any(isinstance(key, float) and key % 1 for key in column.classes)
        is_measured = are_fractions or (column.is_numeric and len(sizes) > _MOST_NUMBERED_CLASSES)
        recur = sum(sizes) >= 1.25 * len(sizes)
        return len(sizes) == 2 or (len(sizes) > 2 and recur and not is_measured)

    columns = [c for c in table.columns if c not in features and not is_called_a_counter(c)]
    return max(filter(has_classes, reversed(columns)), key=promise, default=None)


def guess_features(table: Table, label: Column | None) -> list[Column]:
    """The first two columns of measurements, made up where need be with columns of two words."""
    numeric = [
        column
        for column in table.columns
        if column is not label and column.is_numeric and not is_called_a_counter(column)
    ]
    varied = [column for column in numeric if _may_vary(column)]
    measurements = list(islice((column for column in varied if not _counts_rows(column)), 2))
    # Hours of study may well run 1, 2, 3, when there is nothing else that could be meant.
    numbers = measurements or [c for c in numeric if c.is_named or len(table.columns) == 2][:1]
    words = (column for column in table.columns if _is_word_feature(column, label))
    return sorted([*numbers, *islice(words, 2 - len(numbers))], key=table.columns.index)


def _may_vary(column: Column) -> bool:
    return len(set(column.cells)) > 1 or UNSAVED_FORMULA in column.cells


def _is_word_feature(column: Column, label: Column | None) -> bool:
    """Two words that nearly fill the column, and neither repeat the label nor mark the test set."""
    if not column.codes or _SPLIT_NAME.fullmatch(fold(column.name)):
        return False
    if label is None:
        return True
    rows = zip(column.cells, label.cells, strict=True)
    pairs = [(column.codes[cell], name) for cell, name in rows if cell in column.codes]
    repeats_label = len(set(pairs)) == len({name for _, name in pairs})
    return len(pairs) >= 0.9 * len(column.cells) and not repeats_label


def is_called_a_counter(column: Column) -> bool:
    return bool(_COUNTER_NAME.fullmatch(name_in_words(column)))


def is_called_a_label(column: Column) -> bool:
    return bool(_LABEL_NAME.fullmatch(fold(column.name)))


def name_in_words(column: Column) -> str:
    """“num dead”, for NumDead or num_dead."""
    return fold(_WORD_BREAK.sub(" ", column.name))


def _counts_rows(column: Column) -> bool:
    """Whole numbers that nearly fill a range, once each: row numbers, even sorted or thinned."""
    if _AXIS_NAME.fullmatch(fold(column.name)):
        return False
    cells = [cell for cell in column.cells if cell.isdecimal() and len(cell) < 20]
    numbers = sorted(map(int, cells))
    if len(numbers) < max(3, 0.8 * len(column.cells)) or len(set(numbers)) < len(numbers):
        return False
    if len(numbers) >= 20:
        return numbers[-1] - numbers[0] < 1.5 * len(numbers)
    # A few measurements can fill a range by chance, so a short column must count up from the top.
    return numbers[0] <= 1 and all(int(b) == int(a) + 1 for a, b in pairwise(cells))
