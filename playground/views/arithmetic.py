"""The update that really ran: its rule, each point's term, the sum, and the Python behind it."""

import numpy as np

from core.explain import Terms, gradient_terms, stationarity

from ..look import Look
from ..moment import Moment
from ..numbers import number
from ..points import Floats, Json
from ..typeset import mathml

MOST_ROWS = 60
MOST_ENTRIES = 3  # of the gradient
DIGITS = 4


def arithmetic(now: list[Moment], look: Look) -> Json:
    shown = [moment for moment in now if not moment.track.ghost]
    lines = []
    for moment in shown:
        prefix = f"{moment.track.label}: " if len(shown) > 1 else ""
        if moment.optimum:
            working = stationarity(moment.track.problem, moment.optimum)
        else:
            working = moment.track.run.working(moment.step, moment.trained.training_rows + 1)
        lines += [{"caption": prefix + caption, "math": mathml(tex)} for caption, tex in working]
    units = ", on the standardised points" if now[0].trained.scene["standardise"] else ""
    stepping = [moment for moment in shown if not moment.optimum]
    return {
        "caption": f"{'; '.join(dict.fromkeys(map(_title, shown)))}{units}.",
        "lines": lines,
        "table": _table(shown[0]),
        "source": "\n".join(moment.track.run.source for moment in stepping),
    }


def _title(moment: Moment) -> str:
    if moment.optimum:
        return "The exact optimum, which takes no step"
    before = min(moment.step, len(moment.track.run) - 2)
    return f"{moment.track.optimiser.label}, step {max(before, 0):,} to {before + 1:,}"


def _table(moment: Moment) -> Json | None:
    """Each point's term in the gradient, and their sum."""
    track = moment.track
    if not moment.optimum:
        terms = track.run.terms(moment.step)
    elif track.model.has_margin:
        return None
    else:
        terms = gradient_terms(track.problem.objective, moment.theta)
    if terms is None:
        return None
    features = ["1", *track.problem.names][:MOST_ENTRIES]
    factor = "−Cs" if track.model.has_margin else "y − h"
    head = ["point", "s f" if track.model.has_margin else "h", factor]
    head += [f"× {name}" for name in features]
    return {"head": head, "rows": _rows(moment, terms)}


def _rows(moment: Moment, terms: Terms) -> list[list[str]]:
    model, rounding = moment.track.model, 1e-10 * np.abs(terms.rows).sum(axis=0)

    def entries(vector: Floats) -> list[str]:
        cleaned = vector * (np.abs(vector) > rounding * bool(moment.optimum))
        return [number(value, DIGITS) for value in cleaned[:MOST_ENTRIES].tolist()]

    # An SVM's points beyond the margin add nothing, so they share one row.
    listed = np.flatnonzero(terms.residuals) if model.has_margin else np.arange(len(terms.points))
    listed, scores = listed[:MOST_ROWS], terms.scores[listed[:MOST_ROWS]]
    points = terms.points[listed]
    signs = moment.track.problem.sign[points]
    middles = signs * scores if model.has_margin else model.probabilities(scores)[:, 1]
    rows = [
        [str(name), number(middle, DIGITS), number(residual, DIGITS), *entries(term)]
        for name, middle, residual, term in zip(
            moment.trained.training_rows[points] + 1,
            middles.tolist(),
            terms.residuals[listed].tolist(),
            terms.rows[listed],
            strict=True,
        )
    ]
    if others := len(terms.points) - len(listed):
        rest = np.delete(terms.rows, listed, axis=0).sum(axis=0)
        rows.append([f"{others:,} more", "", "", *entries(rest)])
    if model.penalty_weight:
        rows.append(["penalty", "", "", *entries(terms.penalty)])
    return [*rows, ["sum, g", "", "", *entries(terms.gradient)]]
