"""Too small, too large, momentum and Newton, on the landscape."""

from .lesson import Beat, Lesson, only, typed

VALLEY = typed(
    [-1, 0, 0.5, 1, 2, 3],
    [1.5, 2.5, 3.5, 4, 4.5],
    view="landscape",
    rate=0.1,
    steps=100,
    **only("optimum"),
)

LESSON = Lesson(
    3,
    "How big a step?",
    (
        Beat(
            title="The landscape",
            text="Each spot on the map is a weight $w$ and a bias $b$. Stronger green is a higher "
            "log-likelihood, and the star is the summit.",
            task="Click or tap the map to start elsewhere. Can you get trapped?",
            answer="Never: there is one summit, on a long, narrow ridge.",
            scene=VALLEY.changed(steps=300),
        ),
        Beat(
            title="Too small",
            text=r"A step is the gradient times the **rate** $\eta$. At $\eta = 0.002$, all 100 "
            "steps go uphill, and get almost nowhere.",
            task="Raise the rate. What does it take to reach the star?",
            answer="About 0.1, which closes the gap to 0.1% by step 90.",
            scene=VALLEY.changed(rate=0.002),
            controls=("rate",),
            readouts=("gap",),
            step="end",
        ),
        Beat(
            title="Too large",
            text="If a rate of 0.1 is good, is 0.5 five times better? The gradient only knows "
            "the slope where it stands.",
            task="Predict the path, then step forward or press Play.",
            answer="It leaps across the ridge, to and fro, and never settles.",
            scene=VALLEY.changed(rate=0.5, steps=30),
            controls=("rate",),
            step=0,
        ),
        Beat(
            title="Momentum",
            text=r"**Momentum** adds a share $\beta$ of the last move to each step. With "
            r"$\beta = 0$, this is plain ascent at the timid rate of 0.01.",
            task=r"Raise $\beta$ to 0.9, and then to 0.99.",
            answer="0.9 gathers speed and arrives. 0.99 sails far past.",
            scene=VALLEY.changed(ascent="momentum", rate=0.01, momentum=0),
            controls=("momentum", "rate"),
            step="end",
        ),
        Beat(
            title="Newton's method",
            text="Newton divides the gradient $g$ by the curvature $H$, and steps by "
            "$H^{-1} g$: far along the ridge, gently across it.",
            task="Plain ascent took 90 steps. Guess Newton's, then step forward.",
            answer="Just 3 to close the gap to 0.1%, though each costs more.",
            scene=VALLEY.changed(ascent="newton", steps="auto"),
            readouts=("gap",),
            step=0,
        ),
    ),
    question="Is a larger step a faster one?",
    cover=2,
)
