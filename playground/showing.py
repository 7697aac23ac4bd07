"""All that the stage shows of a visit and that holds for the whole run."""

import core

from .controls import controls
from .curve import curve
from .exports import EXPORTS
from .lessons import LESSONS
from .look import Look
from .plane import Layer, backdrop, legend, switched_on
from .points import Json
from .readouts import ESSENTIAL
from .reel import reel
from .scene import Scene
from .scene_files import LARGEST_FILE
from .sources import credit
from .timeline import END
from .training import Trained
from .typeset import prose
from .views import VIEWS
from .visit import Visit


def showing(visit: Visit, trained: Trained, every: list[Layer], look: Look) -> Json:
    scene, beat = visit.scene, visit.current_beat
    drawn, entries = switched_on(trained, every), legend(trained, every, look)
    return {
        "fit": " ".join(track.key for track in trained.tracks),
        "run": None if trained.solver_only else _run(visit, trained, look),
        "window": trained.window,
        "backdrop": backdrop(trained, look),
        "layers": [{"style": it.style | {"name": it.name}, "wash": it.wash} for it in drawn],
        "legend": [entry for entry in entries if entry.get("on", True) or not beat],
        "readouts": _readout_keys(visit, trained),
        "controls": controls(visit, trained),
        "grips": scene["hand"] or None,
        "lesson": _lesson_card(visit),
        "credit": credit(scene.points),
        "limit": core.MAX_POINTS,
        "largestFile": LARGEST_FILE,
        "viewing": scene["view"] in VIEWS,
        "blank": _blank(scene),
        "exports": [[key, export.label] for key, export in EXPORTS.items()],
    }


def _run(visit: Visit, trained: Trained, look: Look) -> Json:
    """The part that has to wait for the optimiser."""
    wants_curve = beat.curve if (beat := visit.current_beat) else not visit.scene["hand"]
    return {
        "reel": reel(trained),
        "steps": trained.last,
        "end": trained.index(END),
        "curve": curve(trained, look) if wants_curve else None,
    }


def _readout_keys(visit: Visit, trained: Trained) -> tuple[str, ...] | None:
    """Those that show; None for all of them."""
    if beat := visit.current_beat:
        return beat.readouts
    return ESSENTIAL if len(trained.tracks) > 1 and visit.scene["view"] in VIEWS else None


def _blank(scene: Scene) -> Json:
    """What Clear leaves. The stage holds it ready, so that clearing never waits."""
    cleared = scene.changed(data="plane" if scene.points.dimensions == 2 else "line")
    moved = {key: value for key, value in cleared.settings.items() if value != scene[key]}
    return {"points": cleared.points.to_json(), "settings": moved}


def _lesson_card(visit: Visit) -> Json | None:
    if not (beat := visit.current_beat):
        return None
    lesson = LESSONS[visit.lesson]
    return {
        "name": visit.lesson,
        "title": lesson.title,
        "words": {part: prose(getattr(beat, part)) for part in ("title", "text", "task", "answer")},
        "beat": visit.beat,
        "beats": len(lesson.beats),
        "course": [[name, len(each.beats)] for name, each in LESSONS.items()],
        "tools": {"tool": beat.tool, "label": beat.label},
        "edited": visit.scene != beat.scene,
    }
