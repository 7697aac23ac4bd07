"""The entries that name and explain the marks. The stage lists those that a frame draws."""

from ...fitting.trained import Trained
from ...messages import LegendEntry
from ...scene.settings import LAYERS
from ...text.names import brief
from ..theme import Theme
from .layer import Layer
from .layers import PROBABILITY_LEVELS, PROBABILITY_SHADE, switched_on

HELP = {switch.key: switch.help for switch in LAYERS}


def legend(trained: Trained, every: list[Layer], theme: Theme) -> list[LegendEntry]:
    """The classes, then the layers."""
    points = trained.scene.points
    entries: list[LegendEntry] = [
        {"label": brief(name), "style": theme.class_marks(y, 11), "help": f"A point with y = {y}."}
        for y, name in enumerate(points.classes)
    ]
    if trained.scene.split.share:
        style = theme.marks("muted", "circle-open", 11)
        entries.append({"label": "test point", "style": style, "help": "Held out of training."})
    drawn = switched_on(trained, every)
    for layer in (it for it in every if it.legend):
        parts = [
            k for k, it in enumerate(drawn) if (it.name, it.track) == (layer.name, layer.track)
        ]
        help = layer.help or HELP.get(layer.switch, "")
        entries.append({"label": layer.legend, "style": layer.style, "help": help, "layers": parts})
        if layer.name == "shading" and trained.tracks[0].model.has_probability:
            entries[-1]["scale"] = probability_scale(theme)
    return entries


def probability_scale(theme: Theme) -> list[str]:
    """The colour of each tenth, from 0 to 1, as the shades add up on the plane."""
    depths = [
        round(1 - (1 - PROBABILITY_SHADE) ** (k + 1), 3) for k in range(len(PROBABILITY_LEVELS))
    ]
    towards_0 = [theme.colour("class 0", depth) for depth in reversed(depths)]
    return towards_0 + [theme.colour("class 1", depth) for depth in depths]
