"""One visitor's requests, from the socket or the component's state: the newest cancels the rest."""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from threading import Event, Lock

from playground.protocol.cancelling import answer_while
from playground.protocol.request import read_request

from .scheduler import Priority, Scheduler

REQUESTS_A_SECOND = 120  # twice what a drag asks for
LARGE_REQUEST = 250_000  # characters; a longer request counts as several, and starts as a slow job

_SCHEDULER = Scheduler()


class TokenBucket:
    """Gains `rate` tokens a second. It holds, and can owe, at most one second's worth."""

    def __init__(self, rate: float) -> None:
        self._rate = rate
        self._empty_at = time.monotonic() - 1  # in the future while tokens are owed

    def take(self, tokens: float) -> None:
        now = time.monotonic()
        self._empty_at = min(max(self._empty_at, now - 1) + tokens / self._rate, now + 1)

    @property
    def delay(self) -> float:
        """Seconds until no tokens are owed."""
        return max(0.0, self._empty_at - time.monotonic())


class Client:
    def __init__(self, scheduler: Scheduler = _SCHEDULER) -> None:
        self.rate_limit = TokenBucket(REQUESTS_A_SECOND)
        self.reply: Future[str | None] = Future()  # to the newest request
        self._scheduler, self._worker = scheduler, ThreadPoolExecutor(1, "client")
        self._request, self._cancelled = "", Event()
        self._cancelled.set()
        self._lock = Lock()  # Streamlit's reruns can overlap

    def submit(self, request: str) -> Future[str | None]:
        """The reply, which is None if cancelled and may raise Malformed. Repeating the newest
        request, as each of Streamlit's reruns does, gives the same reply without more work."""
        with self._lock:
            self.rate_limit.take(1 + len(request) / LARGE_REQUEST)
            if request != self._request or self._cancelled.is_set():
                self.cancel()
                self._request, self._cancelled = request, Event()
                self.reply = self._worker.submit(self._answer, self._cancelled)
            return self.reply

    def cancel(self) -> None:
        self._cancelled.set()

    def _answer(self, cancelled: Event) -> str | None:
        request = self._request  # not an argument, so that the worker's queue keeps no old text
        if cancelled.is_set():
            return None
        time.sleep(self.rate_limit.delay)
        return self._scheduler.run(partial(answer_while, request), _priority(request), cancelled)


def _priority(request: str) -> Priority:
    """A visitor waits for the boundary after an edit, and less for the run that follows it."""
    if len(request) > LARGE_REQUEST:
        return "slow"
    return "urgent" if read_request(request).solver_only else "normal"
