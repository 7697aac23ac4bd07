"""The ROC curve and the confusion matrix, at the threshold that the boundary shows."""

import numpy as np

from ...aliases import Floats, Integers
from ...contours import marks_at
from ...fitting.snapshot import Snapshot
from ...messages import View
from ...text.names import brief
from ...text.numbers import number
from ..plane import track_colour, track_line, with_legend
from ..theme import Theme

MOST_CORNERS = 400


def roc_curve(scores: Floats, y: Integers) -> Floats:
    """Rows of (false positive rate, true positive rate) as the cut falls. Ties move together."""
    order = np.argsort(-scores)
    last_of_its_score = np.r_[np.diff(scores[order]) != 0, True]
    counts = np.cumsum(np.column_stack([1 - y[order], y[order]]), axis=0)[last_of_its_score]
    return np.vstack([[0, 0], counts / counts[-1]])


def roc(now: list[Snapshot], theme: Theme) -> View:
    trained = now[0].trained
    labels = trained.scene.points.y
    on_test = len(np.unique(labels[~trained.training])) == 2
    judged = ~trained.training if on_test else trained.training
    y, classes = labels[judged], [brief(name) for name in trained.scene.points.classes]

    data = [theme.line("muted", 1, "dot") | {"x": [0, 1], "y": [0, 1]}]
    areas, rows = [], []
    for snapshot in now:
        colour, scores = track_colour(trained, snapshot.track), snapshot.scores[judged]
        corners = roc_curve(scores, y)
        kept = np.unique(np.linspace(0, len(corners) - 1, MOST_CORNERS).round().astype(int))
        counts = np.bincount(2 * y + (scores > snapshot.cut), minlength=4).reshape(2, 2)
        rates = counts[:, 1] / counts.sum(axis=1)
        data.append(
            track_line(trained, snapshot.track, theme, 2) | marks_at(corners[kept].round(4))
        )
        data.append(theme.marks(colour, "circle", 12) | marks_at(rates[None]))
        name = f"{snapshot.track.label}: " if len(now) > 1 else ""
        areas.append(name + number(float(np.trapezoid(corners[:, 1], corners[:, 0])), 3))
        if not snapshot.track.ghost:
            rows += [[f"{name}{classes[k]}", *map(str, counts[k])] for k in (0, 1)]
    layout = theme.layout(
        xaxis=theme.axis("false positive rate", range=[-0.03, 1.03]),
        yaxis=theme.axis("true positive rate", range=[-0.05, 1.05]),
    )
    which = "test" if on_test else "training"
    return {
        "caption": f"On the {which} points. Area under the curve: {', '.join(areas)}.",
        "figure": {"data": data, "layout": with_legend(layout, trained, theme)},
        "table": {"head": ["truth", *(f"called {name}" for name in classes)], "rows": rows},
    }
