"""All that the stage shows of the state and that holds for the whole run."""

import core
from core.limits import MAX_WEIGHT, MIN_WEIGHT

from ..app_state import AppState
from ..commentary.readouts import TRAINING
from ..figures.curve import curve
from ..figures.plane import Layer, backdrop, class_pairs, legend, switched_on
from ..figures.plane.inspecting import has_bumps
from ..figures.theme import Theme
from ..figures.views import VIEWS
from ..fitting.timeline import timeline
from ..fitting.trained import Trained
from ..lessons import LESSONS
from ..messages import END, Blank, LessonCard, Run, Show, Tab
from ..scene import Scene
from ..scene.settings import TABS, VIEW
from ..scene.sources import credit
from ..sharing.exports import EXPORTS
from ..sharing.scene_files import LARGEST_FILE
from ..text.typeset import prose
from .controls import controls


def show(state: AppState, trained: Trained, every: list[Layer], theme: Theme) -> Show:
    scene, beat = state.scene, state.current_beat
    drawn = switched_on(trained, every)
    return {
        "fit": trained.key,
        "run": None if trained.solver_only else _run(state, trained, theme),
        "viewport": trained.home,
        "backdrop": backdrop(trained, theme),
        "layers": [{"style": it.style | {"name": it.name}, "plain": it.plain} for it in drawn],
        "legend": legend(trained, every, theme),
        "pairs": class_pairs(trained),
        "readouts": list(beat.readouts) if beat else None,
        "trainingReadouts": list(TRAINING),
        "tabs": _tabs(state),
        "view": _open_view(state),
        "equation": bool(trained.tracks) and not beat,
        "bumps": has_bumps(trained),
        "controls": controls(state, trained, every),
        "grips": None if trained.multiclass else list(scene.display.hand) or None,
        "lesson": _lesson_card(state),
        "credit": credit(scene.points),
        "limit": core.MAX_POINTS,
        "largestFile": LARGEST_FILE,
        "mostClasses": core.MAX_CLASSES,
        "weightRange": (MIN_WEIGHT, MAX_WEIGHT),
        "viewing": scene.display.view in VIEWS,
        "blank": _blank(scene),
        "exports": [(key, export.label) for key, export in EXPORTS.items()],
    }


def _run(state: AppState, trained: Trained, theme: Theme) -> Run:
    """The part that has to wait for the optimiser."""
    wants_curve = _open_view(state) == VIEW.default and not trained.hand_fit
    return {
        "timeline": timeline(trained),
        "steps": trained.last,
        "end": trained.index(END),
        "curve": curve(trained, theme) if wants_curve else None,
    }


def _open_view(state: AppState) -> str | None:
    view, beat = state.scene.display.view, state.current_beat
    has_no_panel = beat and view == VIEW.default and not (beat.curve or VIEW.key in beat.controls)
    return None if has_no_panel else view


def _tabs(state: AppState) -> list[Tab]:
    if (beat := state.current_beat) and VIEW.key not in beat.controls:
        return []
    return [{"label": label, "views": list(views.items())} for label, views in TABS.items()]


def _blank(scene: Scene) -> Blank:
    """What Clear leaves. The stage holds it ready, so that clearing never waits."""
    cleared = scene.changed(data="plane" if scene.points.dimensions == 2 else "line")
    moved = {key: value for key, value in cleared.settings.items() if value != scene[key]}
    return {"points": cleared.points.to_json(), "settings": moved}


def _lesson_card(state: AppState) -> LessonCard | None:
    if not (beat := state.current_beat):
        return None
    lesson = LESSONS[state.lesson]
    return {
        "name": state.lesson,
        "title": lesson.title,
        "words": {part: prose(getattr(beat, part)) for part in ("title", "text", "task", "answer")},
        "beat": state.beat,
        "beats": len(lesson.beats),
        "course": [(name, len(each.beats)) for name, each in LESSONS.items()],
        "tools": {"tool": beat.tool, "label": beat.label},
        "edited": state.scene != beat.scene,
    }
