"""From a point's distance to the line, through the free scale, to minimising |w|² / 2."""

from .lesson import Beat, Lesson, only, typed

TEN = typed(
    [(-2, -1), (-4, -1), (-3, -3), (-1, -3), (0, -4)],
    [(2, 1), (-2, 4), (2, 4), (4, 1), (4, 3)],
    model="svm",
    C="hard",
    **only(),
)
TILTED = TEN.changed(hand=(3, -4, 0.75, -1))
FAR, NEAREST = 7, 6  # the triangles at (2, 4) and (-2, 4)

LESSON = Lesson(
    8,
    "The widest margin",
    (
        Beat(
            title="How far from the line?",
            text=r"The line is where the **score** $f = w \cdot x + b$ is 0, and the weights $w$ "
            "point straight across it. Walk one unit along $w$, and $f$ rises by its "
            "length $|w|$. So a point $x$ lies at this distance from the line: "
            r"$$\text{distance} = \dfrac{|f|}{|w|}$$",
            task="Here $w = (4, 3)$ and $b = 0$. How far away is the triangle at (2, 4)? Check "
            "by clicking or tapping it.",
            answer="$f = 20$ and ${|w|} = 5$, so it is 4 away.",
            scene=TILTED.changed(scale=5, arrow=True),
            tool="measure",
        ),
        Beat(
            title="The scale is free",
            text="Let the sign $s$ be +1 for a triangle and −1 for a circle. A point's "
            "**functional margin** is $s f$, which is positive on its own side. Its "
            "**geometric margin** is $s f / {|w|}$.",
            task="Which of the two changes if you double $w$ and $b$? Set the scale to 2.",
            answer="The functional margin doubles, from 4 to 8. The geometric margin stays at 4, "
            "for the line has not moved.",
            scene=TILTED.changed(chosen=FAR, arrow=True),
            controls=("scale",),
            readouts=("functional", "geometric"),
        ),
        Beat(
            title="Spend that freedom",
            text="A line's **margin** is its distance to the nearest point. We may choose any "
            "scale, so choose the one that gives this point $s f = 1$. The dashed lines, "
            r"where $f = \pm 1$, will then just touch it.",
            task="Find that scale, which is $|w|$, for this new line. How does it give you the "
            "margin?",
            answer="${|w|} = 2$, and the margin is $1 / {|w|} = 0.5$. A wide margin is a short "
            "$w$.",
            scene=TEN.changed(hand=(3, -3.5, 0.75, -0.5), chosen=NEAREST, scale=0.5, margins=True),
            controls=("scale",),
            readouts=("functional", "geometric"),
        ),
        Beat(
            title="Try to beat it",
            text="Many lines separate these points. The one with the widest margin leaves the "
            "most room for error. Drag the line to shift it, and drag a grip to turn it.",
            task="How wide a margin can you find? Then reveal the optimum.",
            answer="2, and no line beats it. It is equally far from two triangles and one circle.",
            scene=TEN.changed(hand=(3, 0, -3, 0), mistakes=True),
            controls=("reveal",),
        ),
        Beat(
            title="The support vector machine",
            text="Widening $1 / {|w|}$ means shrinking $|w|$, while every point $i$ stays out "
            r"of the band. That is the **hard-margin SVM**: $$\text{minimise } \dfrac{1}{2} "
            r"{|w|}^2 \quad \text{subject to } s_i f_i \ge 1$$",
            task="The best margin was 2. Predict $|w|$ and the width of the whole band, then "
            "press Play.",
            answer="$w = (0.3, 0.4)$, so ${|w|} = 0.5$, and the band is $2 / {|w|} = 4$ wide.",
            scene=TEN.changed(margins=True),
            readouts=("w", "width"),
            step=0,
        ),
    ),
    question="Of all the lines that work, which is safest?",
    cover=3,
)
