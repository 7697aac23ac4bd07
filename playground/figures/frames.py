"""A frame is one position of the playhead as Plotly marks and read-outs, ready to draw."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..commentary.equation import equation
from ..commentary.readouts import readouts
from ..commentary.status import status
from ..contours import no_marks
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


def frames(scene: Scene, steps: Iterable[float], moving: bool = False) -> Iterator[Frame]:
    trained = run(scene)
    drawn = layers(trained, Theme())
    return (frame(trained, drawn, step, moving) for step in steps)


def frame(trained: Trained, drawn: list[Layer], position: float, moving: bool = False) -> Frame:
    """Between two steps the marks glide, while all that is written stays on the earlier one."""
    now, exact = snapshots(trained, position), trained.resolve(position) == EXACT
    part = position % 1 if not exact and position < trained.last else 0
    gliding = [replace(snapshot, part=part) for snapshot in now] if part else now
    step = None if trained.solver_only else trained.index(position)
    crowded = moving and len(trained.scene.points) > SMALL_SCENE
    most = MARKS_IN_MOTION if crowded else MARKS_AT_REST
    hurried = moving or trained.solver_only
    marks, notes, left_out, put_off = [], [], False, False
    for layer in drawn:
        if layer.slow and hurried:
            marks.append(no_marks())
            put_off = True
            continue
        notes.append(layer.note(now[layer.track]) if layer.note else "")
        found = layer.marks(gliding[layer.track])
        if layer.crowd and len(found["x"]) > most * layer.crowd:
            found, left_out = thinned(found, most, layer.crowd), True
        marks.append(found)
    notes.append(f"Only the first {most:,} marks of each kind are drawn." * left_out)
    return {
        "step": step,
        "position": position if part else step,
        "exact": exact,
        "marks": marks,
        "status": status(trained, now),
        "equations": [equation(it) for it in now if not it.track.ghost],
        "readouts": readouts(now),
        "along": 1 if exact else along(trained, trained.resolve(position) + part),
        "rough": put_off or (crowded and left_out),  # worth asking for again at rest
        "footnote": " ".join(filter(None, notes)),
    }
