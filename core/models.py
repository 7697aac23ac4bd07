"""The two models. Each is a loss, a penalty on w but never on b, and an exact solver."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Indices, require_positive
from .failure import NoOptimum
from .features import Features, Linear
from .losses import HingeLoss, LogLoss, Loss, sigmoid
from .objective import Objective
from .penalties import L1Penalty, L2Penalty, on_weights
from .settings import Choice, Range, Setting, SpecialValue
from .solvers import solve_l1, solve_logistic, solve_svm
from .solvers.solution import Solution
from .training_set import TrainingSet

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
L1 = Range(
    "l1",
    "L1 penalty λ₁",
    "A larger λ₁ sets more of the weights to exactly 0.",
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
    special=SpecialValue("hard", "Hard margin", math.inf),
)
CLASS_WEIGHT = Choice(
    "class_weight",
    "Class weights",
    "Balancing makes every class count as much in all, however few its points.",
    "none",
    {"none": "As they come", "balanced": "Balanced"},
)
STAND_IN_C = 1000.0  # for a hard margin that does not exist, or cannot be computed


class Model(ABC):
    key: ClassVar[str]
    label: ClassVar[str]
    settings: ClassVar[tuple[Setting, ...]]
    loss: ClassVar[Loss]
    maximises: ClassVar[bool]
    has_margin: ClassVar[bool]  # and so slack, alphas and support vectors
    has_probability: ClassVar[bool]
    features: Features
    class_weight: str | None
    l1: float = 0.0  # what multiplies Σ |w|

    def __post_init__(self) -> None:
        if not isinstance(self.features, Features):
            raise ValueError(
                f"features must be a feature map, such as Linear(), not {self.features!r}."
            )
        if self.class_weight is not None:
            CLASS_WEIGHT.check(self.class_weight)

    @property
    def hard_margin(self) -> bool:
        return False

    @property
    @abstractmethod
    def penalty_weight(self) -> float:
        """What multiplies |w|² / 2."""

    @abstractmethod
    def loss_weight(self, data: TrainingSet, solve: Callable[[], Solution]) -> float:
        """What multiplies the sum of the losses. Only a hard margin needs to call `solve`."""

    @abstractmethod
    def solve(self, data: TrainingSet) -> Solution:
        """The exact optimum. Raises NoOptimum."""

    def point_weights(self, labels: Indices, copies: Array) -> Array:
        """c: each point's own weight times its class's. Balancing gives class k  n / (K n_k)."""
        if self.class_weight != "balanced":
            return copies
        totals = np.bincount(labels[copies > 0], copies[copies > 0])
        return copies * (totals.mean() / totals)[labels]

    def objective(self, data: TrainingSet, loss_weight: float) -> Objective:
        size = data.phi.shape[1]
        l2 = L2Penalty(on_weights(self.penalty_weight, size))
        l1 = L1Penalty(on_weights(self.l1, size)) if self.l1 else None
        weights = loss_weight * data.weights
        return Objective(data.phi, data.sign, weights, self.loss, l2, self.maximises, l1)

    def probabilities(self, scores: ArrayLike) -> Array:
        """A row for each score, with a column for each class."""
        raise ValueError(f"The {self.label} gives scores, not probabilities: use decision(x).")


@dataclass(frozen=True)
class Logistic(Model):
    """Maximise  Σ c [y log h + (1 - y) log(1 - h)] - (l2 / 2) |w|² - l1 Σ |w|;  h = sigmoid(f)."""

    l2: float = 0.0
    features: Features = field(default_factory=Linear)
    _: KW_ONLY
    l1: float = 0.0
    class_weight: str | None = "none"
    key = "logistic"
    label = "Logistic regression"
    settings = (L2,)
    loss = LogLoss()
    maximises = True
    has_margin = False
    has_probability = True

    def __post_init__(self) -> None:
        require_positive("l2", self.l2, zero=True)
        require_positive("l1", self.l1, zero=True)
        super().__post_init__()

    @property
    def penalty_weight(self) -> float:
        return self.l2

    def loss_weight(self, data: TrainingSet, solve: Callable[[], Solution]) -> float:
        return 1.0

    def solve(self, data: TrainingSet) -> Solution:
        if self.l1:
            return solve_l1(data, self.objective(data, 1.0))
        return solve_logistic(data, self.l2)

    def probabilities(self, scores: ArrayLike) -> Array:
        return np.column_stack([sigmoid(np.negative(scores)), sigmoid(scores)])


@dataclass(frozen=True)
class SVM(Model):
    """Minimise  (1/2) |w|² + C Σ c max(0, 1 - s f).  C = inf is the hard margin."""

    C: float = 1.0
    features: Features = field(default_factory=Linear)
    _: KW_ONLY
    class_weight: str | None = "none"
    key = "svm"
    label = "SVM"
    settings = (COST,)
    loss = HingeLoss()
    maximises = False
    has_margin = True
    has_probability = False

    def __post_init__(self) -> None:
        if not self.hard_margin:
            require_positive("C", self.C)
        super().__post_init__()

    @property
    def hard_margin(self) -> bool:
        return math.inf == self.C

    @property
    def penalty_weight(self) -> float:
        return 1.0

    def loss_weight(self, data: TrainingSet, solve: Callable[[], Solution]) -> float:
        """C. Any C above the hard margin's largest α / c has its optimum, so take a round one."""
        if not self.hard_margin:
            return self.C
        try:
            alpha = solve().alpha
        except NoOptimum:
            return STAND_IN_C
        assert alpha is not None
        largest = (alpha[alpha > 0] / data.weights[alpha > 0]).max()
        return 10.0 ** math.ceil(math.log10(1.5 * largest))

    def solve(self, data: TrainingSet) -> Solution:
        return solve_svm(data, self.C)


MODELS: dict[str, type[Logistic | SVM]] = {model.key: model for model in (Logistic, SVM)}
