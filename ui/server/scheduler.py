"""How the visitors of one process share it.

Every request starts in the quick lane. One that runs long moves to the narrow slow lane, which
bounds the memory that heavy work takes, and there it steps aside for quick ones.
"""

import functools
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from threading import Event, Lock

QUICK_SECONDS = 0.1  # of the processor's time
QUICK_PLACES = 3
SLOW_PLACES = 2
LONGEST_PAUSE = 0.03  # so that slow work still moves while others drag without a break
PATIENCE = 0.05  # between two looks at whether a waiting request is still wanted

if sys.version_info < (3, 12):
    # Here a cached property has one lock for all instances, so one visitor's exact solve would
    # hold up everybody's. This drops the lock, as later Pythons do.
    functools.cached_property.lock = property(lambda _: nullcontext(), lambda *_: None)  # type: ignore[attr-defined]


class Allowance:
    """Refills at `rate` a second, up to `most`. It can be overdrawn by a quarter of that."""

    def __init__(self, rate: float, most: float) -> None:
        self._rate, self._most = rate, most
        self._left, self._counted = most, time.monotonic()

    @property
    def left(self) -> float:
        return min(self._most, self._left + self._rate * (time.monotonic() - self._counted))

    @property
    def wait(self) -> float:
        """Seconds until it is no longer overdrawn."""
        return max(0.0, -self.left / self._rate)

    def spend(self, amount: float) -> None:
        self._left, self._counted = max(self.left - amount, -self._most / 4), time.monotonic()


class Lane:
    """A few places. A freed one goes to whoever waits with the highest claim, then the longest."""

    def __init__(self, places: int) -> None:
        self._places, self._taken = places, 0
        self._waiting: dict[Event, float] = {}
        self._lock = Lock()
        self.empty = Event()
        self.empty.set()

    def enter(self, claim: float = 0, still_waiting: Callable[[], bool] = lambda: False) -> bool:
        with self._lock:
            if self._taken < self._places:
                self._taken += 1
                self.empty.clear()
                return True
            called = Event()
            self._waiting[called] = claim
        while still_waiting() and not called.wait(PATIENCE):
            pass
        with self._lock:
            self._waiting.pop(called, None)
            return called.is_set()

    def leave(self) -> None:
        with self._lock:
            if self._waiting:
                called = max(self._waiting, key=self._waiting.__getitem__)
                del self._waiting[called]
                called.set()
            else:
                self._taken -= 1
                if not self._taken:
                    self.empty.set()


class Turn:
    """One request's time at work."""

    def __init__(self, lanes: "Lanes", lane: Lane, wanted: Callable[[], bool]) -> None:
        self.lane = lane
        self._lanes, self._wanted = lanes, wanted
        self._began = time.thread_time()

    @property
    def seconds(self) -> float:
        return time.thread_time() - self._began

    def go_on(self) -> bool:
        """False if the request is not wanted, or is slow and finds no place in the slow lane."""
        quick, slow = self._lanes.quick, self._lanes.slow
        if self.lane is quick and self.seconds > QUICK_SECONDS:
            if not slow.enter():
                return False  # to wait half-way would be to keep its arrays
            self.lane = slow
            quick.leave()
        if self.lane is slow:
            quick.empty.wait(LONGEST_PAUSE)  # threads take turns at the interpreter: give ours up
        return self._wanted()


class Lanes:
    def __init__(self) -> None:
        self.quick, self.slow = Lane(QUICK_PLACES), Lane(SLOW_PLACES)

    @contextmanager
    def turn(self, lane: Lane, claim: float, wanted: Callable[[], bool]) -> Iterator[Turn | None]:
        """None if the request stops being wanted while it waits."""
        if not (wanted() and lane.enter(claim, wanted)):
            yield None
            return
        turn = Turn(self, lane, wanted)
        try:
            yield turn
        finally:
            turn.lane.leave()
