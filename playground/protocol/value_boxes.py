"""Reads the text that a person typed into the box beside a slider."""

import math
from dataclasses import replace

from core.settings import Range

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


def read_values(boxes: list[object]) -> list[object]:
    """A row of boxes. If all are blank, it is cleared."""
    blank = [isinstance(it, str) and not it.strip() for it in boxes]
    if any(blank) and not all(blank):
        raise ValueError("Type a number in each box.")
    return [] if all(blank) else [read_number(it) if isinstance(it, str) else it for it in boxes]
