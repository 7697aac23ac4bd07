"""An attribute that is computed on first use."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class lazy(Generic[Value]):
    """Like `functools.cached_property`. Before Python 3.12 that has one lock for all instances,
    so on a server one visitor's slow solve would hold up everybody's."""

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self._compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, instance: Any, owner: type | None = None) -> Value:
        if instance is None:
            raise AttributeError(f"{self._compute.__name__} belongs to an instance.")
        value = vars(instance)[self._compute.__name__] = self._compute(instance)
        return value
