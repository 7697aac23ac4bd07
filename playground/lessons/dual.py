"""The SVM's second problem: a floor under the objective, and the door to kernels."""

from ..scene import scene_of
from .lesson import Beat, Lesson, only

SMO = {"model": "svm", "descent": "smo", **only("margins", "support")}
TWENTY = scene_of(data="overlap", n=20, **SMO)

LESSON = Lesson(
    12,
    "The dual",
    (
        Beat(
            title="A second problem",
            text=r"The **primal** problem chooses a line. The **dual** chooses how hard each point "
            r"pushes, $\alpha_i$, and the line follows: $w = \sum_i \alpha_i s_i x_i$.",
            task=r"We start with every $\alpha$ at 0, and so with $w = 0$. What is each objective?",
            answer="The dual is 0. The primal is 20, since each of the 20 points pays 1.",
            scene=TWENTY.changed(view="dual"),
            step=0,
        ),
        Beat(
            title="A floor and a ceiling",
            text=r"**SMO** changes two $\alpha$ at each step. Every value of the dual is a floor "
            "under the best objective, and every value of the primal is a ceiling.",
            task="Press Play. Which of the two never turns back?",
            answer="The dual. They meet at 9.5, which proves that no line is better.",
            scene=TWENTY.changed(view="dual"),
            step=0,
        ),
        Beat(
            title="Three kinds of point",
            text=r"The discs show each $\alpha$ at the optimum. A point beyond its margin has "
            r"$\alpha = 0$, and one that falls short of it has the most allowed, $\alpha = C$.",
            task=r"Where must a point be if its $\alpha$ is in between? Find them.",
            answer="Exactly on a margin. There are 2 here, while 9 push with all of $C$ and 9 do "
            "not push at all.",
            scene=TWENTY,
            step="end",
        ),
        Beat(
            title="Only dot products",
            text=r"The points enter the dual only as $x_i \cdot x_j$. Any **kernel** "
            "$k(x_i, x_j)$ can take that place.",
            task="Set the features to RBF. What changes in the dual?",
            answer=r"Only that product. It still has 40 unknowns, one $\alpha$ a point, and now "
            "every point is on its own side.",
            scene=scene_of(data="circles", n=40, view="dual", **SMO),
            controls=("features",),
            step="end",
        ),
    ),
    question="How can we know that no line is better?",
    cover=3,
)
