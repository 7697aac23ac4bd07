"""Circles, the lift, the kernel trick, and overfitting with gamma."""

from ..scene import scene_of
from .lesson import Beat, Lesson, only

RINGS = scene_of(data="circles", model="svm", **only("shading"))
NOISY = RINGS.changed(
    data="moons", n=100, noise=0.6, features="rbf", gamma=0.3, test=0.3, mistakes=True
)

LESSON = Lesson(
    13,
    "Kernels",
    (
        Beat(
            title="No line will do",
            text="One class surrounds the other. A straight line must fail, wherever you drag "
            "it. Yet you can tell the classes apart at a glance.",
            task="What one number, worked out from a point's coordinates $x_1$ and $x_2$, would "
            "separate them?",
            answer="Its distance from the centre, or the square of that: $x_1^2 + x_2^2$.",
            scene=RINGS.changed(hand=(0, -2.5, 0, 2.5), C="hard", shading=False),
            readouts=("accuracy",),
        ),
        Beat(
            title="Lift the points",
            text="Give each point the height $x_1^2 + x_2^2$, and they sit in a bowl. There, a "
            "flat sheet can part them.",
            task="What shape will the sheet make on the plane? Press Play.",
            answer="A circle, where it cuts the bowl. Every point is right.",
            scene=RINGS.changed(features="lift", descent="smo", view="lifted"),
            step=0,
        ),
        Beat(
            title="The kernel trick",
            text="An SVM needs only the dot products of lifted points. A **kernel** $k$ gives "
            "these for two points $x$ and $z$, with no lifting. The **RBF** kernel stands "
            r"for infinitely many features; $\gamma$ sets how local it is: "
            r"$$k(x, z) = e^{-\gamma {|x - z|}^2}$$",
            task="The bowl is no match for spirals. Try the other features: which can follow them?",
            answer="The RBF kernel gets 100%, by putting a small bump on each support vector.",
            scene=RINGS.changed(data="spirals", n=100, features="lift"),
            controls=("features",),
            readouts=("accuracy",),
            step="end",
        ),
        Beat(
            title="Learning by heart",
            text=r"A larger $\gamma$ makes each bump narrower. The hollow points are "
            "**test points**: the SVM never sees them, so they show whether it has learnt "
            "the pattern.",
            task=r"Raise $\gamma$ from 0.3 to 100. What will each accuracy do?",
            answer="Training reaches 100%, but the test falls to 56.7%, little better than a "
            "coin. That is **overfitting**.",
            scene=NOISY,
            controls=("gamma",),
            readouts=("accuracy", "test"),
            step="end",
        ),
        Beat(
            title="Let unseen points choose",
            text=r"Too large a $\gamma$ builds an island round each point, and too small a "
            r"$\gamma$ can barely bend. Training accuracy would vote for the islands.",
            task=r"Sweep $\gamma$ down to 0.0001. Where would you stop?",
            answer="Between about 0.2 and 0.5, where the test peaks at 96.7%. Having chosen with "
            "it, judge the result on fresh points.",
            scene=NOISY.changed(gamma=30),
            controls=("gamma",),
            readouts=("accuracy", "test"),
            step="end",
        ),
    ),
    question="Is 100% on the training points good news?",
    cover=3,
)
