"""The sigmoid, the likelihood as a product, and why we take its log."""

from ..scene import scene_of
from .lesson import Beat, Lesson, only, typed

UPRIGHT = (0, -2.5, 0, 2.5)
FOUR = typed([-4, 2], [-2, 4], hand=UPRIGHT, **only())
TWENTY = scene_of(data="overlap", n=20, noise=0.5, seed=3, hand=UPRIGHT, **only("shading"))

LESSON = Lesson(
    1,
    "Fit by hand",
    (
        Beat(
            title="From a score to a probability",
            text="Each point has a position $x$ and a class $y$: 0 for a circle, 1 for a "
            "triangle. A weight $w$ and a bias $b$ give it a **score** $f = wx + b$. The "
            "**sigmoid** squashes the score into $h$, the probability of class 1: "
            r"$$h = \dfrac{1}{1 + e^{-f}}$$",
            task="Drag the upright line, then raise the scale. What changes, and what never does?",
            answer="The curve slides, then steepens. On the line itself $f = 0$, so there $h$ is "
            "always 0.5.",
            scene=typed(
                [-4.5, -3.5, -2.5, -0.5, 1.5],
                [-1.5, 0.5, 2.5, 3.5, 4.5],
                hand=(-2, 0, -2, 1),
                **only("shading"),
            ),
            controls=("scale",),
            readouts=("w", "b"),
        ),
        Beat(
            title="The likelihood is a product",
            text="The curve gives a point's true class the probability $p = h$ for a triangle, "
            "and $p = 1 - h$ for a circle. The points are independent, so the "
            "**likelihood** $L$ of all their classes is a product: "
            r"$$L = p_1 \times p_2 \times p_3 \times p_4$$",
            task="From left to right, $h$ is 0.1, 0.25, 0.75 and 0.9. What is $L$?",
            answer="0.9 × 0.25 × 0.25 × 0.9, about 0.05. The two surprises in the middle cost the "
            "most.",
            scene=FOUR.changed(scale=0.55),
        ),
        Beat(
            title="Why we take the log",
            text="With 60 points, $L$ is a product of 60 numbers below 1; with 2,000, a "
            r"computer rounds it to 0. So we use the **log-likelihood** $\ell$, which turns "
            "the product into a sum over the points $i$: "
            r"$$\ell = \log L = \sum_i \log p_i$$",
            task=r"Read $\ell$. How small is $L$? Could $\ell$ and $L$ disagree about which line "
            "is best?",
            answer=r"$L = e^{\ell}$ is about $10^{-17}$. They never disagree, because the log "
            "rises whenever $L$ does.",
            scene=scene_of(data="overlap1d", hand=(-2, 0, -2, 1), **only("shading")),
            readouts=("objective",),
        ),
        Beat(
            title="Your turn",
            text=r"With two coordinates, the score is $f = w \cdot x + b$, and the **boundary** "
            "$f = 0$ is a line. Drag the line to shift it, and drag a grip to turn it. The "
            "scale says how sure the model is.",
            task="How close to 100% of the best can you get? Then reveal the optimum.",
            answer=r"The best line has $\ell = -8.77$, at a scale of about 1.5. Even that one gets "
            "only 80% of the points right.",
            scene=TWENTY,
            controls=("scale", "flip", "reveal"),
            readouts=("objective", "accuracy"),
        ),
        Beat(
            title="Let the machine climb",
            text="**Training** does just what you did: nudge $w$ and $b$, and keep going while "
            r"$\ell$ rises. This line is a dreadful start, with most points on the wrong "
            "side.",
            task="Press **Train from here**. Will it end worse than it would from a good start?",
            answer=r"No: it reaches $\ell = -8.77$ again. This hill has one summit, and every way "
            "up leads to it.",
            scene=TWENTY.changed(hand=(-3, 0, 3, 1)),
            controls=("train", "by-hand"),
            readouts=("objective", "accuracy"),
        ),
    ),
    question="What makes one line better than another?",
    cover=4,
)
