"""What a lesson is made of."""

from dataclasses import dataclass

from ..scene import Scene


@dataclass(frozen=True)
class Beat:
    """One picture and one idea. Its words may hold $maths$, $$a formula$$ and **bold**."""

    title: str
    text: str
    task: str  # something to predict or try
    answer: str  # hidden until it is asked for
    scene: Scene  # its settings choose the layers and the second view
    controls: tuple[str, ...] = ()  # keys of the settings and buttons that the beat needs
    readouts: tuple[str, ...] = ()  # keys of the read-outs
    curve: bool = False  # show the objective curve
    step: int | str | None = None  # wait at this step, or at "end"; None plays from the start


@dataclass(frozen=True)
class Lesson:
    position: int  # in the course
    title: str
    beats: tuple[Beat, ...]
