"""Which controls make sense for a scene, and where each belongs.

Whoever draws them knows four kinds (range, choice, switch, button) and no setting by name.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

import core
from core.settings import Choice, Range, Setting

from . import settings as declared
from .grips import first_grips, flipped, grips_on
from .points import Json
from .scene import Scene
from .sources import DATA, EDITED, OWN, ingredients, is_edited
from .track import parts
from .training import Trained
from .views.table import pages
from .visit import LESSON, Visit

# Set-up is chosen and left alone; the stage's controls are swept while watching.
SETUP, MORE, STAGE, VIEW = "setup", "more", "stage", "view"
RARELY_SWEPT = {"steps", "shuffle", "coef0"}


def controls(visit: Visit, trained: Trained) -> list[Json]:
    """In a lesson, the stage has just the controls that the beat names."""
    every = [*_setup(visit), *_sweeps(visit.scene), *_gestures(trained), *_views(trained)]
    offered = list({control["key"]: control for control in every}.values())
    if not (beat := visit.current_beat):
        return offered
    by_key = {control["key"]: control for control in offered}
    named = [by_key[key] | {"place": STAGE} for key in beat.controls if key in by_key]
    rest = [control for control in offered if control["key"] not in beat.controls]
    return named + [
        control | {"place": MORE} if control["place"] in (STAGE, VIEW) else control
        for control in rest
    ]


def _setup(visit: Visit) -> Iterator[Json]:
    scene = visit.scene
    yield _control(declared.MODEL, scene, SETUP)
    yield _data_box(scene)
    for setting in ingredients(scene["data"]):
        yield _control(setting, scene, MORE if setting.key == "seed" else SETUP)
    dimensions = scene.points.dimensions
    unfit = {key for key, kind in core.FEATURES.items() if dimensions not in kind.dimensions}
    yield _control(_without(declared.FEATURES, unfit), scene, SETUP)
    for model in scene.models:
        yield _control(declared.OPTIMISER[model], scene, SETUP)
    yield _control(declared.STANDARDISE, scene, SETUP)
    yield _described(LESSON, visit.lesson, SETUP)
    yield _control(declared.TEST, scene, MORE)
    if scene["test"]:
        yield _control(declared.SPLIT, scene, MORE)


def _data_box(scene: Scene) -> Json:
    """Edited points get an entry of their own, so that choosing their data set again resets it."""
    data = scene["data"]
    offered = DATA if data == OWN else _without(DATA, {OWN})
    if not is_edited(scene.points):
        return _described(offered, data, SETUP)
    options = {data + EDITED: DATA.options[data] + EDITED, **offered.options}
    return _described(replace(offered, options=options), data + EDITED, SETUP)


def _sweeps(scene: Scene) -> Iterator[Json]:
    for model in scene.models:
        model_kind, features, optimiser = parts(model, scene.settings)
        stepping = () if scene["hand"] else optimiser.settings
        for setting in (*model_kind.settings, *features.settings, *stepping):
            yield _control(setting, scene, MORE if setting.key in RARELY_SWEPT else STAGE)
    if scene["hand"] or scene.points.index_of(scene["chosen"]) is not None:
        yield _control(declared.SCALE, scene, STAGE)


def _gestures(trained: Trained) -> Iterator[Json]:
    scene = trained.scene
    if not trained.tracks:
        return
    one_model = len(scene.models) == 1
    if scene["hand"]:
        start = trained.tracks[0].training.start.theta.tolist()
        yield _button("flip", "Flip sides", hand=flipped(scene["hand"]))
        reveal = "Hide the optimum" if scene["optimum"] else "Reveal the optimum"
        yield _button("reveal", reveal, optimum=not scene["optimum"])
        descent = "hinge" if scene["descent"] == "smo" else scene["descent"]
        yield _button("train", "Train from here", hand=(), start=start, descent=descent)
        yield _button("by-hand", "Put my line away", hand=())
    else:
        if one_model and trained.tracks[0].is_linear:
            grips, scale = _starting_line(trained) or (first_grips(trained.window), 1)
            yield _button("by-hand", "Fit by hand", hand=grips, optimum=False, scale=scale)
        if scene["start"]:
            yield _button("from-zero", "Start from zero", start=())
    if scene["ghost"]:
        yield _button("pin", "Remove the ghost", ghost="")
    elif one_model and not scene["hand"]:
        yield _button("pin", "Pin as a ghost", ghost=declared.GHOST.write(_in_use(scene)))
    if scene.points.index_of(scene["chosen"]) is not None:
        yield _button("unchoose", "Stop measuring", chosen=-1)


def _starting_line(trained: Trained) -> tuple[tuple[float, ...], float] | None:
    """The grips and scale of the line that training starts from, as after Train from here."""
    start, problem = np.array(trained.scene["start"]), trained.tracks[0].problem
    if len(start) != trained.scene.points.dimensions + 1:
        return None
    w = start[1:] / problem.spread  # in the data's units
    grips = grips_on(w, start[0] - w @ problem.centre, trained.window)
    scale = float(f"{np.linalg.norm(start[1:]):.12g}")
    return (grips, min(max(scale, declared.SCALE.low), declared.SCALE.high)) if grips else None


def _views(trained: Trained) -> Iterator[Json]:
    scene = trained.scene
    yield _control(declared.VIEW, scene, VIEW)
    if scene["view"] == "roc":
        yield from (_control(declared.THRESHOLD[model], scene, VIEW) for model in scene.models)
    if scene["view"] == "table" and (last := pages(len(scene.points))) > 1:
        yield _described(replace(declared.PAGE, high=last), min(scene["page"], last), VIEW)


def _in_use(scene: Scene) -> Json:
    """The training settings, with those that this run ignores put back to their defaults."""
    (model,) = scene.models
    used = {setting.key for part in parts(model, scene.settings) for setting in part.settings}
    used |= {"model", "features", "standardise", "start", declared.OPTIMISER[model].key}
    return {key: scene[key] if key in used else it.default for key, it in declared.TRAINING.items()}


def _without(choice: Choice, keys: set[str]) -> Choice:
    return replace(choice, options={k: v for k, v in choice.options.items() if k not in keys})


def _control(setting: Setting, scene: Scene, place: str) -> Json:
    return _described(setting, scene[setting.key], place)


def _described(setting: Setting, value: object, place: str) -> Json:
    control = {**vars(setting), "kind": type(setting).__name__.lower()}
    if isinstance(setting, Range) and setting.special:
        control["special"] = {"word": setting.special.word, "label": setting.special.label}
    if isinstance(setting, Choice):
        control["options"] = list(setting.options.items())
    return control | {"value": value, "place": place}


def _button(key: str, label: str, **change: object) -> Json:
    return {"kind": "button", "key": key, "label": label, "change": change, "place": STAGE}
