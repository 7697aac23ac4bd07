"""The labelled points of a scene, with their names."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

import core
from core.lazy import lazy
from core.limits import MAX_WEIGHT, MIN_WEIGHT

from ..aliases import Floats, Integers, Json
from ..messages import PointsData

LARGEST = 1e15  # its sixth power can still be squared without overflow
LONGEST_NAME = 200
CLASS_NAMES = tuple(f"Class {label}" for label in range(core.MAX_CLASSES))
BAD_WEIGHT = f"A weight must be 0, or a number from {MIN_WEIGHT:g} to {MAX_WEIGHT:g}"


@dataclass(frozen=True, eq=False)
class Points:
    x: Floats  # (n, 1) or (n, 2)
    y: Integers  # places in `classes`
    # A point keeps its id while others come and go, so the test split never reshuffles.
    ids: Integers
    recipe: Mapping[str, Any] = field(default_factory=dict)  # the data settings they came from
    axes: tuple[str, ...] = ()  # empty until the columns have names of their own
    classes: tuple[str, ...] = CLASS_NAMES[:2]  # a class may have no points yet
    private: bool = False  # uploaded: kept out of the address bar
    weights: Floats | None = None  # None when all are 1

    def __post_init__(self) -> None:
        count = len(self.y)
        if count > core.MAX_POINTS:
            raise ValueError(f"That is {count:,} points; the limit is {core.MAX_POINTS:,}.")
        if self.x.shape not in ((count, 1), (count, 2)) or not (
            self.y.shape == self.ids.shape == (count,)
        ):
            raise ValueError("Each point needs one or two coordinates and a class.")
        if not (np.abs(self.x) <= LARGEST).all():
            raise ValueError(f"Coordinates must be numbers between -{LARGEST:g} and {LARGEST:g}.")
        self._check_classes()
        if self.weights is not None:
            object.__setattr__(self, "weights", _checked_weights(self.weights, count))
        if (np.diff(self.ids, prepend=-1) <= 0).any():
            raise ValueError("The points' ids must rise.")
        if len(self.axes) not in (0, self.dimensions) or len(self.classes) < 2:
            raise ValueError("There must be one name for each axis and each class.")
        names = self.axes + self.classes
        if not all(isinstance(name, str) and len(name) <= LONGEST_NAME for name in names):
            raise ValueError(f"A name must be text of at most {LONGEST_NAME} characters.")

    def _check_classes(self) -> None:
        named = len(self.classes)
        if (count := max(named, self.y.max(initial=0) + 1)) > core.MAX_CLASSES:
            raise ValueError(f"That is {count:,} classes; the limit is {core.MAX_CLASSES}.")
        if count > named >= 2 or (self.y < 0).any():
            allowed = "0 or 1" if named == 2 else f"from 0 to {named - 1}"
            raise ValueError(f"A class must be {allowed}.")

    @classmethod
    def of(cls, x: Any, y: Any, **details: Any) -> "Points":
        labels = _whole(y)
        details.setdefault("classes", CLASS_NAMES[: labels.max(initial=1) + 1])
        return cls(np.asarray(x, dtype=float), labels, np.arange(len(labels)), **details)

    @property
    def dimensions(self) -> int:
        return self.x.shape[1]

    @property
    def axis_names(self) -> tuple[str, ...]:
        return self.axes or (("x",) if self.dimensions == 1 else ("x₁", "x₂"))

    @lazy
    def copies(self) -> Floats:
        """How many cases each point stands for."""
        return np.ones(len(self)) if self.weights is None else self.weights

    def __len__(self) -> int:
        return len(self.y)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Points)
            and np.array_equal(self.x, other.x)
            and np.array_equal(self.y, other.y)
            and np.array_equal(self.ids, other.ids)
            and np.array_equal(self.copies, other.copies)
            and (self.recipe, self.axes, self.classes, self.private)
            == (other.recipe, other.axes, other.classes, other.private)
        )

    def index_of(self, point_id: int) -> int | None:
        found = np.flatnonzero(self.ids == point_id)
        return int(found[0]) if len(found) else None

    def with_weight(self, point_id: int, weight: float) -> "Points":
        return replace(self, weights=np.where(self.ids == point_id, weight, self.copies))

    def to_json(self) -> PointsData:
        data: PointsData = {
            "x": self.x.T.tolist(),
            "y": self.y.tolist(),
            "ids": self.ids.tolist(),
            "recipe": dict(self.recipe),
            "axes": list(self.axes),
            "classes": list(self.classes),
            "private": self.private,
        }
        if self.weights is not None:
            data["weights"] = self.weights.tolist()
        return data

    @classmethod
    def from_json(cls, data: Any) -> "Points":
        try:
            x = np.ascontiguousarray(np.array(data["x"], dtype=float).T)
            y = _whole(data["y"])
            ids = _whole(data["ids"]) if "ids" in data else np.arange(len(y))
            details: Json = {
                "recipe": dict(data.get("recipe", {})),
                "axes": tuple(data.get("axes", ())),
                "classes": tuple(data.get("classes", CLASS_NAMES[:2])),
                "private": bool(data.get("private")),
                "weights": data.get("weights"),
            }
        except (
            AttributeError,
            KeyError,
            IndexError,
            OverflowError,
            TypeError,
            ValueError,
        ) as error:
            raise ValueError("The points are not columns of numbers with classes.") from error
        return cls(x, y, ids, **details)


def _whole(values: Any) -> Integers:
    numbers = np.array(values, dtype=float, ndmin=1)
    if not ((np.abs(numbers) < 2**40) & (numbers == np.floor(numbers))).all():
        raise ValueError("A class must be a whole number.")
    return numbers.astype(np.int64)


def _checked_weights(given: Any, count: int) -> Floats | None:
    try:
        weights = np.array(given, dtype=float)
    except (OverflowError, TypeError, ValueError) as error:
        raise ValueError(f"{BAD_WEIGHT}.") from error
    if weights.shape != (count,):
        raise ValueError("There must be one weight for each point.")
    sound = (weights == 0) | ((weights >= MIN_WEIGHT) & (weights <= MAX_WEIGHT))
    if not sound.all():
        index = sound.argmin()
        found = "none" if np.isnan(weights[index]) else f"{weights[index]:g}"
        raise ValueError(f"{BAD_WEIGHT}, but point {index + 1:,} has {found}.")
    return None if (weights == 1).all() else weights
