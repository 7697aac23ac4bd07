"""A setting is declared once, beside the code that it drives.

Controls, validation and links all derive from the declaration. Values are plain JSON: a number,
a word or a boolean. `check` also takes the text that a person types into a link.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class SpecialValue:
    """A value off the end of a slider, such as the automatic rate or the hard margin."""

    word: str  # how scenes and links spell it
    label: str
    argument: float | None  # what the maths receives


@dataclass(frozen=True)
class Range:
    key: str
    label: str
    help: str
    default: float | str
    low: float
    high: float
    log: bool = False
    whole: bool = False
    zero: bool = False  # a log slider whose first notch is 0
    special: SpecialValue | None = None

    def check(self, value: Any) -> float | str:
        if self.special and value == self.special.word:
            return self.special.word
        try:
            number = math.nan if isinstance(value, bool) else float(value)
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        low = 0 if self.zero else self.low
        if not low <= number <= self.high or (self.whole and not number.is_integer()):
            kind = "a whole number" if self.whole else "a number"
            word = f", or {self.special.word}" if self.special else ""
            raise ValueError(f"{self.key} must be {kind} from {low:g} to {self.high:,g}{word}.")
        return int(number) if self.whole else number


@dataclass(frozen=True)
class Choice:
    key: str
    label: str
    help: str
    default: str
    options: Mapping[str, str]  # the word in a link -> its label
    keyword: str = ""  # the argument that it sets, where two classes share one and `key` cannot

    def check(self, value: Any) -> str:
        if not isinstance(value, str) or value not in self.options:
            raise ValueError(f"{self.key} must be one of {', '.join(self.options)}.")
        return value


class Toggle(Choice):
    """A choice of two that shows as a switch. Off is the first option, and on the second."""

    def check(self, value: Any) -> str:
        return list(self.options)[value] if isinstance(value, bool) else super().check(value)


@dataclass(frozen=True)
class Switch:
    key: str
    label: str
    help: str
    default: bool = False

    def check(self, value: Any) -> bool:
        if value not in (True, False, "1", "0"):
            raise ValueError(f"{self.key} must be 1 or 0.")
        return value in (True, "1")


Setting = Range | Choice | Switch


def arguments(settings: tuple[Setting, ...], values: Mapping[str, Any]) -> dict[str, Any]:
    """The keyword arguments for the class or function that declared these settings."""

    def argument(setting: Setting) -> Any:
        special = setting.special if isinstance(setting, Range) else None
        value = values[setting.key]
        return special.argument if special and value == special.word else value

    return {getattr(it, "keyword", "") or it.key: argument(it) for it in settings}
