"""Progress reports from long loops, which also let a caller cancel them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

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


def report(fraction_done: float) -> None:
    if callback := _watcher.get():
        callback(min(fraction_done, 1.0))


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
