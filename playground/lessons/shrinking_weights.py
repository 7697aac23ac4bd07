"""An L2 penalty shrinks every weight, and an L1 penalty sets some to exactly 0."""

from ..scene import scene_of
from .lesson import Beat, Lesson, only

RING = scene_of(
    data="circles",
    noise=0.5,
    features="polynomial",
    degree=6,
    standardise=True,
    view="weights",
    **only("shading"),
)
TWO = scene_of(view="landscape", **only("shading"))

LESSON = Lesson(
    19,
    "Shrinking weights",
    (
        Beat(
            title="Many small weights",
            text="Degree 6 gives 27 features, each with a weight. The **L2 penalty** charges "
            r"$\lambda$ for half the sum of their squares.",
            task=r"Raise $\lambda$ to 100. How many weights reach 0?",
            answer="None. Near 0 a square costs almost nothing, so every weight stays.",
            scene=RING.changed(l2=1),
            controls=("l2",),
            step="exact",
        ),
        Beat(
            title="A few large ones",
            text="The **L1 penalty** charges for the sum of their sizes. Its price does not fade "
            "near 0, so a weight must earn its place.",
            task="Raise the L1 penalty to 5. Which weights are left?",
            answer="Just 2, for $x_1^6$ and $x_2^6$, and they get 58 of the 60 points right.",
            scene=RING.changed(l1=0.1, ascent="proximal"),
            controls=("l1",),
            step="exact",
        ),
        Beat(
            title="The circle",
            text="Now there are two weights. The optimum is where a curve of equal likelihood "
            "touches a **circle** of equal L2 penalty.",
            task=r"Raise $\lambda$ to 30. Does it stop on an axis?",
            answer="No. A circle has no corner, and $w_1$ is still −0.09.",
            scene=TWO.changed(l2=1),
            controls=("l2",),
            readouts=("w",),
            step="exact",
        ),
        Beat(
            title="The diamond",
            text="Weights of equal L1 penalty form a **diamond**, with its corners on the axes.",
            task="Raise the L1 penalty to 10, and on to 30. Where do they touch?",
            answer="At a corner both times, where $w_1$ is exactly 0. The boundary lies level.",
            scene=TWO.changed(l1=1, ascent="proximal"),
            controls=("l1",),
            readouts=("w",),
            step="exact",
        ),
    ),
    question="Which features can a model do without?",
    cover=2,
)
