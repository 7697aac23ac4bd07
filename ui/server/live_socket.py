"""The live socket: a millisecond from the stage to Python, where a rerun takes dozens."""

import asyncio
from contextlib import suppress

from starlette import status
from starlette.websockets import WebSocket, WebSocketDisconnect

from playground.protocol.request import LARGEST_REQUEST, Malformed

from .client import Client
from .origins import is_our_page

MOST_SOCKETS = 1000

_clients: set[Client] = set()


async def live_socket(socket: WebSocket) -> None:
    if not is_our_page(socket.headers) or len(_clients) >= MOST_SOCKETS:
        await socket.close(status.WS_1008_POLICY_VIOLATION)
        return
    await socket.accept()
    client, submitted = Client(), asyncio.Event()
    _clients.add(client)
    tasks = [asyncio.create_task(loop(socket, client, submitted)) for loop in (_receive, _send)]
    try:
        (ended, *_), _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        _clients.remove(client)
        client.cancel()
        for task in tasks:
            task.cancel()
    # Either call raises one of these if the visitor has already gone.
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.close(ended.result())


async def _receive(socket: WebSocket, client: Client, submitted: asyncio.Event) -> int:
    """Submits each request. Returns the code to close with."""
    while (request := (await socket.receive()).get("text")) is not None:
        if len(request) > LARGEST_REQUEST:
            return status.WS_1009_MESSAGE_TOO_BIG
        client.submit(request)
        submitted.set()
        await asyncio.sleep(client.rate_limit.delay)  # reading a flood would take time too
    return status.WS_1003_UNSUPPORTED_DATA


async def _send(socket: WebSocket, client: Client, submitted: asyncio.Event) -> int:
    """Sends the reply to the newest request. Returns the code to close with."""
    while True:
        await submitted.wait()
        submitted.clear()
        try:
            reply = await asyncio.wrap_future(client.reply)
        except Malformed:
            return status.WS_1007_INVALID_FRAME_PAYLOAD_DATA
        if reply is not None:
            await socket.send_text(reply)
