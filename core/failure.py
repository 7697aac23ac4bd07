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
    With more than two classes, a `message` replaces the usual one, to say which are meant.
    """

    def __init__(self, reason: str, detail: str = "", message: str = "") -> None:
        super().__init__(reason, detail, message)
        self.reason, self.detail, self._message = reason, detail, message

    def __str__(self) -> str:
        return self._message or _MESSAGES[self.reason, self.detail]
