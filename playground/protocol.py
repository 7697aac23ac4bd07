"""`answer(request)`: the one door between the stage and Python, whichever carrier brings it."""

import json
import logging
import time
from dataclasses import replace

import numpy as np

from core.settings import Range

from .exports import EXPORTS
from .frames import frame
from .links import DECLARED, LONGEST_LINK, Opened, read_link, read_step, write_link
from .look import Look
from .moment import moments
from .plane import every_layer, switched_on
from .points import Json, Points
from .readouts import tip
from .request import Request
from .scene import reason_to_standardise
from .scene_files import read_scene_file
from .settings import FEATURES, MODEL, OPTIMISER, STANDARDISE, START
from .showing import showing
from .sources import DATA, EDITED, RECIPE
from .timeline import read_position
from .training import run
from .value_boxes import read_value
from .views import second_view
from .views.landscape import slice_of
from .visit import Visit

REPLAYS = {MODEL.key, FEATURES.key, START.key, *RECIPE, *(it.key for it in OPTIMISER.values())}
FILM_SECONDS = 0.025  # spent on frames ahead of the playhead, so that no edit waits for long


def answer_text(text: str) -> str:
    """Raises Malformed. Any other trouble comes back as an `error` in words."""
    request = Request.from_text(text)
    try:
        return json.dumps(answer(request), separators=(",", ":"), allow_nan=False)
    except Exception:
        logging.getLogger(__name__).exception("No answer")
        sorry = "Something went wrong while computing this picture. Your points are safe."
        return json.dumps({"id": request.id, "error": sorry})


def answer(request: Request) -> Json:
    try:
        visit, news = _updated(request)
    except ValueError as refusal:
        return {"id": request.id, "error": str(refusal)}
    # A diverging run overflows, and the status line says so better than a warning would.
    with np.errstate(all="ignore"):
        if "playhead" in news:
            request = replace(request, step=news["playhead"]["step"], solver_only=False)
        return {"id": request.id, **news, **_drawn(request, visit)}


def _updated(request: Request) -> tuple[Visit, Json]:
    """The visit after what the person did, and what the stage must learn of it."""
    before = Visit.from_json(request.visit) if request.visit else None
    opened = _opened(request)
    visit = opened.visit if opened else before or Visit()
    if before and request.link is None:
        visit = replace(visit, present=before.present)
    if request.points is not None:
        visit = replace(visit, scene=visit.scene.with_points(Points.from_json(request.points)))
    change = _read_change(request.change)
    if request.pick and (tracks := run(visit.scene).tracks):
        change[START.key] = slice_of(tracks[0]).theta_at(*request.pick)
    visit = visit.changed(change)

    news: Json = {"settings": dict(visit.scene.settings), "tour": visit.tour}
    if before is None or visit.scene.points is not before.scene.points:
        news["points"] = visit.scene.points.to_json()
    new_beat = visit.current_beat if opened or change.keys() & {"lesson", "beat"} else None
    if opened and opened.step is not None:
        news["playhead"] = {"step": opened.step, "playing": False}
    elif new_beat and new_beat.step is not None:
        news["playhead"] = {"step": read_position(new_beat.step), "playing": False}
    elif opened or new_beat or "points" in news or change.keys() & REPLAYS:
        news["playhead"] = {"step": 0, "playing": True}
    if opened and opened.notice:
        news["notice"] = opened.notice
    if request.points is not None and visit.scene[STANDARDISE.key]:
        news |= _standardised(visit.scene.points)
    return visit, news


def _standardised(points: Points) -> Json:
    """Says that new points have switched Standardise on, and offers to switch it off."""
    reason = reason_to_standardise(points)
    because = f" because {reason}" if reason else ""
    return {
        "notice": f"Standardise is on{because}. It can move an SVM's or a penalised boundary.",
        "offer": {"label": "Use the raw numbers", "change": {STANDARDISE.key: False}},
    }


def _read_change(change: Json) -> Json:
    """The controls' values as the settings take them. Text for a range was typed by hand."""
    read = {}
    for key, value in change.items():
        setting = DECLARED.get(key)
        if isinstance(setting, Range) and isinstance(value, str):
            read[key] = read_value(setting, value)
        elif not (key == DATA.key and str(value).endswith(EDITED)):  # names the present points
            read[key] = value
    return read


def _opened(request: Request) -> Opened | None:
    if request.resume is not None:
        return Opened(Visit.from_json(request.resume), read_step(request.resume))
    try:
        if request.file is not None:
            return read_scene_file(request.file)
        if request.link is None:
            return None
        opened = read_link(request.link)
        return replace(opened, visit=_public(opened.visit))
    except ValueError as error:
        thing = "link" if request.file is None else "file"
        raise ValueError(f"This {thing} could not be opened: {error}") from error


def _public(visit: Visit) -> Visit:
    """Points that travel in a link have no reason to be kept out of the address bar."""
    points = visit.scene.points
    if not points.private:
        return visit
    return replace(visit, scene=replace(visit.scene, points=replace(points, private=False)))


def _drawn(request: Request, visit: Visit) -> Json:
    look, trained = Look(request.dark, visit.present, request.orbit), run(visit.scene)
    if request.gesture and visit.scene.points.window:
        trained = replace(trained, held_window=visit.scene.points.window)
    if request.solver_only and trained.is_exact(request.step):
        trained = replace(trained, solver_only=True)
    step, every = request.step, every_layer(trained, look)
    drawn = switched_on(trained, every)
    reply: Json = {"frames": [frame(trained, drawn, step, request.moving)]}
    deadline = time.perf_counter() + FILM_SECONDS
    for later in request.ahead:
        reply["frames"].append(frame(trained, drawn, later, moving=True))
        if time.perf_counter() > deadline:
            break
    # The window belongs to the points, so that a link shows just what its sender saw.
    framed = replace(visit.scene, points=replace(visit.scene.points, window=trained.window))
    if request.show:
        reply["show"] = showing(visit, trained, every, look)
        if not request.gesture:
            # With no address, the scene stays in the browser's own storage.
            private = framed.points.private
            reply["address"] = None if private else write_link(replace(visit, scene=framed))
    if request.view:
        reply["view"] = second_view(trained, step, look)
    if request.hover is not None:
        reply["tip"] = tip(moments(trained, step), request.hover)
    if request.export is not None:
        reply |= _exported(
            request.export, replace(visit, scene=framed), trained.bookmark(step), look
        )
    return reply


def _exported(kind: str, visit: Visit, step: int, look: Look) -> Json:
    if kind == "link":
        if link := write_link(_public(visit), step):
            return {"link": link}
        limit = f"This scene is too large for a link ({LONGEST_LINK:,} characters)."
        return {"refusal": f"{limit} Share it as a scene file."}
    if kind not in EXPORTS:
        return {"refusal": "There is no such export."}
    export = EXPORTS[kind]
    try:
        text = export.write(visit.scene, step, look)
    except ValueError as refusal:
        return {"refusal": str(refusal)}
    file = {"name": export.filename, "text": text, "image": export.image, "slot": export.slot}
    return {"file": file}
