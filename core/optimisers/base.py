"""What every optimiser shares: its settings, and the record of a step."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from ..arrays import Array, Indices, require_positive, require_whole
from ..models import SVM, Logistic, Model
from ..problem import Problem
from ..settings import Range, Setting, SpecialValue
from .stopping import is_stationary

AUTO = SpecialValue("auto", "Automatic", None)
RATE = Range(
    "rate",
    "Rate η",
    "How far each step goes. Too small crawls; too large overshoots.",
    "auto",
    1e-5,
    10,
    log=True,
    special=AUTO,
)
STEPS = Range(
    "steps", "Steps", "How many steps to take.", "auto", 1, 20_000, True, True, special=AUTO
)
FIXED_RATE_STEPS = 300


class Step(NamedTuple):
    """The result of one update,  θ ← θ ± rate · g,  and whatever else went into it."""

    theta: Array
    rate: float
    momentum: float = 0.0  # this share of the previous move was added
    matrix: Array | None = None  # M, if the step followed Mg and M is small enough to print
    batch: Indices | None = None  # the points that it looked at, if not all
    alphas: Array | None = None  # the new alphas of that batch, in a dual method
    converged: bool = False  # by the optimiser's own test, more steps would change little


@dataclass(frozen=True)
class Optimiser(ABC):
    key: ClassVar[str]
    label: ClassVar[str]
    model: ClassVar[type[Model]]
    settings: ClassVar[tuple[Setting, ...]] = (STEPS,)
    # The form of its update, by which core/explain writes out the arithmetic.
    rule: ClassVar[str] = "gradient"
    max_steps: ClassVar[int] = 5000  # unless `steps` says how many
    tolerance: ClassVar[float] = 0.0  # how far from the optimum a sound fixed rate may bounce
    stochastic: ClassVar[bool] = False  # a step looks at only some of the points
    dual: ClassVar[bool] = False  # it moves alphas, so it cannot start from a chosen theta
    handles_l1: ClassVar[bool] = False  # that penalty has no gradient at 0
    handles_softmax: ClassVar[bool] = False  # a theta that holds several classes' weights

    def __post_init__(self) -> None:
        if self.fixed_rate is not None:
            require_positive("rate", self.fixed_rate)
        if self.fixed_steps is not None:
            require_whole("steps", self.fixed_steps, 0)

    @classmethod
    def refusal(cls, model: Model, classes: int = 2) -> str | None:
        """Why it cannot train this model on this many classes, or None if it can."""
        if cls.model.key != model.key:
            return f"{cls.__name__} trains {cls.model.__name__}, not {type(model).__name__}."
        if model.l1 and not cls.handles_l1:
            return f"{cls.label} cannot handle an L1 penalty, which has no gradient at 0."
        if classes > 2 and model.multiclass == "softmax" and not cls.handles_softmax:
            return f"{cls.label} fits two classes at a time here, so it cannot train a softmax."
        return None

    @property
    def fixed_rate(self) -> float | None:
        return getattr(self, "rate", None)

    @property
    def fixed_steps(self) -> int | None:
        steps = getattr(self, "steps", None)
        return FIXED_RATE_STEPS if steps is None and self.fixed_rate else steps

    def planned_steps(self, problem: Problem) -> int:
        return self.max_steps if self.fixed_steps is None else self.fixed_steps

    @abstractmethod
    def iterate(self, problem: Problem, theta: Array, steps: int) -> Iterator[Step]:
        """Steps from theta, without end. `train` takes at most `steps` of them."""

    def has_converged(self, problem: Problem, taken: Sequence[Step]) -> bool:
        """Whether to stop, if no number of steps was asked for. It never consults the optimum."""
        return taken[-1].converged


@dataclass(frozen=True)
class Ascent(Optimiser):
    """Climbs the likelihood along its gradient. A rate of None is automatic."""

    rate: float | None = None
    steps: int | None = None
    model = Logistic
    handles_softmax = True
    settings: ClassVar[tuple[Setting, ...]] = (RATE, STEPS)

    def has_converged(self, problem: Problem, taken: Sequence[Step]) -> bool:
        # The test costs more than a step, so it is made only now and then.
        due = len(taken) % (5 if len(taken) < 200 else 25) == 0
        return due and is_stationary(problem.objective, taken[-1].theta)


@dataclass(frozen=True)
class Descent(Optimiser):
    """Descends the SVM's objective along its subgradient. A rate of None is automatic."""

    rate: float | None = None
    steps: int | None = None
    model = SVM
    settings: ClassVar[tuple[Setting, ...]] = (RATE, STEPS)
