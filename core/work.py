"""Limits, budgets and progress.

Work is counted, never timed, so the same input always gives the same run. One unit is about one
multiplication in a matrix-vector product.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

MAX_POINTS = 50_000
MAX_KERNEL_POINTS = 5_000

CALL = 2_000  # what a NumPy call costs, however small its arrays
MATMUL = 1 / 8  # a multiplication is cheaper inside a matrix-matrix product
_REPORT_EVERY = 5e6

Watcher = Callable[[float], object]
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watching(callback: Watcher | None) -> Iterator[None]:
    """Long loops inside this block call `callback(fraction_done)`, which may raise to cancel."""
    token = _watcher.set(callback)
    try:
        yield
    finally:
        _watcher.reset(token)


@contextmanager
def stage(start: float, end: float) -> Iterator[None]:
    """Report the loops inside as one stretch of a longer job, never moving backwards."""
    outer, reached = _watcher.get(), start

    def forward(fraction: float) -> None:
        nonlocal reached
        reached = max(reached, start + (end - start) * fraction)
        if outer:
            outer(reached)

    with watching(forward):
        yield


class Budget:
    def __init__(self, allowed: float, usual: float | None = None) -> None:
        self.allowed = allowed
        self.usual = usual or allowed  # what counts as done, for progress
        self.spent = 0.0
        self._reported = 0.0

    def spend(self, work: float) -> bool:
        """Count some work, and say whether the budget covers it."""
        self.spent += work
        if self.spent - self._reported >= _REPORT_EVERY:
            self._reported = self.spent
            if callback := _watcher.get():
                callback(min(1.0, self.spent / self.usual))
        return self.spent <= self.allowed


def blocks(count: int, width: int) -> Iterator[slice]:
    """Cut `count` rows of `width` numbers into slices that are small in memory."""
    size = max(16, 50_000 // max(width, 1))
    return (slice(start, start + size) for start in range(0, count, size))
