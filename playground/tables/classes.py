"""The classes in a label column, and which of two is class 1."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ..text.numerals import is_missing, read_numeral
from ..text.wording import fold, tidy

ClassKey = float | str

_YES = re.compile(
    r"y|yes|t|true|\+|pos|positive|pass|passed|present|success|accepted|admitted|approved|win|won"
    r"|high|on|ja|wahr|oui|vrai|s[iíì]|sim|verdadero|vero|tak|да|是|はい"
)
_NO = re.compile(
    r"n|no|false|-|neg|negative|none|absent|fail|failed|normal|healthy|control"
    r"|nein|falsch|non|faux|não|nee|nej|нет|否|(no|non|(.+ )?not)[ _-].+"
)


@dataclass(frozen=True)
class Class:
    name: str
    spellings: frozenset[str]
    size: int


def class_key(cell: str) -> ClassKey:
    """Equal for “Yes” and “YES.”, and for “1”, “+1” and “1.0”."""
    numeral = read_numeral(cell)
    if numeral is not None and not numeral.unit:
        return min(numeral.values.values(), key=abs)
    return fold(cell).replace("−", "-").removesuffix(".")


def find_classes(counts: Mapping[str, int]) -> dict[ClassKey, Class]:
    """The classes among a column's cells, in an order that owes nothing to the order of rows."""
    words = {fold(cell) for cell in counts}
    # “None” names a class (no damage) more often than a gap, and so does “-” beside “+”.
    meant = {"none", "-"} if "+" in words else {"none"}
    spellings: defaultdict[ClassKey, dict[str, int]] = defaultdict(dict)
    for cell, count in counts.items():
        if not is_missing(cell) or fold(cell) in meant:
            spellings[class_key(cell)][cell] = count
    classes = {
        key: Class(_name(key, cells), frozenset(cells), sum(cells.values()))
        for key, cells in spellings.items()
    }
    return {key: classes[key] for key in _in_order(classes.keys() - _remarks(classes))}


def answers_yes_or_no(keys: Iterable[ClassKey]) -> bool:
    """Whether these classes are 0 and 1, -1 and 1, or words such as no and yes."""
    return all(key in (-1, 0, 1) or means_yes(str(key)) or means_no(str(key)) for key in keys)


def means_yes(word: str) -> bool:
    return bool(_YES.fullmatch(word))


def means_no(word: str) -> bool:
    return bool(_NO.fullmatch(word))


def _name(key: ClassKey, spellings: Mapping[str, int]) -> str:
    if isinstance(key, float) and key.is_integer():
        return str(int(key))
    tally: Counter[str] = Counter()
    for cell, count in spellings.items():
        tally[tidy(cell)] += count
    return max(tally, key=lambda name: (tally[name], name))


def _remarks(classes: Mapping[ClassKey, Class]) -> set[ClassKey]:
    """The odd line of text in a column of numbered classes, which is a remark and not a class."""
    texts = {key for key in classes if isinstance(key, str)}
    rows = sum(each.size for each in classes.values())
    are_rare = all(classes[key].size == 1 for key in texts) and len(texts) <= max(1, rows // 20)
    return set(texts) if are_rare and len(classes) - len(texts) >= 2 else set()


def _in_order(keys: Iterable[ClassKey]) -> list[ClassKey]:
    """No before yes, “unpaid” before “paid”, numbers by size, and other words by the alphabet."""
    present = set(keys)

    def rank(key: ClassKey) -> tuple[int, float, str]:
        if not isinstance(key, str):
            return 0, key, ""
        negates_another = re.sub(r"^(un|in|non|dis)", "", key) in present - {key}
        if negates_another or _NO.fullmatch(key):
            return -1, 0, key
        return (2 if _YES.fullmatch(key) else 1), 0, key

    return sorted(present, key=rank)
