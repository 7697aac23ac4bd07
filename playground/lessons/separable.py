"""No maximum, growing weights, and what l2 does."""

from .lesson import Beat, Lesson, only, typed

APART = typed([-3, -1], [1, 1.5, 2, 3, 3.5, 4], **only("shading"))
SOLVED = APART.changed(ascent="newton")

LESSON = Lesson(
    6,
    "When the classes separate",
    (
        Beat(
            title="Ever more certain",
            text="These classes are **separable**: one cut gets every point right. The scale "
            "multiplies the weight $w$ and the bias $b$ alike, so the cut stays put while "
            "the curve steepens.",
            task="Raise the scale. Where does the log-likelihood peak?",
            answer="Nowhere. It creeps towards 0, which is certainty, and a larger scale always "
            "does a little better.",
            scene=APART.changed(hand=(0, 0, 0, 1), scale=0.5),
            controls=("scale",),
            readouts=("w", "objective"),
        ),
        Beat(
            title="Training never finishes",
            text="Each point's error gets tiny but never reaches 0, and every point asks for a "
            "larger $w$. After 100 steps of gradient ascent, $w$ is 3.3.",
            task="Predict $w$ after 1,000 steps, and after 10,000. Then try them.",
            answer="5.4, then 7.6: ten times the work adds about 2.2. The answer depends on when "
            "you stop.",
            scene=APART.changed(rate=0.1, steps=100),
            controls=("steps",),
            readouts=("w", "objective"),
            step="end",
        ),
        Beat(
            title="Put a price on large weights",
            text="Eight points do not justify certainty. So we take a **penalty** of strength "
            r"$\lambda$ from the log-likelihood $\ell$, and maximise what is left: "
            r"$$\ell - \dfrac{\lambda}{2}\, {|w|}^2$$",
            task=r"Set $\lambda$ to 1. Is there a best $w$ now?",
            answer=r"Yes, $w = 1.1$. Beyond that, the penalty grows faster than $\ell$ does.",
            scene=SOLVED,
            controls=("l2",),
            readouts=("w",),
            step="end",
        ),
        Beat(
            title="Too high a price",
            text=r"A larger $\lambda$ squeezes $w$ towards 0, and the curve flattens. But the "
            "bias $b$ is never penalised.",
            task=r"At what height will the curve lie when $\lambda$ is 1,000? Predict, then try.",
            answer="0.75, not one half: 6 of the 8 points are triangles, and $b$ is free to say "
            "so.",
            scene=SOLVED.changed(l2=1),
            controls=("l2",),
            readouts=("w", "b"),
            step="end",
        ),
        Beat(
            title="One doubt is enough",
            text="The penalty is off again. A maximum needs something to push back against a "
            "growing $w$, and the data can do that too.",
            task="Add a circle (Class 0) among the triangles, at about 2.5. What happens to the "
            "cliff?",
            answer="It relaxes into a slope, and training converges. Certainty would now cost "
            "that one circle dearly.",
            scene=SOLVED,
            readouts=("w",),
            label=0,
            step="end",
        ),
    ),
    question="Why is a perfect fit a problem?",
    cover=2,
)
