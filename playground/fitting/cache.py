"""A cache bounded by weight as well as by count: one run can be a thousand times another."""

from collections import OrderedDict
from collections.abc import Callable, Container, Mapping
from threading import Lock
from typing import Generic, TypeVar

Value = TypeVar("Value")


class BoundedCache(Generic[Value]):
    def __init__(self, entries: int, weight: int, weigh: Callable[[Value], int]) -> None:
        self._entries, self._weight, self._weigh = entries, weight, weigh
        self._held: OrderedDict[str, Value] = OrderedDict()
        self._lock = Lock()

    def get(self, key: str, make: Callable[[], Value]) -> Value:
        return self.get_all({key: make})[key]

    def get_all(self, makers: Mapping[str, Callable[[], Value]]) -> dict[str, Value]:
        """Values that are needed together never push each other out, whatever they weigh."""
        with self._lock:
            found = {key: self._held[key] for key in makers if key in self._held}
            self._keep(found, spared=makers)  # room is made before the work, which needs it most
        for key, make in makers.items():
            if key not in found:
                found[key] = make()  # outside the lock, so that it keeps nobody else waiting
                with self._lock:
                    self._keep(found, spared=makers)
        return {key: found[key] for key in makers}

    def _keep(self, newest: Mapping[str, Value], spared: Container[str]) -> None:
        for key, entry in newest.items():
            self._held[key] = entry
            self._held.move_to_end(key)
        weight = sum(map(self._weigh, self._held.values()))  # a value may have grown since
        while len(self._held) > self._entries or weight > self._weight:
            if (oldest := next(iter(self._held))) in spared:
                break
            weight -= self._weigh(self._held.pop(oldest))
