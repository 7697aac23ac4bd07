"""A probability becomes a decision; the confusion matrix and the ROC curve."""

from ..scene import scene_of
from .lesson import Beat, Lesson, only, typed

TEN = typed(
    [-4.5, -3.5, -2.5, -0.5, 1.5], [-1.5, 0.5, 2.5, 3.5, 4.5], ascent="newton", **only("mistakes")
)
JUDGED = TEN.changed(view="roc")

LESSON = Lesson(
    7,
    "From probability to decision",
    (
        Beat(
            title="Two ways to be wrong",
            text="Let $x$ be a blood test, and let the triangles be the patients who are ill. "
            "The curve gives a probability $h$, but a doctor has to decide. The usual rule "
            "says “ill” when $h$ is above a **threshold** of 0.5.",
            task="Two patients have a red rim. Are the two mistakes equally bad?",
            answer="Seldom. The circle is a **false positive**, a needless scare. The triangle is "
            "a **false negative**, a missed illness.",
            scene=TEN,
            step="end",
        ),
        Beat(
            title="Move the threshold",
            text="The threshold moves the cut and leaves the curve alone. The table, a "
            "**confusion matrix**, counts each kind of verdict.",
            task="Lower it until no triangle is missed. What is the price?",
            answer="At 0.26, none is missed, but false positives rise from 1 to 2.",
            scene=JUDGED,
            controls=("threshold",),
            step="end",
        ),
        Beat(
            title="The ROC curve",
            text="Each threshold catches a share of the triangles, and wrongly flags a share of "
            "the circles. The **ROC curve** plots one against the other.",
            task="Lower the threshold. When does the dot go up?",
            answer="Up as the cut passes a triangle; right for a circle.",
            scene=JUDGED.changed(threshold=0.96),
            controls=("threshold",),
            step="end",
        ),
        Beat(
            title="The area under it",
            text="Pair a triangle with a circle: in 22 of the 25 pairs, the triangle scores "
            "higher. That share, 0.88, is the area under the curve.",
            task="Drag points until the area is 1. What does it take?",
            answer="Every triangle must lie beyond every circle.",
            scene=JUDGED,
            step="end",
        ),
        Beat(
            title="What does a miss cost?",
            text="These are real shuttle flights, and 7 had damaged seals. Suppose that one "
            "miss costs as much as 4 false alarms.",
            task="Above what probability should you call off a launch?",
            answer="At 0.2 the risks balance. That catches 6 of the 7, not 4.",
            scene=scene_of(data="challenger", ascent="newton", view="roc", **only("mistakes")),
            controls=("threshold",),
            step="end",
        ),
    ),
    question="Which mistake would you rather make?",
)
