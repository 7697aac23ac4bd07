"""A layer is one Plotly trace: a style that holds for the run, and marks that follow the step."""

from collections.abc import Callable
from dataclasses import dataclass

from ...aliases import Json
from ...fitting.snapshot import Snapshot
from ...fitting.track import Track
from ...fitting.trained import Trained
from ...messages import Marks


@dataclass(frozen=True)
class Layer:
    name: str
    style: Json
    marks: Callable[[Snapshot], Marks]
    legend: str = ""  # empty keeps it out of the legend
    switch: str = ""  # the setting that hides it
    crowd: bool = False  # it has marks for each point, so it may need thinning
    plain: bool = False  # plain fills and strokes, which the stage may draw as one SVG path
    track: int = 0


def track_colour(trained: Trained, track: Track) -> str:
    return "muted" if track.ghost else "ink" if track is trained.tracks[0] else "second"
