"""The gradient as the sum of (y - h) x, and one plain step with its numbers."""

from .lesson import Beat, Lesson, only, typed

FIVE = typed(
    [(-3, 0), (1, -1)], [(3, 2), (1, 3), (-1, -2)], rate=0.1, steps=40, **only("shading", "arrow")
)

LESSON = Lesson(
    2,
    "One step uphill",
    (
        Beat(
            title="Start by knowing nothing",
            text=r"A point $x$ has the score $f = w \cdot x + b$, and the sigmoid turns that "
            "into $h$, its probability of class 1. Its **error** is $y - h$, where $y$ is "
            "its class. We start with weights $w = 0$ and bias $b = 0$, so there is no "
            "line yet.",
            task="What is the error of a triangle? And of a circle?",
            answer="Every $h$ is 0.5, so each triangle's error is +0.5 and each circle's is −0.5.",
            scene=FIVE,
            readouts=("w", "b"),
            step=0,
        ),
        Beat(
            title="Every point pulls",
            text=r"The **gradient** $g$ is the direction in which the log-likelihood $\ell$ "
            "rises fastest. Each point $i$ adds its own position, weighted by its error: "
            r"$$g_w = \sum_i (y_i - h_i)\, x_i \qquad g_b = \sum_i (y_i - h_i)$$",
            task="The triangles' positions add up to (3, 3), and the circles' to (−2, −1). What "
            "are $g_w$ and $g_b$?",
            answer="$g_w$ = 0.5 (3, 3) − 0.5 (−2, −1) = (2.5, 2), towards the triangles. Three "
            "errors up and two down leave $g_b = 0.5$.",
            scene=FIVE,
            step=0,
        ),
        Beat(
            title="Take the step",
            text="We have $g_w = (2.5, 2)$ and $g_b = 0.5$. **Gradient ascent** moves a little "
            r"way in that direction, and the **rate** $\eta = 0.1$ says how little: "
            r"$$w \leftarrow w + \eta\, g_w \qquad b \leftarrow b + \eta\, g_b$$",
            task="Predict $w$ and $b$, then step forward once.",
            answer=r"$w = (0.25, 0.2)$ and $b = 0.05$. A line appears, and $\ell$ rises from −3.47 "
            "to −2.79.",
            scene=FIVE,
            readouts=("w", "b", "objective"),
            step=0,
        ),
        Beat(
            title="And again",
            text="The errors have changed, so $g$ has too. Each point adds its error times "
            "$(1, x_i)$ to $g = (g_b, g_w)$.",
            task="Which error is largest now? Find its term in **Arithmetic**.",
            answer="The triangle at (−1, −2) has $h$ = 0.35, so it adds 0.65 (1, −1, −2).",
            scene=FIVE.changed(view="table"),
            controls=("view",),
            step=1,
        ),
        Beat(
            title="Until the pulls cancel",
            text="Points on the wrong side pull hardest, and confident, correct ones hardly "
            "pull at all. At the summit the pulls cancel, so $g = 0$ and the steps shrink to "
            "nothing.",
            task=r"Press Play. At the summit $g_b = \sum_i (y_i - h_i)$ is 0, so what must the "
            "five probabilities add up to?",
            answer="3, the number of triangles. The fitted model expects just as many as there "
            "are.",
            scene=FIVE.changed(optimum=True, pulls=True),
            readouts=("w", "b"),
            curve=True,
            step=1,
        ),
    ),
    question="Can you do the first step on paper?",
    cover=5,
)
