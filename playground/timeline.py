"""The places where the playhead can stand: each real step, and then the exact optimum.

A position is a step's number, or one of two that hold whatever the length of the run.
"""

END = 10**6  # where playback stops: the exact optimum, or a fixed rate's last step
EXACT = END + 1
WORDS = {"end": END, "exact": EXACT}  # as links, files and lessons write them


def read_position(value: object) -> int:
    if isinstance(value, str) and value in WORDS:
        return WORDS[value]
    text = str(value).removesuffix(".0")
    if not (text.isascii() and text.isdecimal() and len(text) < 8 and int(text) <= EXACT):
        raise ValueError(f"step must be a whole number from 0 to {END:,}, or end, or exact.")
    return int(text)


def written_position(position: int) -> int | str:
    return next((word for word, value in WORDS.items() if value == position), position)
