"""The live socket: a millisecond from the stage to Python, where a rerun takes dozens."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from starlette import status
from starlette.websockets import WebSocket, WebSocketDisconnect

from playground.protocol.request import LARGEST_REQUEST, Malformed

from .client import Desk, Pace
from .origins import is_our_page

MOST_SOCKETS = 1000

_desks: set[Desk] = set()
# Threads start as they are needed. With asyncio's own few, heavy requests could take them all.
_threads = ThreadPoolExecutor(MOST_SOCKETS, "desk")


async def live_socket(socket: WebSocket) -> None:
    if not is_our_page(socket.headers) or len(_desks) >= MOST_SOCKETS:
        await socket.close(status.WS_1008_POLICY_VIOLATION)
        return
    await socket.accept()
    desk, waiting = Desk(), asyncio.Queue[str](maxsize=1)
    _desks.add(desk)
    tasks = [asyncio.create_task(job(socket, desk, waiting)) for job in (_listen, _reply)]
    try:
        (ended, *_), _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        _desks.remove(desk)
        desk.want(None)
        for task in tasks:
            task.cancel()
    # Either call raises one of these if the visitor has already gone.
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.close(ended.result())


async def _listen(socket: WebSocket, desk: Desk, waiting: asyncio.Queue[str]) -> int:
    """Keeps only the newest request. Returns the code to close with."""
    pace = Pace()  # even a request that is replaced at once takes time to read
    while (request := (await socket.receive()).get("text")) is not None:
        if len(request) > LARGEST_REQUEST:
            return status.WS_1009_MESSAGE_TOO_BIG
        if waiting.full():
            waiting.get_nowait()
        desk.want(request)
        waiting.put_nowait(request)
        await asyncio.sleep(pace.delay(request))
    return status.WS_1003_UNSUPPORTED_DATA


async def _reply(socket: WebSocket, desk: Desk, waiting: asyncio.Queue[str]) -> int:
    loop = asyncio.get_running_loop()
    while True:
        try:
            reply = await loop.run_in_executor(_threads, desk.answer, await waiting.get())
        except Malformed:
            return status.WS_1007_INVALID_FRAME_PAYLOAD_DATA
        if reply is not None:
            await socket.send_text(reply)
