"""Loss against margin: the three curves, with the points riding on their model's."""

import numpy as np

import core

from ..contours import marks_at
from ..look import Look
from ..moment import Moment
from ..points import Json

LOW, HIGH = -3.0, 5.0
MOST_RIDERS = 150  # of each class


def loss(now: list[Moment], look: Look) -> Json:
    riding = {moment.track.model.key: moment for moment in now if not moment.track.ghost}
    margins = np.linspace(LOW, HIGH, 81)
    zero_one = np.array([[LOW, 1], [0, 1], [0, 0], [HIGH, 0]])
    data = [look.line("muted", 1.3, "dot") | marks_at(zero_one) | {"name": "0-1 loss"}]
    labels = [_label(look, "0-1", -2.6, 1, "muted")]
    for key, name, colour, at in (("logistic", "log", "ink", -2.6), ("svm", "hinge", "second", -2)):
        curve = core.MODELS[key].loss.value
        style = look.line(colour, 2 if key in riding else 1.2, opacity=1 if key in riding else 0.5)
        heights = np.column_stack([margins, curve(margins)]).round(4)
        data.append(style | marks_at(heights) | {"name": f"{name} loss"})
        side = "top" if key == "logistic" else "bottom"
        labels.append(_label(look, name, at, curve(np.array([at]))[0], colour, side))
    for moment in riding.values():
        trained = moment.trained
        for label in (0, 1):
            own = moment.margins[trained.training & (trained.scene.points.y == label)]
            shown = own[:: -(-len(own) // MOST_RIDERS)].clip(LOW, HIGH)
            riders = np.column_stack([shown, moment.track.model.loss.value(shown)]).round(4)
            data.append(look.class_marks(label, 9) | marks_at(riders))
    layout = look.layout(
        xaxis=look.axis("functional margin", range=[LOW - 0.15, HIGH + 0.15]),
        yaxis=look.axis("loss", range=[-0.2, 4.2]),
        annotations=labels,
    )
    many = np.bincount(now[0].trained.scene.points.y[now[0].trained.training]).max() > MOST_RIDERS
    caption = f"{'A sample of the' if many else 'The'} training points, each at the loss it pays."
    return {
        "caption": caption + " Those off the scale wait at its ends.",
        "figure": {"data": data, "layout": layout},
    }


def _label(look: Look, text: str, x: float, y: float, colour: str, side: str = "bottom") -> Json:
    return {
        "text": text,
        "x": x,
        "y": float(y),
        "showarrow": False,
        "yanchor": side,
        "xanchor": "left" if side == "bottom" else "center",
        "yshift": 0 if side == "bottom" else -8,
        "font": {"color": look.colour(colour), "size": look.size(14)},
    }
