"""Positions on the timeline, as links, files and lessons write them."""

from ..messages import END, EXACT

WORDS = {"end": END, "exact": EXACT}


def read_position(value: object) -> int:
    if isinstance(value, str) and value in WORDS:
        return WORDS[value]
    text = str(value).removesuffix(".0")
    if not (text.isascii() and text.isdecimal() and len(text) < 8 and int(text) <= EXACT):
        raise ValueError(f"step must be a whole number from 0 to {END:,}, or end, or exact.")
    return int(text)


def written_position(position: int) -> int | str:
    return next((word for word, value in WORDS.items() if value == position), position)
