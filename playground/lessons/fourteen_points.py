"""No threshold on x works. Adding x² does, so well that no maximum exists."""

from ..scene import scene_of
from .lesson import Beat, Lesson, only

FOURTEEN = scene_of(data="fourteen", **only("shading", "mistakes"))
SQUARED = FOURTEEN.changed(features="polynomial", degree=2, rate=0.1, steps=1000)

LESSON = Lesson(
    4,
    "Fourteen points",
    (
        Beat(
            title="One cut is not enough",
            text="Six triangles sit between two groups of circles. A score $f = wx + b$, with "
            "weight $w$ and bias $b$, changes sign only once. So it can make only one cut "
            "along $x$.",
            task="Drag the cut, and try flipping its sides. How few mistakes can you make?",
            answer="4 at best, an accuracy of 71.4%: one group of circles always ends up with the "
            "triangles.",
            scene=FOURTEEN.changed(hand=(4, 1, 4, 0)),
            controls=("flip",),
            readouts=("accuracy",),
        ),
        Beat(
            title="Can training do better?",
            text="By hand you got 10 of the 14 right. Logistic regression has the same single "
            "cut to play with, and it looks for the highest likelihood.",
            task="Predict how many it gets right, then press Play.",
            answer="Only 5, or 35.7%. It never counts mistakes; no sigmoid fits, so it settles "
            "for a gentle slope.",
            scene=FOURTEEN,
            readouts=("accuracy",),
            step=0,
        ),
        Beat(
            title="Give it another feature",
            text="A **feature** is any number that we work out from $x$. Degree 1 offers only "
            "$x$ itself. Degree 2 offers $x^2$ as well, with a weight of its own: "
            "$$f = w_1 x + w_2 x^2 + b$$",
            task="What shape will the probability take at degree 2? Try it.",
            answer="A bump. The score is a parabola, which crosses 0 twice, and all 14 points are "
            "right.",
            scene=SQUARED.changed(degree=1),
            controls=("degree",),
            readouts=("accuracy",),
            step="end",
        ),
        Beat(
            title="It is still a straight line",
            text="Plot each point at $(x, x^2)$, and the fourteen lie on a parabola. There, one "
            "straight line parts the classes.",
            task="Add a triangle at 4.5. Can a straight line still part them?",
            answer="No: a line cuts a parabola twice at most, and we now need three cuts.",
            scene=SQUARED.changed(view="lifted", ascent="newton", steps="auto"),
            label=1,
            step="end",
        ),
        Beat(
            title="Too good to have a best",
            text="Every point is now on its own side. Larger weights make the model surer of "
            "each one, so the log-likelihood creeps up towards 0.",
            task="Raise the steps from 100 to 1,000, then to 10,000. What happens to $w_2$, and "
            "to the bump?",
            answer="$w_2$ goes −4.1, −8.1, −14.9 and never stops. The bump hardens into a box.",
            scene=SQUARED.changed(steps=100),
            controls=("steps",),
            readouts=("w", "objective"),
            step="end",
        ),
    ),
    question="Can a linear model make two cuts?",
    cover=3,
)
