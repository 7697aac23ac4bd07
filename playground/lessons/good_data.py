"""What overlap, imbalance, outliers and few points do to an SVM."""

from ..scene import scene_of
from .lesson import Beat, Lesson, only

CLEAN = scene_of(data="overlap", noise=0, model="svm", **only("margins", "support", "mistakes"))

LESSON = Lesson(
    17,
    "What makes good data",
    (
        Beat(
            title="Overlap",
            text="An SVM is happiest with a clear gap between the classes. Here, just 6 of the "
            "60 points hold the line: the ringed support vectors.",
            task="Raise the noise to 1. What will happen to the number of rings?",
            answer="It grows to 32, and accuracy falls to 80%. A crowd of support vectors is a "
            "sign of overlap.",
            scene=CLEAN.changed(mistakes=False),
            controls=("noise",),
            readouts=("support", "accuracy"),
            step="end",
        ),
        Beat(
            title="Imbalance",
            text="Only 6 of these 60 points are triangles. Breaking the margin is cheap, at a "
            "price of $C = 0.01$, and the SVM reports an accuracy of 90%.",
            task="Is that a good model? Look at the triangles, then raise $C$ to 1.",
            answer="It calls everything a circle. At $C = 1$ it finds 5 of the 6. Always check "
            "the rare class.",
            scene=CLEAN.changed(
                data="imbalanced", noise=0.5, seed=1, C=0.01, **only("shading", "mistakes")
            ),
            controls=("C",),
            readouts=("accuracy",),
            step="end",
        ),
        Beat(
            title="Outliers",
            text="An **outlier** lies far from the rest of its class. Whether it matters "
            "depends on which way it has strayed.",
            task="Add a triangle in the top right corner, then one in the bottom left. Which "
            "will matter?",
            answer="Only the second, on the wrong side. $C$ caps its pull, so the line survives; "
            "a hard margin would not.",
            scene=CLEAN.changed(data="blobs", n=20, noise=0.3),
            controls=("C",),
            readouts=("support",),
            label=1,
            step="end",
        ),
        Beat(
            title="Few points",
            text="Here are just 6 points from two overlapping clouds. Each **seed** draws "
            "another sample from the very same clouds.",
            task="Type seeds 1, 2 and 3, and watch the line. Then do the same with 200 points.",
            answer="With 6 points it swings through more than 80°. With 200, it stays within 10°.",
            scene=CLEAN.changed(n=6, noise=0.3, **only("shading")),
            controls=("seed", "n"),
            step="end",
        ),
    ),
    question="When should you distrust the line?",
    cover=2,
)
