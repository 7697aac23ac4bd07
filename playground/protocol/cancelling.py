"""An answer that can be abandoned half-way. The static site's worker runs this file too."""

from collections.abc import Callable

import core

from .answer import answer_text


class _Abandoned(BaseException):
    """Not an error, so it passes the handlers that turn errors into messages."""


def answer_while(request: str, go_on: Callable[[], bool]) -> str | None:
    """None once `go_on`, which long loops ask every few milliseconds, says no. Raises Malformed."""

    def check(_done: float) -> None:
        if not go_on():
            raise _Abandoned

    try:
        with core.watching(check):
            return answer_text(request)
    except _Abandoned:
        return None
