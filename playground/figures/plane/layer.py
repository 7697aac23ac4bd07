"""A layer is one Plotly trace: a style that holds for the run, and marks that follow the step."""

from collections.abc import Callable
from dataclasses import dataclass

from ...aliases import Json
from ...fitting.snapshot import Snapshot
from ...fitting.track import Track
from ...fitting.trained import Trained
from ...messages import Marks
from ...text.names import as_text
from ..theme import Theme

SEGMENT = 3  # vertices: two ends and a gap
BOUNDARY_HELP = "Where the prediction changes from one class to another."
GHOST_HELP = "The boundary under the settings that you pinned."


@dataclass(frozen=True)
class Layer:
    name: str
    style: Json
    marks: Callable[[Snapshot], Marks]
    legend: str = ""  # empty keeps it out of the legend
    switch: str = ""  # the setting that hides it
    crowd: int = 0  # if it has a mark for each point, and so may need thinning: vertices in a mark
    plain: bool = False  # only fills and strokes, which the stage may draw as one SVG path
    track: int = 0
    help: str = ""  # what it means, if its switch does not say
    slow: bool = False  # it waits until the picture is at rest
    note: Callable[[Snapshot], str] | None = None  # what it could not draw, for the footnote


def track_colour(trained: Trained, track: Track) -> str:
    return "muted" if track.ghost else "ink" if track is trained.tracks[0] else "second"


def track_line(trained: Trained, track: Track, theme: Theme, width: float) -> Json:
    """A track's one style and one name, on the plane and in every view."""
    dash = "dot" if track.ghost else "solid"
    line = theme.line(track_colour(trained, track), width + 0.4 * track.ghost, dash)
    return line | {"name": as_text(track.label), "showlegend": True}


def with_legend(layout: Json, trained: Trained, theme: Theme) -> Json:
    """A view names its tracks above its plot, if there are several."""
    if len(trained.tracks) < 2:
        return layout
    legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "traceorder": "normal"}
    margin = layout["margin"] | {"t": theme.size(22 * (len(trained.tracks) - 1) + 4)}
    return layout | {"showlegend": True, "legend": legend, "margin": margin}
