"""The entries that name and explain the marks. The stage lists those that a frame draws."""

from ...fitting.focus import focus_key, part_name, sides_of
from ...fitting.trained import REST, Trained
from ...messages import ClassPair, LegendEntry
from ...scene.settings import LAYERS
from ...text.names import brief
from ..theme import Theme
from .layer import Layer
from .layers import PROBABILITY_LEVELS, PROBABILITY_SHADE, switched_on

HELP = {switch.key: switch.help for switch in LAYERS}


def legend(trained: Trained, every: list[Layer], theme: Theme) -> list[LegendEntry]:
    """The classes, then the layers."""
    points = trained.scene.points
    area = " Its area shows its weight." * (points.weights is not None)
    entries: list[LegendEntry] = [
        {
            "label": brief(name),
            "style": theme.class_marks(y, 11),
            "help": f"A point with y = {y}.{area}",
        }
        for y, name in enumerate(points.classes)
    ]
    for y in trained.fitted if trained.multiclass else ():
        entries[y]["focus"] = str(y)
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
        if (
            layer.name == "shading"
            and trained.tracks[0].model.has_probability
            and not trained.multiclass
        ):
            entries[-1]["scale"] = probability_scale(theme, trained.fitted)
    return entries


def class_pairs(trained: Trained) -> list[ClassPair]:
    """The pairs that have a line of their own in some track."""
    tracks = trained.tracks if trained.multiclass else ()
    every = dict.fromkeys(sides for track in tracks for sides in sides_of(trained, track))
    return [
        {"focus": focus_key(sides), "label": part_name(trained, sides), "classes": list(sides)}
        for sides in every
        if REST not in sides
    ]


def probability_scale(theme: Theme, classes: tuple[int, ...] = (0, 1)) -> list[str]:
    """The colour of each tenth, from 0 to 1, as the shades add up on the plane."""
    depths = [
        round(1 - (1 - PROBABILITY_SHADE) ** (k + 1), 3) for k in range(len(PROBABILITY_LEVELS))
    ]
    towards_0 = [theme.colour(f"class {classes[0]}", depth) for depth in reversed(depths)]
    return towards_0 + [theme.colour(f"class {classes[1]}", depth) for depth in depths]
