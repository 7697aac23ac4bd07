"""A step's arithmetic as (caption, LaTeX) lines."""

from collections.abc import Iterable

import numpy as np

from ..arrays import Array
from ..space import Space
from .base import Lines, Step
from .surface import Surface

ROUNDING = 1e-12
SHOWN = 4  # the longest vector that fits on a line


def number(value: float) -> str:
    digits, _, exponent = f"{value + 0.0:.5g}".partition("e")
    return rf"{digits}\cdot 10^{{{int(exponent)}}}" if exponent else digits


def row(values: Iterable[float]) -> str:
    entries = list(values)
    shown = [number(value) for value in entries[:SHOWN]]
    if len(entries) > SHOWN:
        shown[-1] = r"\dots"
    return "(" + r",\ ".join(shown) + ")"


def is_plain(where: Space) -> bool:
    """Is u just θ? Points that are already standardised need no rescaling."""
    unscaled = where.axes.ndim == 1 and np.abs(where.axes - 1).max(initial=0) < ROUNDING
    return unscaled and not _mean(where).any()


def _mean(where: Space) -> Array:
    largest_step = np.abs(where.axes).max(initial=1)
    return np.where(np.abs(where.mean) * largest_step < ROUNDING, 0, where.mean)


def letter(surface: Surface) -> str:
    return r"\theta" if is_plain(surface.space) else "u"


def gradient_formula(surface: Surface, step: Step, hinge: bool = False) -> str:
    """The (sub)gradient in symbols. Off the plain data, z is a point's rescaled row."""
    plain = is_plain(surface.space)
    point = r"(1, \phi_i)" if plain else "z_i"
    penalty = "(0, w)" if plain else r"\nabla\frac{|w|^2}{2}"
    among = "i"
    if step.batch is not None:
        penalty = rf"\frac{{{len(step.batch)}}}{{{surface.n}}}" + penalty
        among = r"i \in B" if len(step.batch) > 1 else f"i = {step.batch[0] + 1}"
    if hinge:
        return rf"g = {penalty} - C \sum_{{{among}:\ s_i f_i < 1}} s_i {point}"
    penalised = rf" - \lambda {penalty}" if surface.ridge.any() else ""
    return rf"g = \sum_{{{among}}} (y_i - h_i) {point}{penalised}"


def stack(lines: Iterable[str]) -> str:
    return r"\begin{array}{l}" + r" \\ ".join(lines) + r"\end{array}"


def product(name: str, matrix: Array | None, gradient: Array) -> str:
    """The gradient, and the matrix that acts on it if that is small enough to print."""
    lines = [f"g = {row(gradient)}"]
    if matrix is not None:
        rows = r" \\ ".join(" & ".join(map(number, entries)) for entries in matrix)
        lines.append(rf"{name} = \begin{{pmatrix}}{rows}\end{{pmatrix}}")
    return stack(lines)


def update(
    surface: Surface,
    u: Array,
    move: Array,
    step: Step,
    ingredients: Lines,
    sign: str = "+",
    direction: str = "g",
) -> Lines:
    """The lines for  u ← u ± rate * direction + momentum * move."""
    at = letter(surface)
    caption = "The rule; u is θ for rescaled points z" if at == "u" else "The rule"
    rule = rf"{at} \leftarrow {at} {sign} \eta\, {direction}"
    terms = [rf"{at} \leftarrow {row(u)}", rf"{sign} {number(step.rate)}\,{row(step.direction)}"]
    if step.momentum and move.any():
        caption, rule = caption + "; v is the last move", rule + r" + \beta\, v"
        terms.append(rf"+ {number(step.momentum)}\,{row(move)}")
    return [
        (caption, rule),
        *ingredients,
        ("With the numbers", stack([*terms, f"= {row(step.u)}"])),
        *back_to_theta(surface, step.u),
    ]


def back_to_theta(surface: Surface, u: Array) -> Lines:
    where = surface.space
    if is_plain(where):
        return []
    if where.axes.ndim == 1:
        caption = "Undo the rescaling, to get back to θ"
        rule = rf"w_j = u_j / c_j,\ c = {row(1 / where.axes)}"
    else:
        caption = "Undo the rescaling (a matrix T), to get back to θ"
        rule = r"w = T\,(u_1, u_2, \dots)"
    stacked = [
        rule,
        rf"b = u_0 - w \cdot {row(_mean(where))}",
        rf"(b, w) = {row(where.theta(u))}",
    ]
    return [(caption, stack(stacked))]
