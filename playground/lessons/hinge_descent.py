"""Constraints become a penalty; descent meets the exact answer; SMO gets there another way."""

from .lesson import Beat, Lesson, only, typed

TEN = typed(
    [(-2, -1), (-4, -1), (-3, -3), (-1, -3), (0, -4)],
    [(2, 1), (-2, 4), (2, 4), (4, 1), (4, 3)],
    model="svm",
    **only("margins", "support", "pulling"),
)

LESSON = Lesson(
    9,
    "Descending the hinge",
    (
        Beat(
            title="A rule becomes a fine",
            text="An SVM wants each point's margin $m$, its score signed by its class, to be at "
            r"least 1. The **hinge** fines it $\max(0, 1 - m)$.",
            task="Turn and shift the line until nobody pays.",
            answer="A point pays nothing once it is beyond its dashed line.",
            scene=TEN.changed(hand=(0, -2.5, 0, 2.5), scale=0.7, view="loss"),
            controls=("scale",),
        ),
        Beat(
            title="Who pulls?",
            text="With weights $w$ and a price $C$ for the fines, we minimise "
            r"$$\dfrac{1}{2} {|w|}^2 + C \sum_i \max(0, 1 - m_i)$$ Each step shrinks $w$ a "
            "little, and each fined point $i$, marked by a square, pulls the line its own "
            "way.",
            task="At $w = 0$, all 10 points pull. Step forward. When does a point let go?",
            answer="As soon as it is outside the band. After 7 steps, only 3 are still pulling.",
            scene=TEN.changed(rate=0.002, steps=40),
            readouts=("support",),
            step=0,
        ),
        Beat(
            title="Descent meets the exact answer",
            text="The green line is the exact optimum. The hinge has a corner, so a point pulls "
            "either fully or not at all. At a fixed rate, the steps keep hopping over "
            "those corners.",
            task=r"Watch the band tremble. Then tick **Automatic**, which lowers the rate $\eta$ "
            "when the steps start to hop.",
            answer="The steps come within 0.002% of the exact optimum: an objective of 0.125, with "
            "no fines to pay.",
            scene=TEN.changed(rate=0.01, optimum=True),
            controls=("rate",),
            readouts=("objective",),
            curve=True,
        ),
        Beat(
            title="SMO goes another way",
            text=r"Give each point $x_i$, with sign $s_i = \pm 1$, a weight $\alpha_i$ between 0 "
            "and $C$, drawn as a disc. **Sequential minimal optimisation** tunes two at a "
            r"time, and builds $w$ from them: $$w = \sum_i \alpha_i\, s_i\, x_i$$",
            task="How many of the 10 weights will end above 0? Step forward, or press Play.",
            answer="Only 3, the points on the dashed lines. The objective is 0.125 again: another "
            "road, the same answer.",
            scene=TEN.changed(descent="smo", optimum=True),
            readouts=("objective",),
            step=0,
        ),
    ),
    question="How can descent obey a constraint?",
    cover=3,
)
