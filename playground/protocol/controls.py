"""Which controls make sense for a scene, and where each belongs.

Whoever draws them knows four kinds (range, choice, switch, button) and no setting by name.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

import core
from core.models import CLASS_WEIGHT, LOGISTIC_MULTICLASS, SVM_MULTICLASS
from core.settings import Choice, Range, Setting, Switch, Toggle

from ..aliases import Json
from ..app_state import AppState
from ..figures.plane import Layer, class_pairs
from ..figures.views.table import pages
from ..fitting.focus import focused_classes
from ..fitting.trained import Trained
from ..messages import (
    ButtonControl,
    ChoiceControl,
    Control,
    NumbersControl,
    RangeControl,
    SwitchControl,
)
from ..scene import Scene, varying
from ..scene import settings as declared
from ..scene.grips import first_grips, flipped, grips_on
from ..scene.parts import Method
from ..scene.sources import DATA, EDITED, OWN, ingredients, is_edited
from ..text.names import brief
from ..text.numbers import number

# Set-up is chosen and left alone; the stage's controls are swept while watching.
SETUP, MORE, STAGE, LAYERS, PLANE, VIEW = "setup", "more", "stage", "layers", "plane", "view"
ROUND_NUMBERS = (10, 11, 12, 13, 15, 16, 18, 20, 22, 25, 28, 30, 33, 36, 40, 45, 50, 60, 70, 80, 90)
MULTICLASS = {"logistic": LOGISTIC_MULTICLASS, "svm": SVM_MULTICLASS}
RARELY_SWEPT = {"steps", "shuffle", "coef0"}


def controls(state: AppState, trained: Trained, layers: list[Layer]) -> list[Control]:
    """In a lesson, the stage has just the controls that the beat names."""
    every = [*_setup(trained), *_sweeps(trained), *_buttons(trained), *_views(trained)]
    every += [*_layer_switches(trained.scene, layers), *_coordinates(trained)]
    offered = list({control["key"]: control for control in every}.values())
    if not (beat := state.current_beat):
        return offered
    for control in offered:
        if control["key"] in beat.controls:
            control["place"] = STAGE
        elif control["place"] in (STAGE, LAYERS, VIEW):
            control["place"] = MORE
    order = {key: rank for rank, key in enumerate(beat.controls)}
    return sorted(offered, key=lambda control: order.get(control["key"], len(order)))


def _setup(trained: Trained) -> Iterator[Control]:
    scene = trained.scene
    yield _control(declared.MODEL, scene, SETUP)
    yield _data_box(scene)
    for setting in ingredients(scene.data):
        yield _control(setting, scene, MORE if setting.key == "seed" else SETUP)
    dimensions = scene.points.dimensions
    unfit = {key for key, kind in core.FEATURES.items() if dimensions not in kind.dimensions}
    yield _control(_without(declared.FEATURES, unfit), scene, SETUP)
    for model in scene.method.models:
        if trained.multiclass:
            menu = MULTICLASS[model]
            whose = f" ({declared.MODEL.options[model]})" * (len(scene.method.models) > 1)
            yield _control(replace(menu, label=menu.label + whose), scene, SETUP)
        yield _optimiser_menu(trained, model)
    yield _control(CLASS_WEIGHT, scene, SETUP)
    yield _control(declared.STANDARDISE, scene, SETUP)
    yield _control(declared.TEST, scene, MORE)
    if scene.split.share or scene.display.view == "validation":
        yield _control(declared.SPLIT, scene, MORE)


def _optimiser_menu(trained: Trained, model: str) -> Control:
    """Those that can train this model, with the one that runs selected."""
    menu, method = declared.OPTIMISER[model], trained.method
    able = core.optimisers_for(method.built_model(model), len(trained.fitted))
    unable = menu.options.keys() - {optimiser.key for optimiser in able}
    return _described(_without(menu, unable), getattr(method, menu.key), SETUP)


def _data_box(scene: Scene) -> Control:
    """Edited points get an entry of their own, so that choosing their data set again resets it."""
    data = scene.data
    offered = DATA if data == OWN else _without(DATA, {OWN})
    if not is_edited(scene.points):
        return _described(offered, data, SETUP)
    options = {data + EDITED: DATA.options[data] + EDITED, **offered.options}
    return _described(replace(offered, options=options), data + EDITED, SETUP)


def _sweeps(trained: Trained) -> Iterator[Control]:
    scene = trained.scene
    for model in scene.method.models:
        model_kind, features, optimiser = trained.method.kinds(model)
        stepping = () if trained.hand_fit else optimiser.settings
        for setting in (*model_kind.settings, *features.settings, *stepping):
            if isinstance(setting, Range):
                yield _control(setting, scene, _place(setting, scene))
    if trained.hand_fit or scene.measured is not None:
        yield _control(declared.SCALE, scene, STAGE)


def _place(setting: Setting, scene: Scene) -> str:
    """L1 stays off the stage until it is in use, or there are weights worth dropping."""
    if setting.key == "l1":
        is_wanted = scene["l1"] or scene.display.view in ("weights", "landscape")
        return STAGE if is_wanted or scene.method.features == "polynomial" else MORE
    return MORE if setting.key in RARELY_SWEPT else STAGE


def _buttons(trained: Trained) -> Iterator[Control]:
    scene = trained.scene
    if not trained.tracks:
        return
    if trained.hand_fit:
        yield from _beside_a_hand_fit(scene, trained.hand_fit)
    else:
        yield from _beside_a_run(trained)
    if scene.ghost:
        yield _button("pin", "Remove the ghost", ghost="")
    if scene.measured is not None:
        yield _button("unchoose", "Stop measuring", chosen=-1)


def _beside_a_hand_fit(scene: Scene, fit: core.Fit) -> Iterator[Control]:
    revealed = "optimum" in scene.display.layers
    yield _button("flip", "Flip sides", hand=flipped(scene.display.hand))
    yield _button("reveal", f"{'Hide' if revealed else 'Reveal'} the optimum", optimum=not revealed)
    descent = "hinge" if scene.method.descent == "smo" else scene.method.descent
    yield _button("train", "Train from here", hand=(), start=fit.theta.tolist(), descent=descent)
    yield _button("by-hand", "Put my line away", hand=())


def _beside_a_run(trained: Trained) -> Iterator[Control]:
    scene = trained.scene
    one_model = len(scene.method.models) == 1
    if one_model and trained.tracks[0].is_linear and not trained.multiclass:
        grips, scale = _starting_line(trained) or (first_grips(trained.viewport), 1)
        yield _button("by-hand", "Fit by hand", hand=grips, optimum=False, scale=scale)
    if scene.method.start and not trained.multiclass:
        yield _button("from-zero", "Start from zero", start=())
    if one_model and not scene.ghost:
        yield _button("pin", "Pin as a ghost", ghost=declared.GHOST.write(_in_use(trained.method)))


def _starting_line(trained: Trained) -> tuple[tuple[float, ...], float] | None:
    """The grips and scale of the line that training starts from, as after Train from here."""
    start, problem = np.array(trained.scene.method.start), trained.tracks[0].problem
    if len(start) != trained.scene.points.dimensions + 1:
        return None
    w = start[1:] / problem.spread  # in the data's units
    grips = grips_on(w, start[0] - w @ problem.centre, trained.viewport)
    scale = float(f"{np.linalg.norm(start[1:]):.12g}")
    return (grips, min(max(scale, declared.SCALE.low), declared.SCALE.high)) if grips else None


def _views(trained: Trained) -> Iterator[Control]:
    scene = trained.scene
    if trained.multiclass:
        yield _focus_menu(trained)
    elif scene.display.view == "roc":
        yield from (
            _control(declared.THRESHOLD[model], scene, VIEW) for model in scene.method.models
        )
    if scene.display.view == "dual" and not any(it.optimiser.dual for it in trained.tracks):
        model = "svm" if scene.method.model == "logistic" else scene.method.model
        button = _button("use-smo", "Train an SVM by SMO", model=model, descent="smo", hand=())
        button["place"] = VIEW
        yield button
    if scene.display.view in ("validation", "side_by_side"):
        yield from _varying(scene, validating=scene.display.view == "validation")
    if scene.display.view == "table" and (last := pages(len(scene.points))) > 1:
        yield _described(replace(declared.PAGE, high=last), min(scene.display.page, last), VIEW)


def _varying(scene: Scene, validating: bool) -> Iterator[Control]:
    offered = varying.options(scene.method, with_map=validating)
    if len(offered) > 1:
        menu = _without(declared.VARY, declared.VARY.options.keys() - offered)
        yield _described(
            menu, varying.varied(scene.method, scene.display.vary, validating)[0], VIEW
        )
    if validating:
        yield _control(declared.FOLDS, scene, VIEW)


def _focus_menu(trained: Trained) -> Control:
    focus, names = declared.FOCUS, trained.scene.points.classes
    options = {focus.default: focus.options[focus.default]}
    options |= {str(label): brief(names[label]) for label in trained.fitted}
    options |= {pair["focus"]: pair["label"] for pair in class_pairs(trained)}
    value = trained.scene.display.focus
    if value not in options and focused_classes(replace(trained, preview=None)):
        options[value] = " and ".join(options[label] for label in value.split("-"))
    return _described(
        replace(focus, options=options), value if value in options else focus.default, STAGE
    )


def _layer_switches(scene: Scene, layers: list[Layer]) -> Iterator[Control]:
    possible = {layer.switch for layer in layers}
    return (_control(switch, scene, LAYERS) for switch in declared.LAYERS if switch.key in possible)


def _coordinates(trained: Trained) -> Iterator[Control]:
    """Boxes for a probe, and for the axes' ranges."""
    scene, names = trained.scene, [brief(name) for name in trained.scene.points.axis_names]
    yield NumbersControl(
        kind="numbers",
        key=declared.PROBE.key,
        label="Predict at",
        place=PLANE,
        help="Pins a probe there.",
        boxes=names,
        value=list(scene.probe),
        placeholders=names,
    )
    ends = [end for axis in trained.viewport for end in axis]
    yield NumbersControl(
        kind="numbers",
        key=declared.ZOOM.key,
        label="Ranges",
        place=PLANE,
        help="One range is widened if need be, so that both axes keep one scale.",
        boxes=[f"{name} {end}" for name in names for end in ("from", "to")],
        value=[float(f"{end:.5g}") for end in ends],
        placeholders=list(map(number, ends)),
    )


def _in_use(method: Method) -> Json:
    """The training settings, with those that this run ignores put back to their defaults."""
    defaults = {key: setting.default for key, setting in declared.TRAINING.items()}
    return defaults | method.in_use(method.model)


def _without(choice: Choice, keys: set[str]) -> Choice:
    return replace(choice, options={k: v for k, v in choice.options.items() if k not in keys})


def _control(setting: Setting, scene: Scene, place: str) -> Control:
    return _described(setting, scene[setting.key], place)


def _described(setting: Setting, value: Any, place: str) -> Control:
    key, label, help = setting.key, setting.label, setting.help
    if isinstance(setting, Switch | Toggle):
        on = value != setting.default if isinstance(setting, Toggle) else value
        return SwitchControl(kind="switch", key=key, label=label, place=place, help=help, value=on)
    if isinstance(setting, Choice):
        options = list(setting.options.items())
        return ChoiceControl(
            kind="choice",
            key=key,
            label=label,
            place=place,
            help=help,
            value=value,
            options=options,
        )
    special = setting.special
    return RangeControl(
        kind="range",
        key=key,
        label=label,
        place=place,
        help=help,
        value=value,
        default=setting.default,
        low=setting.low,
        high=setting.high,
        step=1 if setting.whole else 0.01,
        notches=notches(setting) if setting.log else None,
        special={"word": special.word, "label": special.label} if special else None,
    )


@cache
def notches(setting: Range) -> list[float]:
    """Round numbers along a logarithmic slider, wherever it is drawn."""
    numbers = (float(f"{digits}e{power}") for power in range(-7, 6) for digits in ROUND_NUMBERS)
    inside = [number for number in numbers if setting.low <= number <= setting.high]
    if setting.whole:
        return [int(number) for number in inside if number.is_integer()]
    return [0] * setting.zero + inside


def _button(key: str, label: str, **change: object) -> Control:
    return ButtonControl(kind="button", key=key, label=label, change=change, place=STAGE)
