"""The fitted equation in the data's own names and units, with its table of standard errors."""

import re
from collections.abc import Iterable
from dataclasses import replace

import core

from ...commentary.odds import ratio, ratios, reading, term_names
from ...commentary.readouts import rounded_weights
from ...fitting.snapshot import Snapshot
from ...fitting.uncertainty import coefficient_table
from ...messages import EXACT, Line, Table, View
from ...text.names import brief
from ...text.numbers import number
from ...text.typeset import mathml, name_in_maths, unbroken
from ..theme import Theme

MOST_TERMS = 5  # in an equation; the table has them all
NAME_COLUMNS = 30
SMALLEST_P = 1e-4


def coefficients(now: list[Snapshot], theme: Theme) -> View:
    """Of the exact optimum, where alone the table holds. Without one, of this step."""
    shown = [
        replace(it, position=EXACT) if it.track.best and not it.by_hand else it
        for it in now
        if not it.track.ghost
    ]
    first = shown[0]
    found = coefficient_table(first.trained, first.track)
    if first.by_hand:
        found = "This is your own line, and only the best fit has standard errors."
    table, reason = (None, found) if isinstance(found, str) else (found, "")
    lines = [line for snapshot in shown for line in _equations(snapshot)]
    lines += _key(first) + ([_deviance(table)] if table else [])
    ahead = "At the exact optimum:" * bool(first.optimum and not now[0].optimum)
    return {
        "caption": " ".join(filter(None, [ahead, reading(first, table), reason])),
        "lines": lines,
        "table": _table(first, table),
    }


def _names(snapshot: Snapshot) -> list[str]:
    """Products of long names would fill the column, so powers are of x₁ and x₂."""
    axes = snapshot.trained.scene.points.axes if snapshot.track.is_linear else ()
    return term_names(snapshot.track.problem, [brief(name, NAME_COLUMNS) for name in axes])


def _key(snapshot: Snapshot) -> list[Line]:
    axes = snapshot.trained.scene.points.axes
    if not axes or snapshot.track.is_linear or snapshot.track.model.features.kernel:
        return []
    letters = ["x"] if len(axes) == 1 else ["x₁", "x₂"]
    meanings = (
        f"{x} is {brief(name, NAME_COLUMNS)}" for x, name in zip(letters, axes, strict=True)
    )
    return [{"caption": f"{', and '.join(meanings)}.", "math": ""}]


def _equations(snapshot: Snapshot) -> list[Line]:
    score, positive = _score(snapshot), brief(snapshot.trained.names[1], NAME_COLUMNS)
    if not snapshot.track.model.has_probability:
        return [_line(f"The SVM's score, positive for {positive}", [mathml("f ="), *score])]
    opened, closed = mathml("h = 1 / [1 + \\exp(-("), mathml("))]")
    spelled_out = [opened, *score[:-1], unbroken(score[-1], closed)]
    probability = spelled_out if len(score) <= 2 else [mathml(r"h = 1 / [1 + \exp(-f)]")]
    is_pair = snapshot.trained.whole and snapshot.track.model.multiclass == "softmax"
    return [
        _line(f"Log-odds of {positive}", [mathml("f ="), *score]),
        _line(
            f"Probability of {positive}" + ", if it is one of the two" * bool(is_pair), probability
        ),
    ]


def _line(caption: str, pieces: list[str]) -> Line:
    """MathML never wraps, but the line can break between its pieces."""
    return {"caption": caption, "math": " ".join(pieces)}


def _score(snapshot: Snapshot) -> list[str]:
    b, w = rounded_weights(snapshot)
    if w is None:
        by_alpha = snapshot.track.model.has_margin and snapshot.alpha is not None
        rest = r"\sum_i \alpha_i s_i k(x_i, x)" if by_alpha else r"w \cdot \phi(x)"
        return [mathml(f"{_latex(b)} + {rest}")]
    names = (f"({name})" if " + " in name else name for name in _names(snapshot))
    terms = [(weight, name) for weight, name in zip(w.tolist(), names, strict=True) if weight]
    pieces = [mathml(_latex(b))]
    for weight, name in terms[:MOST_TERMS]:
        factor = mathml(rf"{'-' if weight < 0 else '+'}\: {_latex(abs(weight))} \,\times\,")
        pieces.append(unbroken(factor, name_in_maths(name)))
    return pieces + [mathml(r"+\: \dots")] * (len(terms) > MOST_TERMS)


def _latex(value: float) -> str:
    return re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", f"{value + 0.0:.5g}")


def _deviance(table: core.Coefficients) -> Line:
    deviance, null, aic = (number(it, 5) for it in (table.deviance, table.null_deviance, table.aic))
    return {"caption": f"Deviance {deviance} ({null} with b alone). AIC {aic}.", "math": ""}


def _table(snapshot: Snapshot, table: core.Coefficients | None) -> Table | None:
    b, w = rounded_weights(snapshot)
    if w is None:
        return None
    estimates, digits = [b, *w.tolist()], 4 if snapshot.track.is_linear else 3
    columns = {
        "term": ["b", *_names(snapshot)],
        "estimate": [number(it, digits) for it in estimates],
    }
    if table:
        columns["std. error"] = [number(it, 3) for it in table.se]
        columns["z"] = [number(round(it, 2)) for it in table.z]
        columns["p"] = [number(it, 2) if it >= SMALLEST_P else f"<{SMALLEST_P}" for it in table.p]
    if snapshot.track.model.has_probability:
        columns["odds ratio"] = _beside_w(ratio(it, 3) for it in estimates[1:])
    if table:
        columns["its 95% interval"] = _beside_w(ratios(ends, 3) for ends in table.interval[1:])
    return {"head": list(columns), "rows": list(map(list, zip(*columns.values(), strict=True)))}


def _beside_w(cells: Iterable[str]) -> list[str]:
    """exp(b) is the odds where every column is 0, and no ratio."""
    return ["", *cells]
