"""Every setting of a scene: those that `core` declares, and those that only shape the picture."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Any
from urllib.parse import parse_qsl, urlencode

import core
from core import MODELS
from core.settings import Choice, Range, Setting, Switch

from .points import LARGEST


@dataclass(frozen=True)
class Numbers:
    """A list of numbers that a gesture or a row of boxes sets. It is empty until then."""

    key: str
    lengths: range
    default: tuple[float, ...] = ()

    def check(self, value: Any) -> tuple[float, ...]:
        parts = value.split(",") if value and isinstance(value, str) else value
        try:
            numbers = tuple(float(part) for part in parts)
        except (TypeError, ValueError, OverflowError) as error:
            raise ValueError(f"{self.key} must be a list of numbers.") from error
        if numbers and len(numbers) not in self.lengths:
            raise ValueError(f"{self.key} has the wrong count of numbers.")
        if not all(abs(number) <= 1000 * LARGEST for number in numbers):
            raise ValueError(f"{self.key} holds a number that is too large.")
        return numbers


class Ranges(Numbers):
    def check(self, value: Any) -> tuple[float, ...]:
        numbers = super().check(value)
        for low, high in zip(numbers[::2], numbers[1::2], strict=True):
            if not high - low > max(1e-9 * abs(high), 1e-30):
                raise ValueError("Each range must run from a lower number to a higher one.")
        return numbers


@dataclass(frozen=True)
class Pinned:
    """Another run's training settings, written as a query. Empty while nothing is pinned."""

    key: str
    default: str = ""

    def check(self, value: Any) -> str:
        if not isinstance(value, str):
            raise ValueError(f"{self.key} must be text.")
        return value and self.write(self.read(value))

    def read(self, query: str) -> dict[str, Any]:
        values = checked(TRAINING, dict(parse_qsl(query)))
        if values["model"] not in MODELS:
            raise ValueError("A ghost is one model, not both.")
        return values

    def write(self, values: Mapping[str, Any]) -> str:
        keys = [key for key, setting in TRAINING.items() if values[key] != setting.default]
        return urlencode({key: spelled(values[key]) for key in ["model", *keys]}, safe=",")


Declared = Setting | Numbers | Pinned


def _labels(registry: Mapping[str, Any]) -> dict[str, str]:
    return {key: kind.label for key, kind in registry.items()}


def _by_key(settings: Iterable[Declared]) -> dict[str, Declared]:
    return {setting.key: setting for setting in settings}


def _optimiser_choice(key: str, model: str, label: str) -> Choice:
    options = _labels(core.OPTIMISERS[model])
    return Choice(key, label, "How the next step is chosen.", next(iter(options)), options)


MODEL = Choice(
    "model",
    "Model",
    "Logistic regression makes the labels likely; an SVM makes the margin wide.",
    default="logistic",
    options={"logistic": "Logistic", "svm": "SVM", "both": "Both"},
)
FEATURES = Choice(
    "features",
    "Features",
    "What the model sees of each point. Anything but linear can bend the boundary.",
    default="linear",
    options=_labels(core.FEATURES),
)
OPTIMISER = {
    "logistic": _optimiser_choice("ascent", "logistic", "Logistic optimiser"),
    "svm": _optimiser_choice("descent", "svm", "SVM optimiser"),
}
STANDARDISE = Switch(
    "standardise", "Standardise", "Give each column mean 0 and spread 1 before training."
)
START = Numbers("start", range(2, 5002))  # (b, w...) in the units that the model sees
GHOST = Pinned("ghost")

TEST = Range("test", "Test share", "Hold out this share of the points, drawn hollow.", 0, 0, 0.5)
SPLIT = Range(
    "split",
    "Split seed",
    "Which points are held out, and how the folds are drawn.",
    0,
    0,
    99,
    whole=True,
)

TABS = {
    "Training": {"curve": "Curve", "landscape": "Landscape", "arithmetic": "Arithmetic"},
    "Model": {
        "table": "Points",
        "coefficients": "Equation",
        "weights": "Weights",
        "loss": "Loss",
        "lifted": "Lifted view",
        "dual": "Dual",
    },
    "Evaluation": {
        "roc": "ROC",
        "validation": "Cross-validation",
        "side_by_side": "Side by side",
        "calibration": "Calibration",
    },
}
VIEW = Choice(
    "view",
    "View",
    "Another picture of the same step.",
    default="curve",
    options={key: label for views in TABS.values() for key, label in views.items()},
)
THRESHOLD = {
    "logistic": Range(
        "threshold", "Threshold", "Predict class 1 above this probability.", 0.5, 0.01, 0.99
    ),
    "svm": Range("cutoff", "Score cut-off", "Predict class 1 above this score.", 0, -3, 3),
}
PAGE = Range("page", "Page", "Which rows the table shows.", 1, 1, core.MAX_POINTS, whole=True)
FOLDS = Range("folds", "Folds", "Each is held out in turn.", 5, 2, 10, whole=True)
SYMBOLS = {"gamma": "γ", "degree": "degree", "C": "C", "l2": "λ", "l1": "λ₁"}
MAP = "map"
VARY = Choice(
    "vary", "Vary", "The setting to compare values of.", MAP, {MAP: "Penalty and γ", **SYMBOLS}
)

HAND = Numbers("hand", range(4, 5))  # two grips on a hand-placed line: x, y, x, y
SCALE = Range(
    "scale", "Scale of (w, b)", "Multiply w and b alike: the line stays put.", 1, 0.05, 20, log=True
)
CHOSEN = Range("chosen", "Chosen point", "The id of the measured point.", -1, -1, 2**40, whole=True)

BUMP = Range("bump", "Kernel bump", "The id of a support vector.", -1, -1, 2**40, whole=True)
PROBE = Numbers("probe", range(1, 3))  # a place at which to show the prediction
ZOOM = Ranges("zoom", range(2, 5, 2))  # the low and high end of each axis
FOCUS = Choice(
    "focus",
    "Single out",
    "Shows the line of one class or pair, and takes it to the views that need two classes.",
    default="all",
    options={"all": "All classes"}
    | {str(k): f"Class {k}" for k in range(core.MAX_CLASSES)}
    | {f"{j}-{k}": f"{j} against {k}" for j, k in combinations(range(core.MAX_CLASSES), 2)},
)

LAYERS = (
    Switch("shading", "shading", "Deeper colour is a more confident prediction.", True),
    Switch("margins", "margins", "Where the score is −1 and +1.", True),
    Switch("support", "support vectors", "The points that hold the optimum in place.", True),
    Switch("proportions", "proportions", "The share of class 1 among nearby points.", True),
    Switch("mistakes", "mistakes", "Points on the wrong side of the boundary."),
    Switch("pulls", "pulls", "How each point pushes the boundary: its term in the gradient."),
    Switch("pulling", "pulling points", "The points that this step's gradient comes from."),
    Switch("slack", "slack", "How far a point falls short of its margin."),
    Switch("residuals", "residuals", "y − h: how far a point's probability is from its class."),
    Switch("arrow", "w", "The direction in which the score rises."),
    Switch("optimum", "optimum", "The exact optimum, where the run is heading."),
    Switch("numbers", "numbers", "Each point's number, as in the tables."),
    Switch("confidence", "95% band", "Where the true curve or boundary could plausibly lie."),
    Switch("resample", "resample", "The best fits to bootstrap samples of the training points."),
)
# The layers that a view turns on while it is open.
VIEW_LAYERS = {
    "landscape": ("optimum",),
    "arithmetic": ("pulls", "numbers"),
    "table": ("numbers",),
    "roc": ("mistakes",),
}

_PARTS: list[Any] = [*MODELS.values(), *core.FEATURES.values()]
_PARTS += [kind for kinds in core.OPTIMISERS.values() for kind in kinds.values()]
PARAMETERS = _by_key(setting for part in _PARTS for setting in part.settings)
TRAINING = _by_key([MODEL, FEATURES, *OPTIMISER.values(), STANDARDISE, *PARAMETERS.values(), START])
SETTINGS = TRAINING | _by_key(
    [
        TEST,
        SPLIT,
        GHOST,
        VIEW,
        *THRESHOLD.values(),
        PAGE,
        FOLDS,
        VARY,
        HAND,
        SCALE,
        CHOSEN,
        BUMP,
        PROBE,
        ZOOM,
        FOCUS,
        *LAYERS,
    ]
)


def checked(declared: Mapping[str, Declared], values: Mapping[str, Any]) -> dict[str, Any]:
    """A value for every declared setting: the given one if it is valid, else an error."""
    if unknown := values.keys() - declared.keys():
        raise ValueError(f"There is no setting called {str(min(unknown))[:40]!r}.")
    return {
        key: setting.check(values[key]) if key in values else setting.default
        for key, setting in declared.items()
    }


def spelled(value: Any) -> str:
    """A value as a link writes it, which `check` reads back exactly."""
    if isinstance(value, tuple):
        return ",".join(map(spelled, value))
    return str(int(value) if isinstance(value, bool) else value).removesuffix(".0")
