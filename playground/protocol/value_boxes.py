"""Reads the text that a person typed into the box beside a slider, or into a table."""

import math
from dataclasses import replace

from core.limits import MAX_WEIGHT, MIN_WEIGHT
from core.settings import Range

from ..scene.points import BAD_WEIGHT
from ..text.numerals import read_number

INFINITY = ("inf", "infinity", "∞")


def read_value(setting: Range, text: str) -> float | str:
    """Raises ValueError, naming the control as the screen does."""
    special, word = setting.special, text.strip().lower()
    if special:
        endless = INFINITY if special.argument == math.inf else ()
        if word in (special.word, special.label.lower(), *endless):
            return special.word
    try:
        number = read_number(text)
    except ValueError as refusal:
        raise ValueError(f"{setting.label}: {refusal}") from refusal
    return replace(setting, key=setting.label).check(number)


def read_weight(text: str) -> float:
    try:
        weight = read_number(text)
    except ValueError as refusal:
        raise ValueError(f"Weight: {refusal}") from refusal
    if weight and not MIN_WEIGHT <= weight <= MAX_WEIGHT:
        raise ValueError(f"{BAD_WEIGHT}, not {text.strip()}.")
    return weight


def read_values(boxes: list[object]) -> list[object]:
    """A row of boxes. If all are blank, it is cleared."""
    blank = [isinstance(it, str) and not it.strip() for it in boxes]
    if any(blank) and not all(blank):
        raise ValueError("Type a number in each box.")
    return [] if all(blank) else [read_number(it) if isinstance(it, str) else it for it in boxes]
