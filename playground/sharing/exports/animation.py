"""The whole run as one HTML file that plays and scrubs with no network."""

import json
from pathlib import Path
from string import Template

from ...aliases import Json
from ...figures.frames import frame
from ...figures.theme import Theme
from ...fitting.timeline import timeline
from ...fitting.trained import run
from ...messages import END, Frame
from ...scene import Scene
from .picture import FONT, Slide, visible

FILM_CHARACTERS = 3_000_000  # past this, the film makes do with fewer frames
SCRIPTS = "<scripts>"  # no name in the film can hold a "<"
HERE = Path(__file__).parent


def animation_html(scene: Scene, theme: Theme) -> str:
    """All but plotly.js and the player, which the browser puts in place of SCRIPTS."""
    return Template((HERE / "player.html").read_text("utf-8")).substitute(
        font=FONT,
        scheme="dark" if theme.dark else "light",
        paper=theme.colour("paper"),
        ink=theme.colour("ink"),
        # With no "<" in it, no name can end the element that holds the film.
        film=_compact(film(scene, theme)).replace("<", "\\u003c"),
        scripts=SCRIPTS,
    )


def film(scene: Scene, theme: Theme) -> Json:
    """The figure, its frames in order, and the position for each tick of playback."""
    trained = run(scene)
    if not trained.last:
        raise ValueError(trained.obstacle or "There are no steps to play yet: train first.")
    slide, end = Slide(trained, theme), trained.index(END)
    ticks = [position for position in timeline(trained) if position <= end]
    frames: list[Frame] = []
    room = FILM_CHARACTERS
    # A pause lands on a whole step, so those come first, and the glide between them as room allows.
    steps = _coarse_to_fine([int(position) for position in ticks])
    for position in dict.fromkeys([*steps, *_coarse_to_fine(ticks)]):
        frames.append(frame(trained, slide.layers, position, moving=position < end))
        room -= len(_compact(frames[-1]["marks"]))
        if room < 0 and len(frames) >= 2:
            break
    frames.sort(key=lambda each: each["position"] or 0)
    figure = slide.figure(frames[::-1])
    return {
        "figure": figure,
        "timeline": ticks,
        "frames": [
            {
                "position": each["position"],
                "label": "Exact optimum"
                if each["exact"]
                else f"Step {each['step']:,} of {trained.last:,}",
                "marks": list(map(visible, each["marks"])),
                "words": f"{each['status']['text']} {each['footnote']}".strip(),
            }
            for each in frames
        ],
    }


def _coarse_to_fine(ticks: list[float]) -> list[float]:
    """Both ends, then ever smaller strides, so that stopping anywhere leaves an even film."""
    strides = (2**power for power in reversed(range(len(ticks).bit_length())))
    between = (step for stride in strides for step in ticks[::stride])
    return list(dict.fromkeys([ticks[0], ticks[-1], *between]))


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False)
