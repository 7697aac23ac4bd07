"""Loss against margin: the three curves, with the points on their model's."""

import numpy as np

import core

from ...aliases import Json
from ...contours import marks_at
from ...fitting.snapshot import Snapshot
from ...messages import View
from ..theme import Theme
from .turns import in_turns

LOW, HIGH = -3.0, 5.0
MOST_POINTS = 150  # of each class


def loss(now: list[Snapshot], theme: Theme) -> View:
    by_model = {snapshot.track.model.key: snapshot for snapshot in now if not snapshot.track.ghost}
    margins = np.linspace(LOW, HIGH, 81)
    zero_one = np.array([[LOW, 1], [0, 1], [0, 0], [HIGH, 0]])
    data = [theme.line("muted", 1.3, "dot") | marks_at(zero_one) | {"name": "0-1 loss"}]
    labels = [_label(theme, "0-1", -2.6, 1, "muted")]
    for key, name, colour, at in (("logistic", "log", "ink", -2.6), ("svm", "hinge", "second", -2)):
        curve = core.MODELS[key].loss.value
        style = theme.line(
            colour, 2 if key in by_model else 1.2, opacity=1 if key in by_model else 0.5
        )
        heights = np.column_stack([margins, curve(margins)]).round(4)
        data.append(style | marks_at(heights) | {"name": f"{name} loss"})
        side = "top" if key == "logistic" else "bottom"
        labels.append(_label(theme, name, at, curve(np.array([at]))[0], colour, side))
    for snapshot in by_model.values():
        trained, drawn = snapshot.trained, {}
        for label in np.unique(trained.scene.points.y[trained.training]).tolist():
            own = snapshot.margins[trained.training & (trained.scene.points.y == label)]
            shown = own[:: -(-len(own) // MOST_POINTS)].clip(LOW, HIGH)
            losses = snapshot.track.model.loss.value(shown)
            drawn[label] = np.column_stack([shown, losses]).round(4)
        data += [style | marks_at(rows) for style, rows in in_turns(drawn, 9, theme, crowd=25)]
    layout = theme.layout(
        xaxis=theme.axis("functional margin", range=[LOW - 0.15, HIGH + 0.15]),
        yaxis=theme.axis("loss", range=[-0.2, 4.2]),
        annotations=labels,
    )
    many = np.bincount(now[0].trained.scene.points.y[now[0].trained.training]).max() > MOST_POINTS
    loss_paid = "the loss it pays" + " for each unit of weight" * now[0].track.problem.weighted
    if now[0].trained.whole and now[0].track.model.multiclass == "softmax":
        loss_paid = "the loss that it would pay if there were no other class"
    caption = f"{'A sample of the' if many else 'The'} training points, each at {loss_paid}."
    return {
        "caption": caption + " Those off the scale wait at its ends.",
        "figure": {"data": data, "layout": layout},
    }


def _label(theme: Theme, text: str, x: float, y: float, colour: str, side: str = "bottom") -> Json:
    return {
        "text": text,
        "x": x,
        "y": float(y),
        "showarrow": False,
        "yanchor": side,
        "xanchor": "left" if side == "bottom" else "center",
        "yshift": 0 if side == "bottom" else -8,
        "font": {"color": theme.colour(colour), "size": theme.size(14)},
    }
