"""Accuracy flatters a model that misses a rare class; recall, precision and balancing."""

import numpy as np

from .lesson import Beat, Lesson, only, typed

_SCATTER = 1.3 * np.random.RandomState(9).normal(size=(100, 2))
_HEALTHY, _ILL = _SCATTER[:90] + np.array([-0.8, -0.6]), _SCATTER[90:] + np.array([1.2, 1.0])
CLINIC = typed(
    _HEALTHY.round(1).tolist(), _ILL.round(1).tolist(), ascent="newton", **only("mistakes")
)

LESSON = Lesson(
    18,
    "Rare classes",
    (
        Beat(
            title="A flattering score",
            text="Of these 100 patients, 10 are ill: the triangles. The best line is right about "
            "93% of the patients, which sounds like good news.",
            task="How would a doctor score who told everyone that they were well?",
            answer="90%, without looking at a single test. The line itself misses 6 of the 10 "
            "who are ill.",
            scene=CLINIC,
            readouts=("accuracy",),
            step="end",
        ),
        Beat(
            title="Recall and precision",
            text="**Recall** is the share of a class that is found. **Precision** is the share "
            "of the alarms that are right.",
            task="Find both for the triangles in the table.",
            answer="Recall is 4 of 10, and precision 4 of 5.",
            scene=CLINIC.changed(view="roc"),
            step="end",
        ),
        Beat(
            title="Balance the classes",
            text="The fit adds up one loss a point, so the many outvote the few. **Balancing** "
            "makes each triangle weigh as much as 9 circles. **Balanced accuracy** is the mean of "
            "the classes' recalls.",
            task="Tick Balance classes. Which scores rise, and which falls?",
            answer="Recall rises from 40% to 90%, and balanced accuracy with it. Accuracy falls "
            "to 84%, since false alarms rise from 1 to 15.",
            scene=CLINIC,
            controls=("class_weight",),
            readouts=("accuracy", "recall", "balanced"),
            step="end",
        ),
        Beat(
            title="Or move the threshold",
            text="Balancing inflates $h$: its mean goes from the true 0.1 to 0.26. Here it is "
            "off again.",
            task="Lower the threshold to 0.1. What do you find?",
            answer="The same 9 found and 15 false alarms, with $h$ still honest.",
            scene=CLINIC.changed(view="roc"),
            controls=("threshold",),
            step="end",
        ),
    ),
    question="Can 93% right be a poor result?",
)
