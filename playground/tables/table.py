"""A table of named columns, each examined only when it is asked about."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace

from core.lazy import lazy

from ..text.numerals import DecimalMark, Numeral, mostly_numbers, proven_marks, read_numeral
from ..text.wording import fold, listing, quote
from .classes import Class, ClassKey, find_classes
from .grid import UNSAVED_FORMULA, Grid

MAX_CLASSES = 50
_SAMPLE_SIZE = 200


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: tuple[str, ...]
    row_numbers: tuple[int, ...]  # of the cells, as a spreadsheet shows them
    is_named: bool

    @lazy
    def sample(self) -> list[str]:
        """Filled cells from top to bottom: enough to tell what kind of column this is."""
        filled = list(filter(None, self.cells))
        return filled[:: len(filled) // _SAMPLE_SIZE + 1]

    @lazy
    def is_numeric(self) -> bool:
        """Formulas count as numbers, so that one without a value is reported, not passed over."""
        return mostly_numbers("0" if cell == UNSAVED_FORMULA else cell for cell in self.sample)

    @lazy
    def numerals(self) -> dict[str, Numeral | None]:
        return {cell: read_numeral(cell) for cell in dict.fromkeys(self.cells)}

    @lazy
    def classes(self) -> dict[ClassKey, Class]:
        """Class 0 before class 1. Empty where there are too many values for a label."""
        counts = Counter(self.cells)
        # One class may have several spellings, and remarks are no classes.
        classes = find_classes(counts) if len(counts) <= 10 * MAX_CLASSES else {}
        return classes if len(classes) <= MAX_CLASSES else {}

    @lazy
    def codes(self) -> dict[str, float]:
        """0 or 1 for each cell of a column of two words, which can then be a feature."""
        if [type(key) for key in self.classes] != [str, str] or self.is_numeric:
            return {}
        pair = enumerate(self.classes.values())
        return {cell: float(code) for code, each in pair for cell in each.spellings}


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    has_header: bool
    summary_rows: tuple[int, ...]  # totals and averages, which the columns omit
    short_rows: frozenset[int]  # with fewer separators than most, so their cells may have slid
    grid: Grid

    @lazy
    def decimal_marks(self) -> set[DecimalMark]:
        """The marks that the table as a whole is seen to use."""
        cells = (cell for column in self.columns if column.is_numeric for cell in column.sample)
        return set(proven_marks(map(read_numeral, cells)))

    def without(self, columns: Collection[Column]) -> "Table":
        return replace(self, columns=tuple(it for it in self.columns if it not in columns))

    def column(self, name_or_position: str | int) -> Column:
        """By name, overlooking case and underscores, or by position, counted from 0."""
        if isinstance(name_or_position, str):
            for spelling in (str, fold, _as_words):
                for column in self.columns:
                    if spelling(column.name) == spelling(name_or_position):
                        return column
            problem = f"There is no column called {quote(name_or_position)}."
        elif -len(self.columns) <= name_or_position < len(self.columns):
            return self.columns[name_or_position]
        else:
            problem = f"There is no column at position {name_or_position}, counting from 0."
        names = listing([quote(column.name) for column in self.columns])
        raise ValueError(f"{problem} Choose among {names}.")


def _as_words(name: str) -> str:
    return re.sub(r"[_ ]+", " ", fold(name))
