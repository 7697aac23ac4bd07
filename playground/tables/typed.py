"""A scene's points as lines of text that a person can edit, and back.

Numbers and classes mean what they mean in a table. The number of columns is known, so each line
may have separators of its own: a pasted row can stand between typed ones.
"""

import re
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from core import MAX_POINTS

from ..aliases import Integers
from ..scene.points import CLASS_NAMES, Points
from ..text.numerals import is_missing, is_number, proven_marks, read_number, read_numeral
from ..text.wording import listing, quote
from .classes import ClassKey, class_key, find_classes
from .grid import too_many_rows

_DIGITS = ("0", "1")
_SEPARATORS = tuple(map(re.compile, (r"\t+", ";", r",\s+", r"\s+", ",")))


class _Line(NamedTuple):
    number: int
    coordinates: list[str]
    label: str


@dataclass(frozen=True)
class TypedPoints:
    points: Points
    as_read: list[list[str]]  # each line's number, coordinates and class, in the order typed


def write_typed(points: Points) -> str:
    """One line a point, in aligned columns and to the last digit."""
    columns = [list(map(_plain, column)) for column in points.x.T.tolist()]
    widths = [max(map(len, column), default=0) for column in columns]
    labels = labels_of(points)
    return "".join(
        "   ".join([*map(str.ljust, cells, widths), labels[y]]) + "\n"
        for *cells, y in zip(*columns, points.y.tolist(), strict=True)
    )


def labels_of(points: Points) -> tuple[str, ...]:
    """What to type for class 0 and class 1: their names, unless those would not read back."""
    names = points.classes
    are_plain = all(re.fullmatch(r"[^\s,;]+( [^\s,;]+)*", name) for name in names)
    differ = class_key(names[0]) != class_key(names[1])
    return names if are_plain and differ and names != CLASS_NAMES else _DIGITS


def read_typed(text: str, before: Points) -> TypedPoints:
    """The points as edited. Raises ValueError about the first line that is in doubt."""
    filled = [(n, line.strip()) for n, line in enumerate(text.splitlines(), 1) if line.strip()]
    if len(filled) > MAX_POINTS:
        raise too_many_rows()
    lines = [_split(number, line, before) for number, line in filled]
    if _starts_with_header(lines):
        del lines[0]
    x = np.column_stack([_read_axis(lines, axis) for axis in range(before.dimensions)])
    y, classes = _read_classes(lines, before)
    ids = _kept_ids(before, list(zip(*x.T.tolist(), y, strict=True)))
    order = np.argsort(ids)
    points = replace(
        before, x=x[order], y=np.array(y, dtype=np.int64)[order], ids=ids[order], classes=classes
    )
    as_read = [
        [str(line.number), *map(_plain, position), classes[side]]
        for line, position, side in zip(lines, x.tolist(), y, strict=True)
    ]
    return TypedPoints(points, as_read)


def _plain(value: float) -> str:
    return repr(value + 0.0).removesuffix(".0")


def _split(number: int, line: str, before: Points) -> _Line:
    for separator in _SEPARATORS:
        *coordinates, label = map(str.strip, separator.split(line, before.dimensions))
        # A class may be several words, but not a further number and then a class.
        first_word, *rest = re.split(r"[\s,;]+", label)
        is_label = not (rest and is_number(first_word)) or label in before.classes
        if len(coordinates) == before.dimensions and label and is_label:
            return _Line(number, coordinates, label)
    needs = "two numbers" if before.dimensions == 2 else "one number"
    raise ValueError(
        f"Line {number:,} reads {quote(line)}, but a point needs {needs} and then a class, "
        "with spaces between them."
    )


def _starts_with_header(lines: list[_Line]) -> bool:
    """Cells pasted from a spreadsheet may bring the columns' names with them."""
    if len(lines) < 2 or not all(cell[:1].isalpha() for cell in lines[0].coordinates):
        return False
    label = lines[0].label
    return not is_number(label) and all(line.label != label for line in lines[1:])


def _read_axis(lines: list[_Line], axis: int) -> list[float]:
    numerals = {cell: read_numeral(cell) for cell in {line.coordinates[axis] for line in lines}}
    marks = set(proven_marks(numerals.values()))
    values = []
    for line in lines:
        cell = line.coordinates[axis]
        numeral = numerals[cell]
        try:
            value = read_number(cell)
        except ValueError as problem:
            raise ValueError(f"Line {line.number:,}: {problem}") from None
        # As in a table, 1,234 follows a column's other decimal commas.
        if numeral and numeral.is_ambiguous and "," in cell and "," in marks:
            if "." in marks:
                raise ValueError(
                    f"Line {line.number:,}: {quote(cell)} could mean {numeral.values[',']:g} or "
                    f"{value:g}, as this column has both decimal marks. Write one of those."
                )
            value = numeral.values[","]
        values.append(value)
    return values


def _read_classes(lines: list[_Line], before: Points) -> tuple[list[int], tuple[str, ...]]:
    """Each line's side, and the classes' names: the scene's own, or else two new ones."""
    counts = Counter(line.label for line in lines)
    keys = {label: class_key(label) for label in counts}
    labels = labels_of(before)
    # 0 and 1 always serve, unless the classes are themselves called by other numbers.
    pairs = [before.classes, labels if any(map(is_number, labels)) else _DIGITS]
    sides: dict[ClassKey, int] = {
        class_key(name): side for pair in pairs for side, name in enumerate(pair)
    }
    names = before.classes
    if strangers := [line for line in lines if keys[line.label] not in sides]:
        found = find_classes(counts)
        if len(found) != 2 or found.keys() != set(keys.values()):
            line = next((each for each in strangers if is_missing(each.label)), strangers[0])
            raise ValueError(
                f"Line {line.number:,} has the class {quote(line.label)}, but the classes are "
                f"{listing([quote(label) for label in labels])}. Write one of those, or use "
                "just two other names throughout."
            )
        sides = {key: side for side, key in enumerate(found)}
        names = tuple(each.name for each in found.values())
    return [sides[keys[line.label]] for line in lines], names


def _kept_ids(before: Points, rows: list[tuple[float, ...]]) -> Integers:
    """A point that was there keeps its id, and so does one that was corrected in place."""
    places: defaultdict[tuple[float, ...], deque[int]] = defaultdict(deque)
    for place, row in enumerate(zip(*before.x.T.tolist(), before.y.tolist(), strict=True)):
        places[row].append(place)
    matches = [places[row].popleft() if places[row] else None for row in rows]
    vacant = {place for left in places.values() for place in left}
    ids, place, unused = [], -1, int(before.ids.max(initial=-1)) + 1
    for match in matches:
        if match is None and place + 1 not in vacant:
            ids.append(unused)
            unused += 1
        else:
            place = place + 1 if match is None else match
            vacant.discard(place)
            ids.append(int(before.ids[place]))
    return np.array(ids, dtype=np.int64)
