"""What every feature map provides."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Protocol

from ..arrays import Array
from ..settings import Range, Setting

DEGREE = Range("degree", "Degree", "Higher powers let the boundary bend more.", 2, 1, 6, whole=True)
GAMMA = Range(
    "gamma", "γ", "A larger γ lets the boundary bend more tightly.", 1.0, 0.0001, 1000, log=True
)


class Basis(Protocol):
    """A feature map made concrete for one set of points: it computes phi(x)."""

    @property
    def names(self) -> tuple[str, ...]: ...

    @property
    def complete(self) -> bool:
        """False if a kernel needs more features than the limit, so that these approximate it."""

    def design(self, x: Array) -> Array:
        """The rows [1, phi(x)]."""

    def scores(self, x: Array, theta: Array) -> Array: ...

    def grid_scores(self, axes: list[Array], theta: Array) -> Array:
        """Along one axis, or over two with a row for each value of the second."""

    def unstandardise(self, theta: Array, centre: Array, spread: Array) -> Array: ...


@dataclass(frozen=True)
class Features(ABC):
    key: ClassVar[str]
    label: ClassVar[str]
    settings: ClassVar[tuple[Setting, ...]] = ()
    dimensions: ClassVar[tuple[int, ...]] = (1, 2)
    linear: ClassVar[bool] = False  # the boundary is straight
    kernel: ClassVar[bool] = False  # the features only stand in for a kernel
    universal: ClassVar[bool] = False  # it can separate any distinct points

    @abstractmethod
    def expand(self, x: Array) -> tuple[Basis, Array]:
        """The basis for these points, and their rows [1, phi(x)]."""
