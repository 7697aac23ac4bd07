"""Which of a label's classes become the points' classes, and in what order."""

from collections.abc import Sequence

import core

from ..text.wording import listing, quote
from .classes import Class, class_key
from .table import MAX_CLASSES, Column

ClassChoice = str | float


def choose_classes(
    labels: Column, classes: Sequence[ClassChoice] | None, one_vs_rest: ClassChoice | None
) -> list[tuple[str, list[Class]]]:
    """For class 0, class 1, ...: its name, and which of the column's classes make it up."""
    found = list(labels.classes.values())
    if len(found) < 2:
        holds = f"only {quote(found[0].name)}" if found else f"no values, or over {MAX_CLASSES}"
        raise ValueError(
            f"A label needs two classes, but {quote(labels.name)} holds {holds}. "
            "Choose another column, or add rows of a second class."
        )
    if classes is not None and one_vs_rest is not None:
        raise ValueError("Choose either some classes or one against the rest, not both.")
    if one_vs_rest is not None:
        one = _find_class(labels, one_vs_rest)
        rest = [each for each in found if each is not one]
        return [(rest[0].name if len(rest) == 1 else f"not {one.name}", rest), (one.name, [one])]
    chosen = found if classes is None else [_find_class(labels, choice) for choice in classes]
    holding = f"{quote(labels.name)} holds {len(found)} classes: {_describe(labels)}."
    if len(chosen) > core.MAX_CLASSES:
        raise ValueError(
            f"{holding} The limit is {core.MAX_CLASSES} classes. Choose up to "
            f"{core.MAX_CLASSES} of them, or one against the rest."
        )
    if classes is None and len(found) > 2 and any(each.size == 1 for each in found):
        raise ValueError(
            f"{holding} Correct any that is a slip of the pen; or choose the classes to keep, or "
            "one against the rest."
        )
    if len(chosen) < 2 or len(set(chosen)) < len(chosen):
        raise ValueError(f"Choose at least two different classes among {_describe(labels)}.")
    return [(each.name, [each]) for each in chosen]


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
