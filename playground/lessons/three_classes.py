"""Softmax, one against the rest, and one against one with its tied votes."""

from typing import Any

import numpy as np

from ..scene import Scene, scene_of
from ..scene.points import Points
from .lesson import Beat, Lesson, only


def _in_turn(x: Any, **settings: Any) -> Scene:
    """The points are a circle, a triangle and a square, and so on."""
    return Scene.of(Points.of(x, np.arange(len(x)) % 3)).changed(**settings)


_CENTRES = np.tile([[-3, -1.5], [0, 0], [3, 1.5]], (10, 1))
_IN_A_ROW = (_CENTRES + 0.45 * np.random.RandomState(0).normal(size=(30, 2))).round(1)
_PINWHEEL = [(-3, -3), (4, -1), (-1, 4), (1, -2), (1, 2), (-2, 0)]

LESSON = Lesson(
    20,
    "Three classes",
    (
        Beat(
            title="A score for each class",
            text="**Softmax** gives each class a score $f_k$ of its own, and shares out the "
            r"probability in proportion to $e^{f_k}$. The highest score wins, so a border is "
            "where two scores are equal.",
            task="The three borders meet at one place. What are the probabilities there?",
            answer="A third each: where two pairs of scores are equal, so is the last pair.",
            scene=scene_of(data="kblobs", l2=1, **only("shading")),
            readouts=("accuracy",),
        ),
        Beat(
            title="One against the rest",
            text="Another way fits three two-class models, each for one class against all the "
            "others, and the most confident wins. Here the triangles lie between the other two.",
            task="Can one line part the triangles from the rest?",
            answer="No: their model claims none of the 10. They win only because the other two "
            "models refuse them more firmly.",
            scene=_in_turn(_IN_A_ROW, l2=1, logistic_multiclass="ovr", **only("shading")),
            controls=("focus",),
            step="exact",
        ),
        Beat(
            title="One against one",
            text="An SVM usually fits a line for each **pair** of classes, from just their "
            "points. Each line casts a vote, and the class with the most votes wins.",
            task="Single out each pair. How many lines would 5 classes need?",
            answer="10, against 3 here. But each has an easy job: all 30 points are right.",
            scene=_in_turn(_IN_A_ROW, model="svm", **only("shading", "margins", "support")),
            controls=("focus",),
            readouts=("accuracy",),
            step="exact",
        ),
        Beat(
            title="When the votes tie",
            text="The three lines are fitted apart, so nothing makes them meet at one place.",
            task="Who wins in the grey patch between them?",
            answer="Nobody: each class has one vote. By convention the first class gets it. "
            "Softmax leaves no such patch.",
            scene=_in_turn(_PINWHEEL, model="svm", C="hard", **only("shading")),
            controls=("focus",),
            step="exact",
        ),
    ),
    question="How can lines choose among three?",
)
