"""The opening animation, computed beforehand so that it plays while Python loads."""

import json

from playground.figures.frames import frames
from playground.fitting.timeline import timeline
from playground.fitting.trained import run
from playground.messages import Request
from playground.protocol.answer import answer
from playground.scene import Scene


def recorded_opening(dark: bool) -> str:
    """The reply to a bare address, with every frame that playback will ask for."""
    reply = answer(Request(link="", show=True, view=True, dark=dark))
    ticks = timeline(run(Scene.of()))
    positions = {*ticks, *map(int, ticks)} - {0}  # a pause lands on a whole step
    reply["frames"] += frames(Scene.of(), sorted(positions))
    return json.dumps(reply, separators=(",", ":"), allow_nan=False)
