"""Whether the probabilities are honest: of the points given 70%, about 70% should be class 1."""

import numpy as np

from ...aliases import Floats, Json, Mask
from ...commentary.counts import noun
from ...contours import marks_at
from ...fitting.snapshot import Snapshot
from ...messages import View
from ...text.names import brief
from ..plane import track_colour, track_line, with_legend
from ..theme import Theme
from .roc import judged_weights

MOST_GROUPS, CASES_A_GROUP = 10, 12
Z = 1.96


def calibration(now: list[Snapshot], theme: Theme) -> View:
    trained, points = now[0].trained, now[0].trained.scene.points
    logistic = [it for it in now if it.track.model.has_probability]
    if not logistic:
        return {"caption": "An SVM gives scores, not probabilities. Choose the Logistic model."}
    weights, whose = judged_weights(trained)
    judged = (weights > 0) & np.isin(points.y, trained.fitted)
    data = [theme.line("muted", 1, "dot") | {"x": [0, 1], "y": [0, 1]}]

    def groups(snapshot: Snapshot, place: int) -> Floats:
        h = snapshot.track.model.probabilities(snapshot.scores[judged])[:, place]
        return grouped(h, points.y[judged] == trained.fitted[place], weights[judged])

    if trained.multiclass:
        subject = "each class"
        for place, label in enumerate(trained.fitted):
            spots = marks_at(groups(logistic[0], place)[:, :2])
            data += [theme.line(f"class {label}", 1.5) | spots, theme.class_marks(label, 9) | spots]
    else:
        subject = f"“{brief(trained.names[1])}”"
        for snapshot in logistic:
            data += _with_intervals(snapshot, groups(snapshot, 1), theme)
    layout = theme.layout(
        xaxis=theme.axis("predicted probability", range=[-0.03, 1.03]),
        yaxis=theme.axis("observed share", range=[-0.05, 1.05]),
    )
    bars = " Bars: 95% intervals." * (not trained.multiclass)
    return {
        "caption": f"The {whose} {noun(trained)}s, grouped by the probability of {subject}. Honest "
        f"probabilities follow the dotted line.{bars}",
        "figure": {"data": data, "layout": with_legend(layout, trained, theme)},
    }


def grouped(h: Floats, positive: Mask, weights: Floats) -> Floats:
    """Groups of about equal weight, as rows of (mean h, share of positives, weight)."""
    count = int(np.clip(weights.sum() // CASES_A_GROUP, 3, MOST_GROUPS))
    edges = np.quantile(h, np.arange(1, count) / count, weights=weights, method="inverted_cdf")
    _, group = np.unique(edges.searchsorted(h), return_inverse=True)
    totals = np.bincount(group, weights)
    means = [np.bincount(group, weights * values) / totals for values in (h, positive)]
    return np.column_stack([*means, totals])


def _with_intervals(snapshot: Snapshot, groups: Floats, theme: Theme) -> list[Json]:
    """The bars are Wilson's score intervals."""
    (h, share, n), colour = groups.T, track_colour(snapshot.trained, snapshot.track)
    centre = (n * share + Z**2 / 2) / (n + Z**2)
    reach = Z * np.sqrt(n * share * (1 - share) + Z**2 / 4) / (n + Z**2)
    bars = np.column_stack([h, centre - reach, h, centre + reach, h, h * np.nan]).reshape(-1, 2)
    return [
        theme.line(colour, 1.2, opacity=0.45) | marks_at(bars),
        track_line(snapshot.trained, snapshot.track, theme, 1.8) | marks_at(groups[:, :2]),
        theme.marks(colour, "circle", 9) | marks_at(groups[:, :2]),
    ]
