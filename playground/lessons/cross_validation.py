"""Choosing C and γ without spending the test points."""

from ..scene import scene_of
from .lesson import Beat, Lesson, only

MOONS = scene_of(
    data="moons",
    noise=0.6,
    seed=3,
    model="svm",
    features="rbf",
    descent="smo",
    gamma=30,
    view="validation",
    vary="gamma",
    **only("shading"),
)

LESSON = Lesson(
    15,
    "Cross-validation",
    (
        Beat(
            title="Take turns",
            text="This SVM is right about all 60 of its points. To judge it fairly, deal them into "
            "5 **folds**. Hold out each in turn, and fit the rest.",
            task="Point at a fold, or tap it, to see its 12 points. How do they fare?",
            answer="On average only 60% are right. The model has learnt its points by heart.",
            scene=MOONS,
            step="end",
        ),
        Beat(
            title="Two curves",
            text=r"Training accuracy only rises with $\gamma$. Held-out accuracy rises, and then "
            "falls.",
            task="Drag along the curves. Where is the boundary best?",
            answer=r"At $\gamma = 0.3$, with 96.7%. The band shows how much the folds disagree, so "
            "its neighbours are about as good.",
            scene=MOONS,
            step="end",
        ),
        Beat(
            title="Two settings at once",
            text=r"Each cell is the held-out accuracy, in percent, at one $C$ and one $\gamma$.",
            task="Press Use the best. Is its score a fair forecast for new points?",
            answer="No: the best of 99 scores is partly luck. Keep test points aside, and look at "
            "them only after choosing.",
            scene=MOONS.changed(vary="map"),
            step="end",
        ),
    ),
    question="How do you choose C and γ?",
)
