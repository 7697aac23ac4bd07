"""One stretched axis changes the SVM's answer and stalls gradient ascent."""

from .lesson import Beat, Lesson, only, typed

ZEROS = [(-1, -1), (1.5, -3), (-2, -4), (-4, -2)]  # the test share holds out the second
ONES = [(1, 1), (2, 4), (4, 2)]
IN_CM = typed(
    ZEROS,
    ONES,
    ("Extra length (cm)", "Extra width (cm)"),
    model="svm",
    C="hard",
    test=0.15,
    **only("shading", "margins", "mistakes"),
)
MIXED = ("Extra length (mm)", "Extra width (cm)")
IN_MM = typed(
    [(10 * length, width) for length, width in ZEROS],
    [(10 * length, width) for length, width in ONES],
    MIXED,
    **IN_CM.settings,
)
STALLED = typed(
    [(-30, -2), (-30, 1), (-20, -1), (0, -3), (20, -2), (10, 1)],
    [(30, 2), (30, -1), (20, 1), (0, 3), (-20, 2), (-10, -1)],
    MIXED,
    rate=0.001,
    steps=30,
    **only("shading", "optimum"),
)

LESSON = Lesson(
    16,
    "Units matter",
    (
        Beat(
            title="Both in centimetres",
            text="Each point is a leaf: how much longer and wider it is than usual. The SVM "
            "finds the widest band between the solid points. The hollow circle is a new "
            "leaf, and it gets that one right.",
            task="Suppose that we had measured length in millimetres. Should the verdict on the "
            "new leaf change?",
            answer="It should not: they are the same leaves. But a margin is a distance, and "
            "distances depend on units.",
            scene=IN_CM,
            readouts=("test",),
            step="end",
        ),
        Beat(
            title="Stretch one axis",
            text="The same leaves, with every length multiplied by 10. Almost all the distance "
            "between two points now lies along one axis.",
            task="Which way will the boundary run? Press Play.",
            answer="Nearly upright: width is all but ignored, and the new leaf is called a "
            "triangle.",
            scene=IN_MM,
            step=0,
        ),
        Beat(
            title="Standardise",
            text=r"To **standardise** a column $x$, take away its mean $\mu$ and divide by its "
            r"standard deviation $\sigma$. The units cancel: $$z = \dfrac{x - \mu}{\sigma}$$",
            task="Tick **Standardise**. Which of the two answers comes back?",
            answer="The first, and the new leaf is a circle again. Now any choice of units gives "
            "this same answer.",
            scene=IN_MM,
            controls=("standardise",),
            readouts=("test",),
            step="end",
        ),
        Beat(
            title="Gradient ascent stalls",
            text="Logistic regression's best boundary, in green, does not depend on units, but "
            r"the climb to it does. The weight on length needs a tiny rate $\eta$, and the "
            "weight on width needs a large one.",
            task="Find a rate that ends within 0.1% of the best in these 30 steps. Can "
            "**Automatic**?",
            answer="No: 0.001 crawls, and 0.003 overshoots. Automatic ends 35% short; step back "
            "from the exact optimum to see where.",
            scene=STALLED,
            controls=("rate",),
            curve=True,
            step="end",
        ),
        Beat(
            title="One rate for all",
            text="Once the columns have the same spread, the hill is about as steep one way as "
            "the other. A single rate then suits both weights.",
            task="Tick **Standardise**, set the rate to 0.5, and step forward. When is the gap "
            "under 0.1%?",
            answer="After just 3 steps. It is the same boundary, reached by a far easier climb.",
            scene=STALLED,
            controls=("standardise", "rate"),
            readouts=("gap",),
            curve=True,
            step=0,
        ),
    ),
    question="Can a change of units change the verdict?",
)
