"""Numbers, vectors and matrices as LaTeX."""

from collections.abc import Iterable

from ..arrays import Array

Lines = list[tuple[str, str]]  # each a caption and a formula
LONGEST_ROW = 4  # entries that fit on a line


def number(value: float) -> str:
    digits, _, exponent = f"{value + 0.0:.5g}".partition("e")
    return rf"{digits}\cdot 10^{{{int(exponent)}}}" if exponent else digits


def row(values: Iterable[float]) -> str:
    entries = list(values)
    shown = [number(value) for value in entries[:LONGEST_ROW]]
    if len(entries) > LONGEST_ROW:
        shown[-1] = r"\dots"
    return "(" + r",\ ".join(shown) + ")"


def matrix(rows: Array) -> str:
    cells = r" \\ ".join(" & ".join(map(number, entries)) for entries in rows)
    return rf"\begin{{pmatrix}}{cells}\end{{pmatrix}}"


def stack(lines: Iterable[str]) -> str:
    return r"\begin{array}{l}" + r" \\ ".join(lines) + r"\end{array}"
