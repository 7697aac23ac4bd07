"""What a weight means, as an odds ratio, and how far 23 flights can pin it down."""

from ..scene import scene_of
from .lesson import Beat, Lesson, only

FLIGHTS = scene_of(data="challenger", ascent="newton", **only())

LESSON = Lesson(
    5,
    "Reading the odds",
    (
        Beat(
            title="From probability to odds",
            text="The curve gives the probability $h$ of O-ring damage on a shuttle flight. The "
            "**odds** are $h / (1 - h)$: damaged flights for each sound one.",
            task="At 60°F the probability is 0.75. What are the odds?",
            answer="0.75 / 0.25, or 3 to 1. Odds can grow for ever, while $h$ stops at 1.",
            scene=FLIGHTS.changed(probe=(60,)),
            step="end",
        ),
        Beat(
            title="A weight is a multiplier",
            text="The score $f$ is the logarithm of the odds. So one more degree adds $w$ to $f$, "
            "and multiplies the odds by $e^w$, the **odds ratio**.",
            task="The odds are 3 at 60°F. What are they at 70°F?",
            answer="Ten degrees multiply them by 0.793 ten times over, which leaves 0.3.",
            scene=FLIGHTS.changed(view="coefficients"),
            step="end",
        ),
        Beat(
            title="Could it be luck?",
            text="Other flights would have given another $w$. The **standard error** says by about "
            "how much.",
            task="If cold did not matter, the odds ratio would be 1. Is 1 in its interval?",
            answer="Not quite: it runs from 0.641 to 0.98. Luck alone gives a $z$ this far from 0 "
            "with chance $p = 0.032$.",
            scene=FLIGHTS.changed(view="coefficients"),
            step="end",
        ),
        Beat(
            title="Fly them again",
            text="We cannot fly again, but we can **resample**: draw 23 flights from these 23, "
            "with repeats, and fit them. Each thin curve is one such fit.",
            task="Where do the curves agree best: near 60°F, or near 75°F?",
            answer="Near 75°F, among many flights. Only 4 were launched below 65°F.",
            scene=FLIGHTS.changed(resample=True),
            step="end",
        ),
        Beat(
            title="The morning of the launch",
            text="The **95% band** comes from the standard errors. Challenger's morning was 31°F, "
            "and the coldest flight before it was at 53°F.",
            task="The curve says that damage is all but certain. How low does the band go there?",
            answer="To 0.48. Even that is a grave risk, and it trusts the curve's shape far beyond "
            "the data.",
            scene=FLIGHTS.changed(confidence=True, probe=(31,)),
            step="end",
        ),
    ),
    question="What does a weight mean, and how sure is it?",
    cover=5,
)
