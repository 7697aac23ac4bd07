"""What a lesson is made of."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ..scene import Scene
from ..scene.points import Points
from ..scene.settings import LAYERS


@dataclass(frozen=True)
class Beat:
    """One picture and one idea. Its words may hold $maths$, $$a formula$$ and **bold**."""

    title: str
    text: str
    task: str  # something to predict or try
    answer: str  # hidden until it is asked for
    scene: Scene  # its settings choose the layers and the view
    controls: tuple[str, ...] = ()  # keys of the settings and buttons that the beat needs
    readouts: tuple[str, ...] = ()  # keys of the read-outs
    curve: bool = False  # show the objective curve
    step: int | str | None = None  # wait at this step, "end" or "exact"; None plays from the start
    tool: Literal["place", "brush", "erase", "measure"] = "place"  # the one that the task needs
    label: Literal[0, 1] = 1  # the class that it adds: 0 for circles, 1 for triangles


@dataclass(frozen=True)
class Lesson:
    position: int  # in the course
    title: str
    beats: tuple[Beat, ...]
    question: str = ""  # what it answers, for its card in the gallery
    cover: int = 1  # the beat whose scene the card pictures


def typed(
    zeros: Sequence[Any], ones: Sequence[Any], axes: tuple[str, ...] = (), **settings: Any
) -> Scene:
    """A scene from each class's points, as pairs or plain numbers. Ids count up from class 0."""
    y = [0] * len(zeros) + [1] * len(ones)
    x = np.reshape([*zeros, *ones], (len(y), -1))
    return Scene.of(Points.of(x, y, axes=axes)).changed(**settings)


def only(*shown: str) -> dict[str, Any]:
    """Settings that switch these layers on and every other off."""
    return {layer.key: False for layer in LAYERS} | dict.fromkeys(shown, True)
