"""The two models. Each is a loss, a penalty on w but never on b, and an exact solver."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Indices, require_option, require_positive
from .failure import NoOptimum
from .features import Features, Linear
from .losses import HingeLoss, LogLoss, Loss, SoftmaxLoss, sigmoid, softmax
from .objective import Objective
from .penalties import L1Penalty, L2Penalty, on_weights
from .settings import Choice, Range, Setting, SpecialValue, Toggle
from .softmax_objective import SoftmaxObjective
from .solvers import solve_l1, solve_logistic, solve_softmax, solve_svm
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
    100_000,
    log=True,
    special=SpecialValue("hard", "Hard margin", math.inf),
)
CLASS_WEIGHT = Toggle(
    "class_weight",
    "Balance classes",
    "Balancing makes every class count as much in all, however few its points.",
    "none",
    {"none": "As they come", "balanced": "Balanced"},
)
LOGISTIC_MULTICLASS = Choice(
    "logistic_multiclass",
    "Many classes",
    "Softmax fits all the classes together. The other way fits each against the rest.",
    "softmax",
    {"softmax": "Softmax", "ovr": "One against the rest"},
    keyword="multiclass",
)
SVM_MULTICLASS = Choice(
    "svm_multiclass",
    "Many classes",
    "Either each pair of classes has an SVM and they vote, or each class has one against the rest.",
    "ovo",
    {"ovo": "One against one", "ovr": "One against the rest"},
    keyword="multiclass",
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
    multiclass: str  # how it fits more than two classes
    l1: float = 0.0  # what multiplies Σ |w|

    def __post_init__(self) -> None:
        if not isinstance(self.features, Features):
            raise ValueError(
                f"features must be a feature map, such as Linear(), not {self.features!r}."
            )
        if self.class_weight is not None:
            require_option("class_weight", self.class_weight, CLASS_WEIGHT.options)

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
        l2, l1 = self._penalties(data.phi.shape[1])
        weights = loss_weight * data.weights
        return Objective(data.phi, data.sign, weights, self.loss, l2, self.maximises, l1)

    def _penalties(self, size: int, count: int = 1) -> tuple[L2Penalty, L1Penalty | None]:
        penalised = on_weights(size, count)
        l1 = L1Penalty(self.l1 * penalised) if self.l1 else None
        return L2Penalty(self.penalty_weight * penalised), l1

    def probabilities(self, scores: ArrayLike) -> Array:
        """A row for each point's score, or row of scores, with a column for each class."""
        raise ValueError(f"The {self.label} gives scores, not probabilities: use decision(x).")


@dataclass(frozen=True)
class Logistic(Model):
    """Maximise  Σ c [y log h + (1 - y) log(1 - h)] - (l2 / 2) |w|² - l1 Σ |w|;  h = sigmoid(f)."""

    l2: float = 0.0
    features: Features = field(default_factory=Linear)
    _: KW_ONLY
    l1: float = 0.0
    class_weight: str | None = "none"
    multiclass: str = "softmax"
    key = "logistic"
    label = "Logistic regression"
    settings = (L2, L1, CLASS_WEIGHT, LOGISTIC_MULTICLASS)
    loss = LogLoss()
    maximises = True
    has_margin = False
    has_probability = True

    def __post_init__(self) -> None:
        require_positive("l2", self.l2, zero=True)
        require_positive("l1", self.l1, zero=True)
        require_option("multiclass", self.multiclass, LOGISTIC_MULTICLASS.options)
        super().__post_init__()

    @property
    def penalty_weight(self) -> float:
        return self.l2

    def loss_weight(self, data: TrainingSet, solve: Callable[[], Solution]) -> float:
        return 1.0

    def objective(self, data: TrainingSet, loss_weight: float) -> Objective:
        if not data.multiclass:
            return super().objective(data, loss_weight)
        K, sign = len(data.classes), data.sign.T.copy()
        l2, l1 = self._penalties(data.phi.shape[1], K)
        c = loss_weight * data.weights
        return SoftmaxObjective(data.phi, sign, c, SoftmaxLoss(), l2, True, l1, coding=np.eye(K))

    def solve(self, data: TrainingSet) -> Solution:
        if self.l1:
            return solve_l1(data, self.objective(data, 1.0))
        return (solve_softmax if data.multiclass else solve_logistic)(data, self.l2)

    def probabilities(self, scores: ArrayLike) -> Array:
        f = np.asarray(scores, dtype=float)
        if f.ndim < 2:
            return np.column_stack([sigmoid(-f), sigmoid(f)])
        # Against the rest, each class has its own h, and they are scaled to sum to 1.
        return softmax(f.T if self.multiclass == "softmax" else -self.loss.value(f.T)).T


@dataclass(frozen=True)
class SVM(Model):
    """Minimise  (1/2) |w|² + C Σ c max(0, 1 - s f).  C = inf is the hard margin."""

    C: float = 1.0
    features: Features = field(default_factory=Linear)
    _: KW_ONLY
    class_weight: str | None = "none"
    multiclass: str = "ovo"
    key = "svm"
    label = "SVM"
    settings = (COST, CLASS_WEIGHT, SVM_MULTICLASS)
    loss = HingeLoss()
    maximises = False
    has_margin = True
    has_probability = False

    def __post_init__(self) -> None:
        if not self.hard_margin:
            require_positive("C", self.C)
        require_option("multiclass", self.multiclass, SVM_MULTICLASS.options)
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
