"""A cache bounded by weight as well as by count: one run can be a thousand times another."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

Value = TypeVar("Value")


class BoundedCache(Generic[Value]):
    def __init__(self, entries: int, weight: int, weigh: Callable[[Value], int]) -> None:
        self._entries, self._weight, self._weigh = entries, weight, weigh
        self._held: OrderedDict[Hashable, tuple[Value, int]] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        with self._lock:
            if key in self._held:
                self._held.move_to_end(key)
                return self._held[key][0]
        value = make()  # outside the lock, so that a slow run keeps nobody else waiting
        with self._lock:
            self._held[key] = value, self._weigh(value)
            while len(self._held) > 1 and self._overfull():
                self._held.popitem(last=False)
        return value

    def _overfull(self) -> bool:
        weight = sum(weight for _, weight in self._held.values())
        return len(self._held) > self._entries or weight > self._weight
