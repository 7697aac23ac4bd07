"""Applies what the person did to the state: opened a link, changed a setting, gave new points."""

from dataclasses import replace

from core.models import LOGISTIC_MULTICLASS, SVM_MULTICLASS
from core.settings import Range

from ..aliases import Json
from ..app_state import AppState
from ..figures.views.landscape import slice_of
from ..fitting.positions import read_position
from ..fitting.split import divided
from ..fitting.trained import fitted_classes, run
from ..messages import Reply, Request
from ..scene import Scene
from ..scene.points import Points
from ..scene.settings import FEATURES, MODEL, OPTIMISER, STANDARDISE, START, Numbers
from ..scene.sources import DATA, EDITED, RECIPE
from ..scene.standardising import reason_to_standardise
from ..sharing.links import DECLARED, Opened, read_link, read_step
from ..sharing.scene_files import read_scene_file
from .value_boxes import read_value, read_values, read_weight

REPLAYS = {MODEL.key, FEATURES.key, START.key, *RECIPE, *(it.key for it in OPTIMISER.values())}
REPLAYS |= {LOGISTIC_MULTICLASS.key, SVM_MULTICLASS.key}


def updated(request: Request) -> tuple[AppState, Reply]:
    """The state after what the person did, and what the stage must learn of it."""
    before = AppState.from_json(request.state) if request.state else None
    opened = _opened(request)
    state = opened.state if opened else before or AppState()
    if before and request.link is None:
        state = replace(state, present=before.present)
    if request.points is not None:
        state = replace(state, scene=state.scene.with_points(Points.from_json(request.points)))
    change = _read_change(request.change)
    if request.pick and (trained := run(state.scene)).tracks and not trained.multiclass:
        change[START.key] = slice_of(trained.tracks[0]).theta_at(*request.pick)
    state = state.changed(change)

    changes: Reply = {"settings": dict(state.scene.settings), "navigation": state.navigation}
    if before is None or state.scene.points is not before.scene.points:
        changes |= {"points": state.scene.points.to_json(), "viewport": state.scene.viewport}
    new_beat = state.current_beat if opened or change.keys() & {"lesson", "beat"} else None
    if opened and opened.step is not None:
        changes["playhead"] = {"step": opened.step, "playing": False}
    elif new_beat and new_beat.step is not None:
        changes["playhead"] = {"step": read_position(new_beat.step), "playing": False}
    elif opened or new_beat or "points" in changes or change.keys() & REPLAYS:
        changes["playhead"] = {"step": 0, "playing": True}
    if request.weigh:  # an edit like any other, so the stage keeps its points and its playhead
        point, weight = request.weigh["id"], read_weight(request.weigh["text"])
        points = state.scene.points.with_weight(point, weight)
        state = replace(state, scene=replace(state.scene, points=points))
        changes["weighed"] = {"id": point, "weight": weight}
    stand_in = _stand_in(state.scene) if change or opened else ""
    if stand_in and (opened or not before or stand_in != _stand_in(before.scene)):
        changes["notice"] = stand_in
    if opened and opened.notice:
        changes["notice"] = opened.notice
    if request.points is not None and state.scene.method.standardise:
        changes |= _standardised(state.scene.points)
    return state, changes


def _stand_in(scene: Scene) -> str:
    """Says which optimiser runs in place of the chosen one, if that cannot, and why."""
    method = scene.method
    classes = len(fitted_classes(scene.points.y, divided(scene.points, scene.split).trained))
    for model in method.models:
        if refusal := method.kinds(model)[2].refusal(method.built_model(model), classes):
            return f"{refusal} {method.runnable(classes).kinds(model)[2].label} runs instead."
    return ""


def _standardised(points: Points) -> Reply:
    """Says that new points have switched Standardise on, and offers to switch it off."""
    reason = reason_to_standardise(points)
    because = f" because {reason}" if reason else ""
    return {
        "notice": f"Standardise is on{because}. It can move an SVM's or a penalised boundary.",
        "offer": {"label": "Use the raw numbers", "change": {STANDARDISE.key: False}},
    }


def _read_change(change: Json) -> Json:
    """The controls' values as the settings take them. Text for a range was typed by hand."""
    read: Json = {}
    for key, value in change.items():
        setting = DECLARED.get(key)
        if isinstance(setting, Range) and isinstance(value, str):
            read[key] = read_value(setting, value)
        elif isinstance(setting, Numbers) and isinstance(value, list):
            read[key] = read_values(value)
        elif not (key == DATA.key and str(value).endswith(EDITED)):  # names the present points
            read[key] = value
    return read


def _opened(request: Request) -> Opened | None:
    if request.resume is not None:
        return Opened(AppState.from_json(request.resume), read_step(request.resume))
    try:
        if request.file is not None:
            return read_scene_file(request.file)
        if request.link is None:
            return None
        opened = read_link(request.link)
        return replace(opened, state=public(opened.state))
    except ValueError as error:
        thing = "link" if request.file is None else "file"
        raise ValueError(f"This {thing} could not be opened: {error}") from error


def public(state: AppState) -> AppState:
    """Points that travel in a link have no reason to be kept out of the address bar."""
    points = state.scene.points
    if not points.private:
        return state
    return replace(state, scene=replace(state.scene, points=replace(points, private=False)))
