"""No maximum, growing weights, and what l2 does."""

from ..scene import scene_of
from .lesson import Beat, Lesson

LESSON = Lesson(
    5,
    "When the classes separate",
    (
        Beat(
            "No maximum",
            r"Every point is on its own side, so doubling $w$ raises $$\ell = \sum_i \log h_i$$",
            "Watch w.",
            "It grows.",
            scene_of(data="blobs"),
            controls=("l2",),
            readouts=("w", "objective"),
            curve=True,
        ),
        Beat("A penalty", "Now λ.", "Sweep.", "Yes.", scene_of(data="blobs", l2=1), ("l2",)),
    ),
)
