"""How a person's own text is tidied, compared and quoted back."""

import re
import unicodedata
from collections.abc import Sequence

_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")
_LONGEST_QUOTE = 40
_LONGEST_LIST = 8


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def fold(text: str) -> str:
    """The same for two spellings that a person would read as one word."""
    return unicodedata.normalize("NFKC", tidy(text)).casefold()


def quote(text: str) -> str:
    text = tidy(text)
    return f"“{text}”" if len(text) <= _LONGEST_QUOTE else f"“{text[:_LONGEST_QUOTE]}…”"


def listing(items: Sequence[str]) -> str:
    shown = list(items[:_LONGEST_LIST])
    if len(items) > len(shown):
        shown.append(f"{len(items) - len(shown):,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
