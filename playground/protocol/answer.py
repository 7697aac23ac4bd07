"""`answer(request)`: the one entry point from the stage, whichever transport brings it."""

import json
import logging
import time
from dataclasses import replace

import numpy as np

from ..app_state import AppState
from ..commentary.tips import point_tip, spot_tip
from ..figures.frames import frame
from ..figures.gallery import gallery
from ..figures.plane import every_layer, switched_on
from ..figures.theme import Theme
from ..figures.views import view_panel
from ..fitting.snapshot import snapshots
from ..fitting.trained import run
from ..messages import File, Reply, Request
from ..scene.settings import FOLDS, VARY, VIEW
from ..sharing.exports import EXPORTS
from ..sharing.links import LONGEST_LINK, write_link
from .actions import public, updated
from .request import read_request
from .show import show

AHEAD_SECONDS = 0.025  # spent on frames ahead of the playhead, so that no edit waits for long


def answer_text(text: str) -> str:
    """Raises Malformed. Any other trouble comes back as an `error` in words."""
    request = read_request(text)
    try:
        return json.dumps(answer(request), separators=(",", ":"), allow_nan=False)
    except Exception:
        logging.getLogger(__name__).exception("No answer")
        sorry = "Something went wrong while computing this picture. Your points are safe."
        return json.dumps({"id": request.id, "error": sorry})


def answer(request: Request) -> Reply:
    try:
        state, changes = updated(request)
    except ValueError as refusal:
        return {"id": request.id, "error": str(refusal)}
    # A diverging run overflows, and the status line says so better than a warning would.
    with np.errstate(all="ignore"):
        if "playhead" in changes:
            request = replace(request, step=changes["playhead"]["step"], solver_only=False)
        return {"id": request.id, **changes, **_drawn(request, state)}


def _drawn(request: Request, state: AppState) -> Reply:
    theme, trained = (
        Theme(request.dark, state.present, request.orbit, request.rise),
        run(state.scene),
    )
    if request.gesture and state.scene.viewport:
        trained = replace(trained, held_viewport=state.scene.viewport)
    if request.solver_only and trained.is_exact(request.step):
        trained = replace(trained, solver_only=True)
    if request.preview:
        trained = replace(trained, preview=request.preview)
    step, every = request.step, every_layer(trained, theme)
    drawn = switched_on(trained, every)
    reply: Reply = {"frames": [frame(trained, drawn, step, request.moving)]}
    deadline = time.perf_counter() + AHEAD_SECONDS
    for later in request.ahead:
        reply["frames"].append(frame(trained, drawn, later, moving=True))
        if time.perf_counter() > deadline:
            break
    # A link shows just what its sender saw.
    framed = replace(state.scene, viewport=trained.home)
    if request.show:
        reply["show"] = show(state, trained, every, theme)
        if not request.gesture:
            # With no address, the scene stays in the browser's own storage.
            private = framed.points.private
            reply["address"] = None if private else write_link(replace(state, scene=framed))
    if request.view:
        only_opens = request.change and request.change.keys() <= {VIEW.key, VARY.key, FOLDS.key}
        idle = not request.gesture and bool(only_opens or not request.show)
        reply["view"] = view_panel(replace(trained, idle=idle), step, theme)
    if request.hover is not None:
        reply["tip"] = point_tip(snapshots(trained, step), request.hover)
    elif request.spot is not None:
        reply["tip"] = spot_tip(snapshots(trained, step), request.spot)
    if request.gallery:
        reply["gallery"] = gallery(request.dark)
    if request.export is not None:
        reply |= _exported(
            request.export, replace(state, scene=framed), trained.bookmark(step), theme
        )
    return reply


def _exported(kind: str, state: AppState, step: int, theme: Theme) -> Reply:
    if kind == "link":
        if link := write_link(public(state), step):
            return {"link": link}
        limit = f"This scene is too large for a link ({LONGEST_LINK:,} characters)."
        return {"refusal": f"{limit} Share it as a scene file."}
    if kind not in EXPORTS:
        return {"refusal": "There is no such export."}
    export = EXPORTS[kind]
    try:
        text = export.write(state.scene, step, theme)
    except ValueError as refusal:
        return {"refusal": str(refusal)}
    file: File = {"name": export.filename, "text": text, "image": export.image, "slot": export.slot}
    return {"file": file}
