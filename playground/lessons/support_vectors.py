"""Delete all the other points and nothing moves."""

from .lesson import Beat, Lesson, only, typed

ZEROS = [(-1, 0), (-3, -1), (-4, 1), (-2, -3), (1, -4), (-4, -3)]
ONES = [(3, 1), (0, 4), (4, 3), (2, 4), (4.5, 1.5), (3.5, 4.5)]
TWELVE = typed(ZEROS, ONES, model="svm", C="hard", **only("margins", "support"))
THREE = typed(ZEROS[:1], ONES[:2], **TWELVE.settings)

LESSON = Lesson(
    10,
    "Support vectors",
    (
        Beat(
            title="Who holds the line?",
            text="This is the widest band that fits between the classes. Three points touch its "
            "edges, and they are ringed: the **support vectors**. The weights $w$ and the "
            "bias $b$ describe the line.",
            task="Drag a point with no ring, keeping it on its side of the band. Then drag a "
            "ringed one into the band.",
            answer="The first changes nothing at all. The second pushes the band along with it.",
            scene=TWELVE,
            readouts=("w", "b"),
            step="end",
        ),
        Beat(
            title="Delete all the others",
            text="The line has $w = (0.4, 0.4)$ and $b = -0.6$. It was fitted to 12 points, and "
            "we are about to throw away 9 of them.",
            task="Sweep the eraser over every point with no ring. How far will the line move?",
            answer="Not at all. The 3 support vectors hold everything that the SVM has learnt.",
            scene=TWELVE,
            tool="erase",
            readouts=("w", "b"),
            step="end",
        ),
        Beat(
            title="Now delete one that matters",
            text="Only the support vectors are left. Each is a prop that stops the band from "
            "growing.",
            task="Erase one of the triangles. Will the band get wider or narrower?",
            answer="Wider, from 3.5 to 4.1. It swings round to lie square between the two points "
            "that remain.",
            scene=THREE,
            tool="erase",
            readouts=("width",),
            step="end",
        ),
        Beat(
            title="How hard does each push?",
            text=r"Each point $x_i$, with sign $s_i = \pm 1$, pushes on the band with a force "
            r"$\alpha_i$, drawn as a disc. Only support vectors have $\alpha_i > 0$, and "
            "the two sides balance: "
            r"$$w = \sum_i \alpha_i\, s_i\, x_i \qquad \sum_i \alpha_i\, s_i = 0$$",
            task=r"Each ringed triangle has $\alpha = 0.08$. What has the ringed circle? Check "
            "by working out $w$.",
            answer="0.16. Then $w$ = 0.08 (3, 1) + 0.08 (0, 4) − 0.16 (−1, 0) = (0.4, 0.4).",
            scene=TWELVE.changed(descent="smo"),
            step="end",
        ),
        Beat(
            title="Not only on the edge",
            text="Now the margin is soft: a point may break it, at a price $C = 1$. A support "
            r"vector is still any point with $\alpha > 0$.",
            task="Add a triangle (Class 1) deep among the circles, near (−3, −2). Will it get a "
            "ring?",
            answer="Yes. Every point inside the band, or on the wrong side, pushes with the "
            r"greatest force allowed: $\alpha = C$.",
            scene=TWELVE.changed(C=1, mistakes=True),
            readouts=("support",),
            label=1,
            step="end",
        ),
    ),
    question="How many points can we throw away?",
)
