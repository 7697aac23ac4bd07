"""Reads a link that a person typed, forgiving whatever has only one sensible meaning."""

import re
from collections.abc import Mapping
from difflib import get_close_matches

from core.settings import Switch

from ..scene.settings import Declared

# Added by Streamlit, by the stage, or by whatever carried the link.
BYSTANDER = re.compile(r"embed.*|kept|utm_.*|.*clid|mc_.*|ref|_.*|")
OTHER_SPELLINGS = {"standardize": "standardise", "lambda": "l2"}
SWITCH_WORDS = dict.fromkeys(["", "true", "yes", "on"], "1") | dict.fromkeys(
    ["false", "no", "off"], "0"
)


def understood(
    given: Mapping[str, str], declared: Mapping[str, Declared | None]
) -> tuple[dict[str, str], str]:
    """The fields as a written link spells them, and a notice if one was not understood."""
    keys = {key.lower(): key for key in declared} | OTHER_SPELLINGS
    fields, notice = {}, ""
    for typed, value in given.items():
        name = typed.strip().lower()
        if key := keys.get(name):
            fields[key] = _value(key, declared[key], value.strip())
        elif not BYSTANDER.fullmatch(name):
            notice = f"This link names {typed[:40]!r}, which is not a setting, so it was left out."
            notice += "".join(
                f" Did you mean {keys[it]}?" for it in get_close_matches(name, keys, 1)
            )
    return fields, notice


def _value(key: str, setting: Declared | None, text: str) -> str:
    word = text.lower()
    if isinstance(setting, Switch):
        return SWITCH_WORDS.get(word, word)
    if key == "view" and word == "none":  # no view but the curve
        return "curve"
    if key == "vary" and word == "c":
        return "C"
    if key == "C" and word in ("inf", "infinity", "∞"):
        return "hard"
    return text if key == "ghost" else word  # a ghost is a query, with a capital C
