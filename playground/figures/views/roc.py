"""The ROC curve and the confusion matrix, at the threshold that the boundary shows."""

import numpy as np

from ...aliases import Floats, Integers
from ...commentary.counts import noun
from ...contours import marks_at
from ...fitting.evaluation import balanced_accuracy, confusion, precisions, recalls
from ...fitting.focus import part_name
from ...fitting.snapshot import Snapshot, focused_snapshots
from ...fitting.trained import Trained
from ...messages import Marks, Table, View
from ...text.names import brief
from ...text.numbers import amount, number, percent
from ..plane import track_colour, track_line, with_legend
from ..theme import Theme

MOST_CORNERS = 400


def roc_curve(scores: Floats, y: Integers, weights: Floats | None = None) -> Floats:
    """Rows of (false positive rate, true positive rate) as the cut falls. Ties move together."""
    order = np.argsort(-scores)
    last_of_its_score = np.r_[np.diff(scores[order]) != 0, True]
    cases = np.column_stack([1 - y, y]) * (1 if weights is None else weights[:, None])
    counts = np.cumsum(cases[order], axis=0)[last_of_its_score]
    return np.vstack([[0, 0], counts / counts[-1]])


def roc_marks(corners: Floats) -> Marks:
    kept = np.unique(np.linspace(0, len(corners) - 1, MOST_CORNERS).round().astype(int))
    return marks_at(corners[kept].round(4))


def area_under(corners: Floats) -> float:
    return float(np.trapezoid(corners[:, 1], corners[:, 0]))


def judged_weights(trained: Trained) -> tuple[Floats, str]:
    """The test cases if they include every class, or else the training cases; and which."""
    whole = trained.whole or trained
    if np.bincount(whole.scene.points.y, whole.cases.tested)[list(whole.fitted)].all():
        return trained.cases.tested, "test"
    return trained.cases.trained, "training"


def roc(now: list[Snapshot], theme: Theme) -> View:
    """The matrix has every class. The curve needs two, so it takes those that are singled out."""
    whole, parts = now[0].trained, focused_snapshots(now)
    trained = parts[0].trained
    weights, kind = judged_weights(trained)
    judged = (weights > 0) & trained.sided
    y, weights = trained.y[judged], weights[judged]

    data = [theme.line("muted", 1, "dot") | {"x": [0, 1], "y": [0, 1]}]
    areas = []
    for snapshot in parts:
        colour, scores = track_colour(trained, snapshot.track), snapshot.scores[judged]
        corners = roc_curve(scores, y, weights)
        rates = np.bincount(y, weights * (scores > snapshot.cut)) / np.bincount(y, weights)
        data.append(track_line(trained, snapshot.track, theme, 2) | roc_marks(corners))
        data.append(theme.marks(colour, "circle", 12) | marks_at(rates[None]))
        areas.append(_prefix(snapshot, now) + number(area_under(corners), 3))
    layout = theme.layout(
        xaxis=theme.axis("false positive rate", range=[-0.03, 1.03]),
        yaxis=theme.axis("true positive rate", range=[-0.05, 1.05]),
    )
    table, balanced = _matrices(now, judged_weights(whole)[0])
    whose = f" for {part_name(whole, trained.fitted)}" if whole.multiclass else ""
    return {
        "caption": f"On the {kind} {noun(whole)}s. "
        f"Area under the curve{whose}: {', '.join(areas)}. Balanced accuracy: {balanced}.",
        "figure": {"data": data, "layout": with_legend(layout, trained, theme)},
        "table": table,
    }


def _matrices(now: list[Snapshot], weights: Floats) -> tuple[Table, str]:
    """Each model's confusion matrix with its recalls and precisions, and its balanced accuracy."""
    trained = now[0].trained
    names, called = [brief(name) for name in trained.scene.points.classes], list(trained.fitted)
    rows, balanced = [], []
    for snapshot in (it for it in now if not it.track.ghost):
        counts, prefix = confusion(snapshot, weights), _prefix(snapshot, now)
        rows += [
            [prefix + names[k], *map(amount, counts[k, called]), percent(recall)]
            for k, recall in enumerate(recalls(counts).tolist())
            if counts[k].any()
        ]
        rows.append([f"{prefix}precision", *map(percent, precisions(counts)[called]), ""])
        balanced.append(prefix + percent(balanced_accuracy(counts)))
    head = ["truth", *(f"called {names[k]}" for k in called), "recall"]
    if len(called) > 3:  # too many columns to say "called" in each
        head = ["truth↓ called→", *(names[k] for k in called), "recall"]
    return {"head": head, "rows": rows}, ", ".join(balanced)


def _prefix(snapshot: Snapshot, now: list[Snapshot]) -> str:
    return f"{snapshot.track.label}: " if len(now) > 1 else ""
