"""One visitor's place in front of Python: one request at a time, and the newest wins."""

import time
from threading import Lock

from playground.protocol.cancelling import answer_while

from .scheduler import PATIENCE, Allowance, Lanes

REQUESTS_A_SECOND = 120  # twice what a drag asks for
REQUEST_SIZE = 250_000  # a longer request counts as several, and is slow from the start
SHARE_OF_A_CORE = 0.5  # while others are at work too
BURST_SECONDS = 2.0
COMPANY_SECONDS = 1.0


class Pace:
    """Caps the rate of one visitor's requests."""

    def __init__(self) -> None:
        self._requests = Allowance(REQUESTS_A_SECOND, most=REQUESTS_A_SECOND)

    def delay(self, request: str) -> float:
        self._requests.spend(1 + len(request) / REQUEST_SIZE)
        return self._requests.wait


class Hall:
    """What the desks of one process share."""

    def __init__(self) -> None:
        self.lanes = Lanes()
        self._latest: object = None
        self._changed_hands = -COMPANY_SECONDS

    def has_company(self, visitor: object) -> bool:
        """Notes that this visitor is at work, and says whether another has just been."""
        now = time.monotonic()
        if self._latest not in (None, visitor):
            self._changed_hands = now
        self._latest = visitor
        return now - self._changed_hands < COMPANY_SECONDS


_HALL = Hall()


class Desk:
    def __init__(self, hall: Hall = _HALL) -> None:
        self._hall = hall
        self._wanted: str | None = None
        self._one_at_a_time = Lock()
        self._pace = Pace()
        self._work = Allowance(SHARE_OF_A_CORE, most=BURST_SECONDS)

    def want(self, request: str | None) -> None:
        """Any other request that is being worked on stops within a few milliseconds."""
        self._wanted = request

    def answer(self, request: str) -> str | None:
        """None if a newer request has replaced this one. Raises Malformed."""

        def wanted() -> bool:
            return self._wanted == request

        with self._one_at_a_time:
            in_company = self._hall.has_company(self)
            rest = max(self._pace.delay(request), self._work.wait if in_company else 0)
            rested = time.monotonic() + rest
            while wanted() and (left := rested - time.monotonic()) > 0:
                time.sleep(min(left, PATIENCE))

            lanes = self._hall.lanes
            for lane in (lanes.slow,) if len(request) > REQUEST_SIZE else (lanes.quick, lanes.slow):
                with lanes.turn(lane, self._work.left, wanted) as turn:
                    if turn is None:
                        break
                    reply = answer_while(request, turn.go_on)
                    if in_company:
                        self._work.spend(turn.seconds)
                if reply is not None:
                    return reply
            return None
