"""Why a problem has no optimum to show."""

_MESSAGES = {
    "one class": "There is only one class: a boundary needs points of both classes.",
    "separable": "The classes are separable, completely or in part, so the likelihood has no "
    "maximum and the weights keep growing.",
    "inseparable": "These points are inseparable, so no hard margin exists.",
    "budget": "The exact optimum is beyond the budget of work and precision. Fewer points, "
    "simpler features or standardising may help.",
}


class NoOptimum(Exception):
    """`reason` is "one class", "separable", "inseparable" or "budget"."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return _MESSAGES[self.reason]
