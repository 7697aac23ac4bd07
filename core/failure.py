"""Why a problem has no optimum to show."""

_MESSAGES = {
    ("one class", ""): "There is only one class: a boundary needs points of both classes.",
    ("separable", "complete"): "The classes are separable, so the likelihood has no maximum and "
    "the weights keep growing.",
    ("separable", "quasi"): "Some points are separable from the other class and the rest lie on "
    "the boundary (quasi-separation), so the likelihood has no maximum.",
    ("inseparable", ""): "These points are inseparable, so no hard margin exists.",
    ("budget", "precision"): "The exact optimum is beyond the precision of floating point. "
    "Simpler features, a smaller C or standardising may help.",
    ("budget", "work"): "The exact optimum is beyond the solver's budget of steps and memory. "
    "Fewer points or a smaller gamma may help.",
}


class NoOptimum(Exception):
    """`reason` is "one class", "separable", "inseparable" or "budget".

    `detail` tells "complete" from "quasi" separation, and a budget of "precision" from "work".
    """

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(reason, detail)
        self.reason, self.detail = reason, detail

    def __str__(self) -> str:
        return _MESSAGES[self.reason, self.detail]
