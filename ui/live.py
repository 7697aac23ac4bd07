"""The live socket: a millisecond from the stage to Python, where a rerun takes dozens."""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit

from starlette import status
from starlette.websockets import WebSocket, WebSocketDisconnect

from playground.protocol import LARGEST_REQUEST, Malformed

from .desk import Desk


async def live_socket(socket: WebSocket) -> None:
    if not _is_same_origin(socket):
        await socket.close(status.WS_1008_POLICY_VIOLATION)
        return
    await socket.accept()
    desk, waiting = Desk(), asyncio.Queue[str](maxsize=1)
    tasks = [asyncio.create_task(job(socket, desk, waiting)) for job in (_listen, _reply)]
    try:
        (ended, *_), _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        desk.want(None)
        for task in tasks:
            task.cancel()
    # Either call raises one of these if the visitor has already gone.
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.close(ended.result())


def _is_same_origin(socket: WebSocket) -> bool:
    """Browsers let any site open a socket to us, but they say truthfully which site it is."""
    try:
        origin = urlsplit(socket.headers.get("origin", "")).netloc
    except ValueError:
        return False
    return bool(origin) and origin == socket.headers.get("host")


async def _listen(socket: WebSocket, desk: Desk, waiting: asyncio.Queue[str]) -> int:
    """Keeps only the newest request. Returns the code to close with."""
    while (request := (await socket.receive()).get("text")) is not None:
        if len(request) > LARGEST_REQUEST:
            return status.WS_1009_MESSAGE_TOO_BIG
        if waiting.full():
            waiting.get_nowait()
        desk.want(request)
        waiting.put_nowait(request)
    return status.WS_1003_UNSUPPORTED_DATA


async def _reply(socket: WebSocket, desk: Desk, waiting: asyncio.Queue[str]) -> int:
    while True:
        try:
            reply = await asyncio.to_thread(desk.answer, await waiting.get())
        except Malformed:
            return status.WS_1007_INVALID_FRAME_PAYLOAD_DATA
        if reply is not None:
            await socket.send_text(reply)
