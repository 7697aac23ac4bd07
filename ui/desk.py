"""One visitor's place in front of Python: one request at a time, and the newest wins."""

from threading import Lock

import core
from playground.protocol import answer_text


class _Replaced(BaseException):
    """Not an error, so it passes the handlers that turn errors into messages."""


class Desk:
    def __init__(self) -> None:
        self._wanted: str | None = None
        self._turn = Lock()

    def want(self, request: str | None) -> None:
        """Any other request that is being worked on stops within a few milliseconds."""
        self._wanted = request

    def answer(self, request: str) -> str | None:
        """None if a newer request has replaced this one. Raises Malformed."""

        def stop_if_replaced(_done: float = 0) -> None:
            if self._wanted != request:
                raise _Replaced

        try:
            with self._turn, core.watching(stop_if_replaced):
                stop_if_replaced()
                return answer_text(request)
        except _Replaced:
            return None
