"""Text with a comma, a semicolon, a tab, a bar or spaces between its cells."""

import csv
from collections.abc import Iterable, Iterator

from ..text.numerals import is_number
from .grid import Grid, filled_rows

DELIMITERS = ("\t", ";", "|", ",", " ")  # the later ones also occur within cells
_SAMPLE_COLUMNS = 50


def read_delimited(lines: Iterable[str], sample: list[str], delimiter: str | None) -> Grid:
    if delimiter not in (None, *DELIMITERS):
        raise ValueError("Choose a comma, a semicolon, a tab, a bar or a space as the separator.")
    delimiter = delimiter or _guess_delimiter(sample)
    return Grid(filled_rows(_records(lines, delimiter)), delimiter=delimiter)


def _guess_delimiter(sample: list[str]) -> str:
    """The first that splits a good share of the lines into cells with a number among them."""

    def lines_split_by(delimiter: str) -> float:
        rows = (next(_reader([line], delimiter))[:_SAMPLE_COLUMNS] for line in sample)
        # A line without a number counts for little: it decides only in a table of words.
        return sum(1 if any(map(is_number, row)) else 0.01 for row in rows if len(row) > 1)

    counts = {delimiter: lines_split_by(delimiter) for delimiter in DELIMITERS}
    best = next((each for each in DELIMITERS if 2 * counts[each] > max(counts.values())), ",")
    has_spaces = 2 * counts[" "] > counts[","]
    return " " if best == "," and has_spaces and _commas_are_decimal(sample) else best


def _commas_are_decimal(sample: list[str]) -> bool:
    """As in “1,5 2,5 0”. The lower half of the sample is clear of titles."""
    lower = sample[len(sample) // 2 :]
    words = (word for line in lower for word in line.split() if "," in word)
    return all(is_number(word) and word == word.strip(",") for word in words)


def _reader(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    if delimiter == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _records(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    finished = width = 0
    try:
        for cells in _reader(lines, delimiter):
            if any(_swallows_rows(cell, delimiter, width) for cell in cells if "\n" in cell):
                raise csv.Error
            is_code_fence = len(cells) == 1 and cells[0].startswith("```")
            yield [] if is_code_fence else cells
            finished, width = finished + 1, len(cells) or width
    except csv.Error:
        raise ValueError(
            f'Row {finished + 1:,} runs on and on, as when a quotation mark (") is never closed. '
            "Close or remove it."
        ) from None


def _swallows_rows(cell: str, delimiter: str, width: int) -> bool:
    """Whether the later lines of a quoted cell look like rows of the table, rather than prose."""
    later_lines = [line for line in cell.split("\n")[1:] if line.strip()]
    like_rows = sum(line.count(delimiter) >= max(width - 1, 1) for line in later_lines)
    return like_rows > 0 and 2 * like_rows >= len(later_lines)
