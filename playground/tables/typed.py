"""A scene's points as lines of text that a person can edit, and back.

A line is the coordinates, the class and perhaps a weight. Numbers and classes mean what they mean
in a table. The number of coordinates is known, so each line may have separators of its own: a
pasted row can stand between typed ones.
"""

import re
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from core import MAX_CLASSES, MAX_POINTS
from core.limits import MAX_WEIGHT, MIN_WEIGHT

from ..aliases import Integers
from ..scene.points import BAD_WEIGHT, CLASS_NAMES, Points
from ..text.numerals import is_missing, is_number, proven_marks, read_number, read_numeral
from ..text.wording import listing, quote
from .classes import ClassKey, class_key, find_classes
from .grid import too_many_rows

_DIGITS = tuple(map(str, range(MAX_CLASSES)))
_SEPARATORS = tuple(map(re.compile, (r"\t+", ";", r",\s+", r"\s+", ",")))


class _Line(NamedTuple):
    number: int
    coordinates: list[str]
    label: str
    weight: str = ""


@dataclass(frozen=True)
class TypedPoints:
    points: Points
    as_read: list[list[str]]  # each line's number, coordinates, class and weight, as typed


def write_typed(points: Points) -> str:
    """One line a point, in aligned columns and to the last digit."""
    labels = labels_of(points)
    columns = [list(map(_plain, column)) for column in points.x.T.tolist()]
    columns.append([labels[y] for y in points.y.tolist()])
    if points.weights is not None:
        columns.append(list(map(_plain, points.weights.tolist())))
    widths = [max(map(len, column), default=0) for column in columns]
    rows = zip(*columns, strict=True)
    return "".join("   ".join(map(str.ljust, row, widths)).rstrip(" ") + "\n" for row in rows)


def labels_of(points: Points) -> tuple[str, ...]:
    """What to type for each class: their names, unless those would not read back."""
    names, count = points.classes, len(points.classes)
    are_plain = all(re.fullmatch(r"[^\s,;]+( [^\s,;]+)*", name) for name in names)
    differ = len(set(map(class_key, names))) == count
    return names if are_plain and differ and names != CLASS_NAMES[:count] else _DIGITS[:count]


def read_typed(text: str, before: Points) -> TypedPoints:
    """The points as edited. Raises ValueError about the first line that is in doubt."""
    filled = [(n, line.strip()) for n, line in enumerate(text.splitlines(), 1) if line.strip()]
    if len(filled) > MAX_POINTS:
        raise too_many_rows()
    lines = [_split(number, line, before) for number, line in filled]
    if _starts_with_header(lines):
        del lines[0]
    lines = _with_numbered_names(lines, before)
    axes = ([line.coordinates[axis] for line in lines] for axis in range(before.dimensions))
    x = np.column_stack([_read_numbers(lines, cells) for cells in axes])
    y, classes = _read_classes(lines, before)
    weights = _read_weights(lines)
    ids = _kept_ids(before, list(zip(*x.T.tolist(), y, strict=True)))
    order = np.argsort(ids)
    points = replace(
        before,
        x=x[order],
        y=np.array(y, dtype=np.int64)[order],
        ids=ids[order],
        classes=classes,
        weights=np.array(weights)[order],
    )
    is_weighted = points.weights is not None
    as_read = [
        [str(line.number), *map(_plain, position), classes[side], *[_plain(weight)] * is_weighted]
        for line, position, side, weight in zip(lines, x.tolist(), y, weights, strict=True)
    ]
    return TypedPoints(points, as_read)


def _plain(value: float) -> str:
    return repr(value + 0.0).removesuffix(".0")


def _split(number: int, line: str, before: Points) -> _Line:
    for separator in _SEPARATORS:
        *coordinates, rest = map(str.strip, separator.split(line, before.dimensions))
        if len(coordinates) < before.dimensions or not rest:
            continue
        label, weight = rest, ""
        if rest not in before.classes and (gaps := list(separator.finditer(rest))):
            last = rest[gaps[-1].end() :].strip()
            # A class may be several words, but only spaces part those.
            if is_number(last) or gaps[-1][0] != " ":
                label, weight = rest[: gaps[-1].start()].strip(), last
        first_word, *others = re.split(r"[\s,;]+", label)
        if label in before.classes or (label and not (others and is_number(first_word))):
            return _Line(number, coordinates, label, weight)
    needs = "two numbers" if before.dimensions == 2 else "one number"
    raise ValueError(
        f"Line {number:,} reads {quote(line)}, but a point needs {needs} and then a class, and "
        "perhaps a weight, with spaces between them."
    )


def _with_numbered_names(lines: list[_Line], before: Points) -> list[_Line]:
    """“type 2” is a class, not a weight of 2, if “type” alone tells no classes apart."""
    stems = {class_key(name.rpartition(" ")[0]) for name in before.classes if " " in name}
    labels = {class_key(line.label) for line in lines}
    if len(labels) == 1 and all(line.weight for line in lines):
        stems |= {label for label in labels if isinstance(label, str)}
    stems -= set(map(class_key, [*before.classes, *labels_of(before)]))
    return [
        line._replace(label=f"{line.label} {line.weight}", weight="")
        if line.weight and class_key(line.label) in stems
        else line
        for line in lines
    ]


def _starts_with_header(lines: list[_Line]) -> bool:
    """Cells pasted from a spreadsheet may bring the columns' names with them."""
    if len(lines) < 2 or not all(cell[:1].isalpha() for cell in lines[0].coordinates):
        return False
    label = lines[0].label
    return not is_number(label) and all(line.label != label for line in lines[1:])


def _read_weights(lines: list[_Line]) -> list[float]:
    weights = _read_numbers(lines, [line.weight or "1" for line in lines])
    for line, weight in zip(lines, weights, strict=True):
        if weight and not MIN_WEIGHT <= weight <= MAX_WEIGHT:
            raise ValueError(f"Line {line.number:,}: {BAD_WEIGHT}, not {quote(line.weight)}.")
    return weights


def _read_numbers(lines: list[_Line], cells: list[str]) -> list[float]:
    numerals = {cell: read_numeral(cell) for cell in set(cells)}
    marks = set(proven_marks(numerals.values()))
    values = []
    for line, cell in zip(lines, cells, strict=True):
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
    """Each line's class, and their names: the scene's own and any further ones, or all new."""
    counts = Counter(line.label for line in lines)
    keys = {label: class_key(label) for label in counts}
    labels, names = labels_of(before), before.classes
    # 0, 1, ... always serve, unless the classes are themselves called by other numbers.
    spellings = [names, labels if any(map(is_number, labels)) else _DIGITS[: len(names)]]
    places = {class_key(name): k for each in spellings for k, name in enumerate(each)}
    if strangers := [line for line in lines if keys[line.label] not in places]:
        found = find_classes(counts)
        further = {key: each.name for key, each in found.items() if key not in places}
        is_sound = found.keys() == set(keys.values())
        kept = {places[key] for key in found if key in places}
        if len(found) > MAX_CLASSES:
            extra = list(dict.fromkeys(keys.values()))[MAX_CLASSES]
            line = next(line for line in lines if keys[line.label] == extra)
            raise ValueError(
                f"Line {line.number:,} has a further class, {quote(line.label)}, but the limit is "
                f"{MAX_CLASSES} classes."
            )
        if is_sound and len(kept) > 1 and _can_follow(labels, list(further)):
            places |= {key: len(names) + k for k, key in enumerate(further)}
            is_default = names == CLASS_NAMES[: len(names)]
            names = (*names, *(f"Class {it}" if is_default else it for it in further.values()))
        elif is_sound and len(kept) < 2 <= len(found):
            places = {key: k for k, key in enumerate(found)}
            names = tuple(each.name for each in found.values())
        else:
            line = next((each for each in strangers if is_missing(each.label)), strangers[0])
            raise ValueError(
                f"Line {line.number:,} has the class {quote(line.label)}, but the classes are "
                f"{listing([quote(label) for label in labels])}. Write one of those, the next "
                "number or a further name like them, or other names throughout."
            )
    return [places[keys[line.label]] for line in lines], names


def _can_follow(labels: tuple[str, ...], further: list[ClassKey]) -> bool:
    """Further classes are words after words, or the next numbers. Anything else is a slip."""
    numbers = [key for key in map(class_key, labels) if isinstance(key, float)]
    if not numbers:
        return all(isinstance(key, str) for key in further)
    return further == [max(numbers) + 1 + k for k in range(len(further))]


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
