"""The update that really ran: its rule, each point's term, the sum, and the Python behind it."""

import numpy as np

from core.explain import Lines, Terms, gradient_terms, stationarity

from ...aliases import Floats
from ...fitting.snapshot import Snapshot
from ...messages import Line, Table, View
from ...text.numbers import number
from ...text.typeset import mathml
from ..theme import Theme

MOST_ROWS = 60
MOST_ENTRIES = 3  # of the gradient
DIGITS = 4


def arithmetic(now: list[Snapshot], theme: Theme) -> View:
    shown = [snapshot for snapshot in now if not snapshot.track.ghost]
    lines: list[Line] = []
    for snapshot in shown:
        prefix = f"{snapshot.track.label}: " if len(shown) > 1 else ""
        if snapshot.optimum:
            working = stationarity(snapshot.track.problem, snapshot.optimum)
        elif snapshot.by_hand:
            working = []
        else:
            working = snapshot.track.run.working(snapshot.step, snapshot.trained.training_rows + 1)
        lines += typeset(working, prefix)
    units = ", on the standardised points" if now[0].trained.scene.method.standardise else ""
    stepping = [snapshot for snapshot in shown if not (snapshot.optimum or snapshot.by_hand)]
    return {
        "caption": f"{'; '.join(dict.fromkeys(map(step_title, shown)))}{units}.",
        "lines": lines,
        "table": _table(shown[0]),
        "source": "\n".join(snapshot.track.run.source for snapshot in stepping),
    }


def typeset(working: Lines, prefix: str = "") -> list[Line]:
    return [{"caption": prefix + caption, "math": mathml(tex)} for caption, tex in working]


def step_title(snapshot: Snapshot) -> str:
    if snapshot.optimum:
        return "The exact optimum, which takes no step"
    if snapshot.by_hand:
        return "Each point's term in the gradient at your line"
    before = min(snapshot.step, len(snapshot.track.run) - 2)
    return f"{snapshot.track.optimiser.label}, step {max(before, 0):,} to {before + 1:,}"


def _table(snapshot: Snapshot) -> Table | None:
    """Each point's term in the gradient, and their sum."""
    track = snapshot.track
    if not (snapshot.optimum or snapshot.by_hand):
        terms = track.run.terms(snapshot.step)
    elif snapshot.optimum and track.model.has_margin:
        return None
    else:
        terms = gradient_terms(track.problem.objective, snapshot.theta)
    if terms is None:
        return None
    if track.model.has_margin:
        return terms_table(snapshot, terms, track.problem.sign[terms.points] * terms.scores)
    return terms_table(snapshot, terms, track.model.probabilities(terms.scores)[:, 1])


def terms_table(snapshot: Snapshot, terms: Terms, middles: Floats) -> Table:
    """`middles` has the margin or the probability behind each term."""
    track = snapshot.track
    features = ["1", *track.problem.names][:MOST_ENTRIES]
    factor = "−Cs" if track.model.has_margin else "y − h"
    if track.problem.weighted:
        factor = "−Ccs" if track.model.has_margin else "c (y − h)"
    head = ["point", "s f" if track.model.has_margin else "h", factor]
    head += [f"× {name}" for name in features]
    return {"head": head, "rows": _rows(snapshot, terms, middles)}


def _rows(snapshot: Snapshot, terms: Terms, middles: Floats) -> list[list[str]]:
    model, rounding = snapshot.track.model, 1e-10 * np.abs(terms.rows).sum(axis=0)

    def entries(vector: Floats) -> list[str]:
        cleaned = vector * (np.abs(vector) > rounding * bool(snapshot.optimum))
        return [number(value, DIGITS) for value in cleaned[:MOST_ENTRIES].tolist()]

    # An SVM's points beyond the margin add nothing, so they share one row.
    listed = np.flatnonzero(terms.residuals) if model.has_margin else np.arange(len(terms.points))
    listed = listed[:MOST_ROWS]
    points = terms.points[listed]
    rows = [
        [str(name), number(middle, DIGITS), number(residual, DIGITS), *entries(term)]
        for name, middle, residual, term in zip(
            snapshot.trained.training_rows[points] + 1,
            middles[listed].tolist(),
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
