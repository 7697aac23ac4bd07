"""`frames(scene, steps)`: the chosen steps as Plotly marks and read-outs, ready to draw."""

from collections.abc import Iterable, Iterator

from ..commentary.readouts import readouts
from ..commentary.status import status
from ..fitting.snapshot import snapshots
from ..fitting.trained import Trained, run
from ..messages import EXACT, Frame
from ..scene import Scene
from .curve import along
from .plane import Layer, layers
from .plane.marks import thinned
from .theme import Theme

# Plotly draws each mark as an SVG node, and only a few hundred can move at the screen's rate.
MARKS_AT_REST = 2500
MARKS_IN_MOTION = 60
SMALL_SCENE = 250  # no thinning up to this many points


def frames(scene: Scene, steps: Iterable[int], moving: bool = False) -> Iterator[Frame]:
    trained = run(scene)
    drawn = layers(trained, Theme())
    return (frame(trained, drawn, step, moving) for step in steps)


def frame(trained: Trained, drawn: list[Layer], position: int, moving: bool = False) -> Frame:
    now, exact = snapshots(trained, position), trained.resolve(position) == EXACT
    crowded = moving and len(trained.scene.points) > SMALL_SCENE
    most = MARKS_IN_MOTION if crowded else MARKS_AT_REST
    marks, left_out = [], False
    for layer in drawn:
        found = layer.marks(now[layer.track])
        stride = 3 if layer.style["mode"] == "lines" else 1  # two ends and a gap
        if layer.crowd and len(found["x"]) > most * stride:
            found, left_out = thinned(found, most, stride), True
        marks.append(found)
    return {
        "step": None if trained.solver_only else trained.index(position),
        "exact": exact,
        "marks": marks,
        "status": status(trained, now),
        "readouts": readouts(now),
        "along": 1 if exact else along(trained, trained.resolve(position)),
        "rough": crowded and left_out,  # worth asking for again once it stands still
        "footnote": f"Only the first {most:,} marks of each kind are drawn." if left_out else "",
    }
