"""A long random walk, watching memory: python -m benchmarks.stress [ACTIONS [SEED]]"""

import sys
from collections.abc import Iterator

import psutil
from threadpoolctl import threadpool_limits

from benchmarks.report import Row, print_table
from tests.browser.driver import Lab, Server, chromium
from tests.browser.walk import Walk

STRETCHES = 6


def stress(actions: int, seed: int) -> Iterator[Row]:
    yield ["Actions", "Page heap, MB", "Page nodes", "Server, MB"]
    with Server() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        walk, tools = Walk(Lab(page).open(server.url), seed), page.context.new_cdp_session(page)
        for stretch in range(STRETCHES):
            # A reload would hide a leak in the page, so only the first stretch has them.
            walk.take(actions // STRETCHES, reloads=stretch == 0)
            tools.send("HeapProfiler.collectGarbage")
            heap = tools.send("Runtime.getHeapUsage")["usedSize"]
            nodes = tools.send("Memory.getDOMCounters")["nodes"]
            resident = psutil.Process(server.process.pid).memory_info().rss
            yield [
                f"{len(walk.done):,}",
                f"{heap / 1e6:.0f}",
                f"{nodes:,}",
                f"{resident / 1e6:.0f}",
            ]
        if "Traceback" in server.log():
            raise SystemExit(server.log())


def main(actions: int = 3000, seed: int = 0) -> None:
    with threadpool_limits(1):  # as in the app, so that both sum in the same order
        print_table(stress(actions, seed))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
