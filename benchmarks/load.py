"""How many visitors one process holds, as Markdown tables: python -m benchmarks.load [--soak]

It starts its own server on loopback and speaks the stage's protocol over the live socket. It leaves
out the page's download, Streamlit's own session, drags and playback: see docs/hosting.md.
"""

import argparse
import asyncio
import json
import random
import sys
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import psutil
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

from benchmarks.report import Row, print_table
from playground.messages import State
from tests.browser.driver import Server

EDIT_EVERY = 3.0
POINTS = 100
TARGET_MS = 250
CROWDS = (50, 100, 150, 200, 300, 400)
CROWD_SECONDS = 6
SOAK_VISITORS, SOAK_MINUTES = 100, 5
WARMING_EDITS = 150  # more than the cache of runs holds, so that its filling is not counted
BYSTANDERS = 30
TIMEOUT = 30
HEAVY_LINKS = {
    "RBF, 400 points": "data=moons&n=400&model=svm&features=rbf",
    "RBF, 5,000 points": "data=moons&n=5000&model=both&features=rbf&gamma=100",
    "Polynomial, 50,000 points": "data=moons&n=50000&model=both&features=polynomial&degree=6",
}


@dataclass
class Tally:
    milliseconds: list[float] = field(default_factory=list)  # until an edit's last reply
    boundary_milliseconds: list[float] = field(default_factory=list)  # until its first
    errors: int = 0

    @property
    def holds(self) -> bool:
        return not self.errors and percentile(self.milliseconds, 95) < TARGET_MS

    def cells(self) -> Row:
        times = [percentile(self.boundary_milliseconds, 95)]
        times += [percentile(self.milliseconds, rank) for rank in (50, 95, 100)]
        return [str(len(self.milliseconds)), *(f"{each:.0f}" for each in times), str(self.errors)]


def percentile(values: list[float], rank: float) -> float:
    return float(np.percentile(values or [np.inf], rank, method="higher"))


TALLY_HEADS = ["Edits", "Boundary p95, ms", "p50, ms", "p95, ms", "Worst, ms", "Errors"]


class Visitor:
    def __init__(self, socket: ClientConnection, seed: int) -> None:
        self._socket, self.seed, self._random = socket, seed, random.Random(seed)
        self._asked = 0
        self._state: dict[str, Any] = {}

    async def open(self, link: str = "") -> None:
        """Half of the visitors use the SVM, and no two have the same points."""
        usual = f"n={POINTS}&model={'svm' if self.seed % 2 else 'logistic'}"
        reply = await self._ask(link=f"{link or usual}&seed={self.seed}")
        self._state = {key: reply[key] for key in State.__annotations__}

    async def edit(self) -> float:
        """Moves one point, so that no cache has the answer. Returns when the boundary came."""
        moved = self._random.randrange(POINTS)
        for column in self._state["points"]["x"]:
            column[moved] = round(column[moved] + self._random.uniform(-0.3, 0.3), 3)
        reply = await self._ask(state=self._state, solver_only=True)
        boundary_came = time.perf_counter()
        if reply["show"]["run"] is None:  # as the stage does, ask next for the optimiser's run
            await self._ask(state=self._state)
        return boundary_came

    async def keep_editing(self, seconds: float, tally: Tally) -> None:
        start = time.perf_counter() + self._random.uniform(0, EDIT_EVERY)
        for due in np.arange(start, start + seconds - 1e-6, EDIT_EVERY):
            await asyncio.sleep(due - time.perf_counter())
            try:
                boundary_came = await self.edit()
            except (RuntimeError, TimeoutError, WebSocketException):
                tally.errors += 1
                return
            # From when it was due: a late answer must not hide the delay of the next edit.
            tally.milliseconds.append(1000 * (time.perf_counter() - due))
            tally.boundary_milliseconds.append(1000 * (boundary_came - due))

    async def leave(self) -> None:
        await self._socket.close()

    async def _ask(self, **request: Any) -> dict[str, Any]:
        self._asked += 1
        await self._socket.send(json.dumps(dict(request, id=self._asked, show=True, view=True)))
        reply = json.loads(await asyncio.wait_for(self._socket.recv(), TIMEOUT))
        if "error" in reply or reply["id"] != self._asked:
            raise RuntimeError(reply.get("error", "That answers another request."))
        return reply


class Room:
    """The server, and the visitors who are connected to it."""

    def __init__(self, server: Server, sockets: AsyncExitStack) -> None:
        self._server, self._sockets, self._admitted = server, sockets, 0
        assert server.process
        self.process = psutil.Process(server.process.pid)
        self.visitors: list[Visitor] = []

    @property
    def megabytes(self) -> float:
        return self.process.memory_info().rss / 1e6

    async def admit(self) -> Visitor:
        host = f"127.0.0.1:{self._server.port}"
        origin = Origin(f"http://{host}")
        socket = connect(f"ws://{host}/lab/socket", origin=origin, max_size=None, proxy=None)
        self._admitted += 1
        return Visitor(await self._sockets.enter_async_context(socket), self._admitted)

    async def fill(self, count: int) -> None:
        while len(self.visitors) < count:
            self.visitors.append(await self.admit())
            await self.visitors[-1].open()

    async def work(self, seconds: float) -> Tally:
        tally = Tally()
        await asyncio.gather(*(each.keep_editing(seconds, tally) for each in self.visitors))
        return tally


@asynccontextmanager
async def warm_room() -> AsyncIterator[Room]:
    with Server() as server:
        async with AsyncExitStack() as sockets:
            room = Room(server, sockets)
            await room.fill(2)
            for edit in range(WARMING_EDITS):
                await room.visitors[edit % 2].edit()
            yield room


async def crowds(sizes: Sequence[int]) -> list[Row]:
    """Ever larger crowds, until one misses the target."""
    verdict = f"No errors, p95 under {TARGET_MS} ms"
    rows = [["Visitors", *TALLY_HEADS, "CPU, %", "Memory, MB", "MB a visitor", verdict]]
    async with warm_room() as room:
        idle = room.megabytes
        for count in sizes:
            await room.fill(count)
            room.process.cpu_percent()
            tally = await room.work(CROWD_SECONDS)
            cpu, memory = room.process.cpu_percent(), room.megabytes
            costs = [f"{cpu:.0f}", f"{memory:.0f}", f"{(memory - idle) / count:.2f}"]
            rows.append([str(count), *tally.cells(), *costs, "yes" if tally.holds else "no"])
            if not tally.holds:
                break
    return rows


async def beside_heavy_requests() -> list[Row]:
    async def repeat(visitor: Visitor, link: str) -> None:
        while True:
            await visitor.open(link)
            visitor.seed += 1  # so that no cache has the answer

    rows = [[f"{BYSTANDERS} visitors, while another repeats", *TALLY_HEADS, "Memory, MB"]]
    async with warm_room() as room:
        await room.fill(BYSTANDERS)
        for name, link in HEAVY_LINKS.items():
            heavy = await room.admit()
            repeating = asyncio.create_task(repeat(heavy, link))
            tally = await room.work(2 * EDIT_EVERY)
            rows.append([name, *tally.cells(), f"{room.megabytes:.0f}"])
            repeating.cancel()
            with suppress(asyncio.CancelledError):
                await repeating
            await heavy.leave()
    return rows


async def soak() -> list[Row]:
    rows = [[f"{SOAK_VISITORS} visitors, minute", *TALLY_HEADS, "Memory, MB"]]
    async with warm_room() as room:
        await room.fill(SOAK_VISITORS)
        for minute in range(1, SOAK_MINUTES + 1):
            tally = await room.work(60)
            rows.append([str(minute), *tally.cells(), f"{room.megabytes:.0f}"])
    return rows


def main(arguments: Sequence[str] = ()) -> None:
    parser = argparse.ArgumentParser(description="How many visitors one process holds.")
    parser.add_argument("--soak", action="store_true", help="watch the memory for five minutes")
    parser.add_argument("--visitors", type=int, nargs="+", default=CROWDS, help="the crowds' sizes")
    options = parser.parse_args(arguments)
    if options.soak:
        print_table(asyncio.run(soak()))
    else:
        print_table(asyncio.run(crowds(options.visitors)))
        print_table(asyncio.run(beside_heavy_requests()))


if __name__ == "__main__":
    main(sys.argv[1:])
