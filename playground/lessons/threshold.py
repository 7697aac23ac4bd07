"""A probability becomes a decision; the confusion matrix and the ROC curve."""

from ..scene import scene_of
from .lesson import Beat, Lesson, only, typed

TEN = typed(
    [-4.5, -3.5, -2.5, -0.5, 1.5], [-1.5, 0.5, 2.5, 3.5, 4.5], ascent="newton", **only("mistakes")
)
JUDGED = TEN.changed(view="roc")

LESSON = Lesson(
    6,
    "From probability to decision",
    (
        Beat(
            title="Two ways to be wrong",
            text="Let $x$ be a blood test, and let the triangles be the patients who are ill. "
            "The curve gives a probability $h$, but a doctor has to decide. The usual rule "
            "says “ill” when $h$ is above a **threshold** of 0.5.",
            task="Two patients are crossed out. Are the two mistakes equally bad?",
            answer="Seldom. The circle is a **false positive**, a needless scare. The triangle is "
            "a **false negative**, a missed illness.",
            scene=TEN,
            step="end",
        ),
        Beat(
            title="Move the threshold",
            text="The threshold moves the cut and leaves the curve alone.",
            task="Lower it until no triangle is missed. What is the price?",
            answer="At 0.26, none is missed, but false positives rise from 1 to 2.",
            scene=JUDGED,
            controls=("threshold",),
            step="end",
        ),
        Beat(
            title="The ROC curve",
            text="It plots the share of triangles caught against the share of circles wrongly "
            "flagged, at every threshold.",
            task="Lower the threshold. When does the dot go up?",
            answer="Up as the cut passes a triangle; right for a circle.",
            scene=JUDGED.changed(threshold=0.99),
            controls=("threshold",),
            step="end",
        ),
        Beat(
            title="The area under it",
            text="The area, 0.88, is the chance that a random triangle outscores a random "
            "circle: 22 of the 25 pairs.",
            task="Drag points until the area is 1.",
            answer="Every triangle must lie beyond every circle.",
            scene=JUDGED,
            step="end",
        ),
        Beat(
            title="What does a miss cost?",
            text="Shuttle flights: say that missed damage costs 4 false alarms.",
            task="Above what probability should you call off a launch?",
            answer="1 / (1 + 4) = 0.2, which catches 6 of the 7, not 4.",
            scene=scene_of(data="challenger", ascent="newton", view="roc", **only("mistakes")),
            controls=("threshold",),
            step="end",
        ),
    ),
)
