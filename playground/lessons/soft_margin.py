"""One outlier breaks the hard margin; C says what breaking it costs."""

from .lesson import Beat, Lesson, only, typed

ZEROS = [(-2, -1), (-4, -1), (-3, -3), (-1, -3), (0, -4)]
ONES = [(2, 1), (-2, 4), (2, 4), (4, 1), (4, 3)]
CLEAN = typed(ZEROS, ONES, model="svm", C="hard", **only("margins", "support", "mistakes"))
STRAY = typed([*ZEROS, (1, 1)], ONES, **CLEAN.settings)

LESSON = Lesson(
    11,
    "The soft margin",
    (
        Beat(
            title="At the mercy of one point",
            text="A **hard margin** allows no point inside the band. With these ten tidy "
            "points, the band is 4 wide.",
            task="Add a circle (Class 0) at (1, 1). What will become of the band?",
            answer="It collapses to about 0.6. One point has overruled the other ten.",
            scene=CLEAN,
            readouts=("width",),
            label=0,
            step="end",
        ),
        Beat(
            title="One outlier breaks it",
            text="The stray circle has squeezed the band to a sliver. A slip of the pen could "
            "have put it anywhere.",
            task="Drag it on into the triangles, to about (3, 2.5). How narrow does the band get?",
            answer="There is no hard margin at all: no line separates the classes. What you see "
            "is a compromise.",
            scene=STRAY,
            step="end",
        ),
        Beat(
            title="Let points pay",
            text="A **soft margin** lets a point fall short of its dashed line. Its **slack**, "
            r"in red, is $\xi = \max(0, 1 - m)$, where $m$ is its functional margin. With "
            "weights $w$ and a price $C$, we minimise "
            r"$$\dfrac{1}{2} {|w|}^2 + C \sum_i \xi_i$$",
            task="The stray circle has $m = -0.4$. What is its slack, and what does it pay at "
            "$C = 0.1$?",
            answer=r"$\xi = 1.4$, so it pays 0.14. Slack above 1 means the wrong side of the line.",
            scene=STRAY.changed(C=0.1, slack=True),
            step="end",
        ),
        Beat(
            title="Sweep C",
            text="A large $C$ makes slack dear, and a small $C$ makes it cheap. At $C = 100$, "
            "this SVM behaves just like the hard margin.",
            task="Lower $C$ slowly to 0.1. What do you give up, and what do you gain?",
            answer="You give up the stray circle, and the band grows from 0.6 to 4.5. It now "
            "follows the other ten.",
            scene=STRAY.changed(C=100, slack=True),
            controls=("C",),
            readouts=("width", "accuracy"),
            step="end",
        ),
        Beat(
            title="Too forgiving",
            text="If slack is nearly free, the cheapest plan is a tiny $w$ and an enormous "
            "band. There are 6 circles here, and 5 triangles.",
            task="What will the SVM predict at $C = 0.001$? Try it.",
            answer="That everything is a circle, the larger class. Choose $C$ by how well it does "
            "on points that it has not seen.",
            scene=STRAY.changed(C=0.1, shading=True),
            controls=("C",),
            readouts=("width", "accuracy"),
            step="end",
        ),
    ),
    question="Should one point overrule ten?",
    cover=2,
)
