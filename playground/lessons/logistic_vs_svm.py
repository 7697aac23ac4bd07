"""Correct points just outside the margin move one model and not the other."""

from .lesson import Beat, Lesson, only, typed

ZEROS = [(-2, 1), (-2, -1), (-3.5, 0), (-4.5, 0), (1, 0)]
ONES = [(2, 1), (2, -1), (3.5, 0), (4.5, 0), (-1, 0)]
AGREED = typed(ZEROS, ONES, model="both", **only("margins"))
TUGGED = typed(ZEROS, [*ONES, (2.3, 4)], **AGREED.settings)

LESSON = Lesson(
    14,
    "Logistic against SVM",
    (
        Beat(
            title="Two losses",
            text="A point's margin is its score, signed by its class. Logistic regression "
            "charges it the **log** loss; an SVM, the **hinge**.",
            task="Read the curves: what does each charge at a margin of 2?",
            answer="The hinge, exactly 0. The log loss, 0.13: it is never 0.",
            scene=AGREED.changed(view="loss"),
            step="end",
        ),
        Beat(
            title="Easy points",
            text="On these points the two models draw the very same line. The dashed lines are "
            "the SVM's margins, and a triangle beyond the right-hand one is safely correct.",
            task="Add three triangles near (2.5, 4), just outside the band. Which line will move?",
            answer="Only the logistic line, by about 20°. The newcomers pay no hinge loss, so the "
            "SVM ignores them.",
            scene=AGREED,
            label=1,
            step="end",
        ),
        Beat(
            title="The pull fades with distance",
            text="One triangle at the top is enough to tilt the logistic line. It pulls in "
            "proportion to its error, the probability that it is given of being a circle.",
            task="Drag it to the right-hand edge. What will the two lines do?",
            answer="The logistic line swings most of the way back, but never quite lets go. The "
            "SVM does not stir.",
            scene=TUGGED,
            step="end",
        ),
        Beat(
            title="Inside the band, both listen",
            text="Logistic regression listens to every point, and gives probabilities. An SVM "
            "listens only to its support vectors, and gives a decision.",
            task="Drag the top triangle slowly to the left. When will the SVM first move?",
            answer="The moment that it crosses the dashed line, while it is still on the correct "
            "side.",
            scene=TUGGED.changed(support=True),
            step="end",
        ),
    ),
    question="Do easy points matter?",
    cover=2,
)
