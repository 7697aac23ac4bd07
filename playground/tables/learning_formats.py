"""The text formats of LIBSVM and of Weka (ARFF). Rows are numbered as the file's lines."""

import re
from collections.abc import Iterable, Iterator

from ..text.wording import quote
from .grid import MAX_CELLS, MAX_COLUMNS, Grid, Row, filled_rows, too_many_cells

_LIBSVM_START = re.compile(r"\s*[^\s:,;]+\s+(qid:\d+\s+)?\d+:[-+.\deE]+(\s|$)(?!\s*[^\s:#]+\s)")
_LIBSVM_ENTRY = re.compile(r"([0-9]{1,9}):([^:]+)")
_ARFF_START = re.compile(r"(?:\s*+%.*+)*+\s*+@relation\s", re.IGNORECASE)
_ARFF_WORD = re.compile(r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+"|%.*|[{}]|[^\s,{}%]+""")


def is_libsvm(sample: list[str]) -> bool:
    # A line may be a comment, or a class alone where every feature is 0.
    lines = [line for line in sample if len(line.partition("#")[0].split()) > 1]
    return 2 * sum(bool(_LIBSVM_START.match(line)) for line in lines) > len(lines)


def read_libsvm(lines: Iterable[str]) -> Grid:
    """Each line is a class and then index:value pairs. An absent index is 0."""
    rows = filled_rows(line.partition("#")[0].split() for line in lines)
    values = [_libsvm_values(row) for row in rows]
    indices = sorted(set().union(*values))
    if len(indices) >= MAX_COLUMNS or len(indices) * len(rows) > MAX_CELLS:
        raise too_many_cells()
    dense = [
        Row(row.number, [*(given.get(index, "0") for index in indices), row.cells[0]])
        for row, given in zip(rows, values, strict=True)
    ]
    return Grid(dense, names=[*(f"x{index}" for index in indices), "label"])


def _libsvm_values(row: Row) -> dict[int, str]:
    values = {}
    for word in row.cells[1:]:
        if (entry := _LIBSVM_ENTRY.fullmatch(word)) and int(entry[1]) not in values:
            values[int(entry[1])] = entry[2]
        elif not word.startswith("qid:"):
            raise ValueError(
                f"Row {row.number:,} has {quote(word)}, but a LIBSVM file needs pairs such as "
                "2:0.5, with each index once."
            )
    return values


def is_arff(text: str) -> bool:
    return bool(_ARFF_START.match(text))


def read_arff(lines: Iterable[str]) -> Grid:
    names: list[str] = []
    rows = filled_rows(_arff_records(lines, names))
    return Grid(rows, names=names)


def _arff_records(lines: Iterable[str], names: list[str]) -> Iterator[list[str]]:
    """One record for each line, empty above @data. The attributes are added to `names`."""
    defaults: list[str] = []  # what a sparse row leaves out: 0, or the first nominal value
    in_data = False
    for number, line in enumerate(lines, start=1):
        words = [word for word in _ARFF_WORD.findall(line) if not word.startswith("%")]
        if in_data and words:
            yield _arff_cells(words, defaults, number)
            continue
        match words:
            case [keyword, name, kind, *values] if keyword.lower() == "@attribute":
                names.append(_unquoted(name))
                defaults.append(_unquoted(values[0]) if kind == "{" and values else "0")
            case [keyword] if keyword.lower() == "@data":
                in_data = True
        yield []


def _arff_cells(words: list[str], defaults: list[str], number: int) -> list[str]:
    cells = list(map(_unquoted, words))
    if words[0] == "{" and words[-1] == "}" and len(words) % 2 == 0:
        given = dict(zip(cells[1:-1:2], cells[2:-1:2], strict=True))
        cells = [given.pop(str(index), default) for index, default in enumerate(defaults)]
        cells += given.values()  # any that are left belong to no attribute
    if len(cells) != len(defaults):
        raise ValueError(
            f"Row {number:,} has {len(cells):,} values, but this ARFF file declares "
            f"{len(defaults):,} attributes. Give one value for each, with ? for a gap."
        )
    return cells


def _unquoted(word: str) -> str:
    is_quoted = len(word) > 1 and word[0] == word[-1] and word[0] in "'\""
    return re.sub(r"\\(.)", r"\1", word[1:-1]) if is_quoted else word
