"""An answer that can be cancelled half-way. The static site's worker runs this file too."""

from collections.abc import Callable

import core

from .answer import answer_text


class _Cancelled(BaseException):
    """Not an error, so it passes the handlers that turn errors into messages."""


def answer_while(request: str, go_on: Callable[[], bool]) -> str | None:
    """Long loops call `go_on` every few milliseconds. None if it says no. Raises Malformed."""

    def check(_done: float) -> None:
        if not go_on():
            raise _Cancelled

    try:
        with core.watching(check):
            return answer_text(request)
    except _Cancelled:
        return None
