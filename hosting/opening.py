"""The opening animation, computed beforehand so that it plays while Python loads."""

import json

from playground.frames import frames
from playground.protocol import answer
from playground.request import Request
from playground.scene import Scene


def recorded_opening(dark: bool) -> str:
    """The reply to a bare address, with every frame that playback will ask for."""
    reply = answer(Request(link="", show=True, view=True, dark=dark))
    reply["frames"] += frames(Scene(), sorted(set(reply["show"]["run"]["reel"]) - {0}))
    return json.dumps(reply, separators=(",", ":"), allow_nan=False)
