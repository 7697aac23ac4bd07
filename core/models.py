"""The two models. Each is a loss on the margin m = s f(x), plus a penalty on w but never on b."""

import math
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, require_positive
from .features import Features, Linear
from .settings import Beyond, Range, Setting

L2 = Range(
    "l2",
    "Penalty λ",
    "A larger λ keeps the weights small, so the probabilities change gently.",
    0.0,
    0.001,
    1000,
    log=True,
    zero=True,
)
COST = Range(
    "C",
    "C",
    "The price of a point inside the margin. A larger C gives a narrower, stricter band.",
    1.0,
    0.001,
    10_000,
    log=True,
    beyond=Beyond("hard", "Hard margin", math.inf),
)
NO_SLACK = 1e-11  # a hinge loss this small is rounding in a margin of exactly 1
EXP_CAP = 700.0  # exp overflows soon after


def sigmoid(score: ArrayLike) -> Array:
    """1 / (1 + exp(-score))."""
    return miss(np.negative(score))


def miss(margin: Array) -> Array:
    """|y - h| = sigmoid(-m): the probability that a point is given of being in the wrong class."""
    return np.reciprocal(1.0 + np.exp(np.minimum(margin, EXP_CAP)))


def _require_features(features: object) -> None:
    if not isinstance(features, Features):
        raise ValueError(f"features must be a feature map, such as Linear(), not {features!r}.")


@dataclass(frozen=True)
class Logistic:
    """Maximise  sum log sigmoid(m) - (l2 / 2) |w|²."""

    l2: float = 0.0
    features: Features = field(default_factory=Linear)
    key: ClassVar[str] = "logistic"
    label: ClassVar[str] = "Logistic regression"
    settings: ClassVar[tuple[Setting, ...]] = (L2,)
    maximises: ClassVar[bool] = True

    def __post_init__(self) -> None:
        require_positive("l2", self.l2, zero=True)
        _require_features(self.features)

    @staticmethod
    def loss(margin: ArrayLike) -> Array:
        """log(1 + exp(-m)), arranged so that exp cannot overflow."""
        return np.maximum(np.negative(margin), 0.0) + np.log1p(np.exp(-np.abs(margin)))


@dataclass(frozen=True)
class SVM:
    """Minimise  (1/2) |w|² + C sum max(0, 1 - m). C = inf is the hard margin."""

    C: float = 1.0
    features: Features = field(default_factory=Linear)
    key: ClassVar[str] = "svm"
    label: ClassVar[str] = "SVM"
    settings: ClassVar[tuple[Setting, ...]] = (COST,)
    maximises: ClassVar[bool] = False

    def __post_init__(self) -> None:
        if math.inf != self.C:
            require_positive("C", self.C)
        _require_features(self.features)

    @staticmethod
    def loss(margin: ArrayLike) -> Array:
        """The hinge, max(0, 1 - m)."""
        return np.maximum(np.subtract(1.0, margin), 0.0)


Model = Logistic | SVM
MODELS: dict[str, type[Model]] = {"logistic": Logistic, "svm": SVM}
