"""Numbers as a teacher would write them on the board."""

import math
from collections.abc import Sequence

SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
NOTHING = "–"


def number(value: float | None, digits: int = 4) -> str:
    if value is None or not math.isfinite(value):
        return NOTHING
    rounded = f"{value + 0.0:.{digits}g}"
    if 10**digits <= abs(float(rounded)) < 1e7:
        return f"{value:,.0f}".replace("-", "−")
    mantissa, _, exponent = rounded.replace("-", "−").partition("e")
    power = str(int(exponent.replace("−", "-") or 0)).translate(SUPERSCRIPT)
    return f"{mantissa}×10{power}" if exponent else mantissa


def percent(share: float | None, closer: bool = False) -> str:
    """A share below 1 is never rounded to 100%. With `closer`, one near 1 gets another digit."""
    if share is None or math.isnan(share):
        return NOTHING
    if 0 < share < 1e-5:
        return "under 0.001%"
    if closer and share > 0.999:
        return "over 99.99%" if share > 0.9999 else f"{100 * share:.2f}%"
    return "99.9%" if 0.999 < share < 1 - 1e-9 else f"{number(100 * share, 3)}%"


def distance(gap: float) -> str:
    """A relative gap. Below a millionth the digits are rounding, not news."""
    if gap > 10:
        return "over 1,000%"
    return "under 0.0001%" if gap < 1e-6 else f"{number(100 * gap, 2)}%"


def amount(count: float) -> str:
    """A count, which weights may have made fractional."""
    return f"{count:,.0f}" if count % 1 == 0 else number(count)


def counted(count: float, noun: str) -> str:
    return f"{amount(count)} {noun}{'' if count == 1 else 's'}"


def vector(values: Sequence[float], most: int = 3) -> str:
    shown = [number(value) for value in values[:most]] + ["…"] * (len(values) > most)
    return shown[0] if len(values) == 1 else f"({', '.join(shown)})"
