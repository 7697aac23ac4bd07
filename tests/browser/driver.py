"""Starts the app and drives it as a person would. The tests and the benchmarks share this."""

import math
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from playground.scene.settings import TABS

ROOT = Path(__file__).parents[2]
STREAMLIT = [sys.executable, "-m", "streamlit", "run"]
PATIENCE_MS = 30_000

TRACES = """name => [...document.querySelectorAll('.board .js-plotly-plot')]
    .flatMap(plot => plot.data).filter(trace => trace.name === name)
    .map(({x, y}) => ({x, y}))"""

MARKS = """() => [...document.querySelectorAll('.board > .js-plotly-plot .point')]
    .map(mark => mark.getBoundingClientRect())
    .map(({x, y, width, height}) => [x + width / 2, y + height / 2])"""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """A Streamlit process on loopback. It can be stopped and started again on the same port."""

    def __init__(self, *flags, command=(*STREAMLIT, "app.py"), cwd=ROOT, path=""):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/{path}"
        self._command = [*command, f"--server.port={self.port}", "--server.headless=true", *flags]
        self._cwd = cwd
        self._log = None
        self.process = None

    def __enter__(self):
        self._log = tempfile.TemporaryFile("a+")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self._log.close()

    def start(self):
        self.process = subprocess.Popen(
            self._command, cwd=self._cwd, stdout=self._log, stderr=subprocess.STDOUT
        )
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                urllib.request.urlopen(self.url + "_stcore/health", timeout=2).close()
                return
            except OSError:
                time.sleep(0.05)
        self.stop()
        raise RuntimeError(f"The app did not start:\n{self.log()}")

    def stop(self):
        self.process.kill()
        self.process.wait()

    def log(self):
        self._log.seek(0)
        return self._log.read()


@contextmanager
def chromium():
    """The browser that CHROMIUM names, or one on the PATH, or else Playwright's own."""
    names = ("chromium", "chromium-browser", "google-chrome")
    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        if not found and not Path(playwright.chromium.executable_path).exists():
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
        browser = playwright.chromium.launch(executable_path=found)
        yield browser
        browser.close()


class Lab:
    """One tab with the stage in it. `frame` is the page, or the iframe that holds the app."""

    def __init__(self, page, frame=None):
        self.page = page
        self.frame = frame or page
        self.errors = []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        self.stage = self.frame.get_by_test_id("stage")
        self.plane = self.frame.get_by_test_id("plane")

    def open(self, url):
        self.page.goto(url)
        return self.settle()

    def settle(self):
        return self.until(busy="false")

    def until(self, **attributes):
        """Waits for the stage's data attributes to take these values."""
        wanted = "".join(f'[data-{name}="{value}"]' for name, value in attributes.items())
        self.frame.wait_for_selector(f'[data-testid="stage"]{wanted}', state="attached")
        return self

    def number(self, name):
        return int(self.stage.get_attribute(f"data-{name}"))

    @contextmanager
    def refit(self):
        """Waits for the new fit that the block asks for."""
        before = self.number("fit")
        yield
        drawn = f'[data-testid="stage"][data-busy="false"]:not([data-fit="{before}"])'
        self.frame.wait_for_selector(drawn)

    def button(self, name):
        return self.stage.get_by_role("button", name=name, exact=True)

    def press(self, key):
        self.stage.focus()
        self.page.keyboard.press(key)
        return self

    def to_end(self):
        self.settle().press("End")
        return self.until(step=self.number("steps"))

    def pixel(self, x, y):
        """Where a point of the plane is on the screen."""
        box = self.plane.bounding_box()
        (left, right), (bottom, top) = self.ranges()
        across, down = (x - left) / (right - left), (top - y) / (top - bottom)
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def ranges(self):
        plot = self.stage.locator(".board > .js-plotly-plot")
        return plot.evaluate("({layout}) => [layout.xaxis.range, layout.yaxis.range]")

    def free_spots(self, spots):
        """Those of these pixels at which clicks, made in turn, each add a point."""
        marks, free = self.frame.evaluate(MARKS), []
        for spot in spots:
            # On a line, a new point drops to the axis, so only the distance across is sure.
            apart = [math.dist(spot, mark) for mark in marks] + [abs(spot[0] - x) for x, _ in free]
            if min(apart, default=math.inf) > 12:
                free.append(spot)
        return free

    def place(self, x, y, label):
        self.button(f"Class {label}").click()
        self.page.mouse.click(*self.pixel(x, y))
        return self.settle()

    def drag(self, start, end, release=True):
        self.page.mouse.move(*self.pixel(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(*end), steps=8)
        if release:
            self.page.mouse.up()
        return self.settle()

    def swipe(self, start, end):
        """Moves one finger between two places on the screen."""
        finger = self.page.context.new_cdp_session(self.page)
        for hop in range(9):
            x, y = (a + (b - a) * hop / 8 for a, b in zip(start, end, strict=True))
            kind = "touchMove" if hop else "touchStart"
            finger.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        finger.detach()
        return self

    def choose(self, label, option):
        """Picks from a list, whether the stage or Streamlit's sidebar shows it."""
        own = self.stage.get_by_role("combobox", name=label, exact=True)
        sidebar = self.frame.get_by_test_id("stSidebar")
        if own.count():
            own.select_option(label=option)
        elif label == "Model":
            sidebar.get_by_text(option, exact=True).click()
        else:
            box = sidebar.get_by_role("combobox", name=label)
            # Half-way through a rerun, Streamlit may show a widget beside its replacement.
            self.frame.wait_for_selector('[data-test-script-state="notRunning"]', state="attached")
            expect(box).to_have_count(1, timeout=PATIENCE_MS)
            box.click()
            box.fill(option)
            self.frame.get_by_role("option", name=option, exact=True).click()
        return self

    def open_view(self, name):
        """Goes to the view's tab, and then to the view."""
        tab, views = next(each for each in TABS.items() if name in each[1])
        self.stage.get_by_role("tab", name=tab).click()
        if len(views) > 1:
            self.button(views[name]).click()
        shown = self.stage.locator(".curve" if name == "curve" else f'.view[data-name="{name}"]')
        shown.wait_for()
        return shown

    def open_lesson(self, name):
        self.button("Lessons").click()
        self.stage.locator(f'.card[value="{name}"]').click()
        return self.until(lesson=name)

    def value_box(self, label):
        return self.stage.get_by_label(f"{label}, typed", exact=True)

    def type_value(self, label, value):
        box = self.value_box(label)
        box.fill(str(value))
        box.press("Enter")
        return self.settle()

    def traces(self, name):
        return self.frame.evaluate(TRACES, name)

    def trace(self, name):
        (only,) = self.traces(name)
        return only

    def points(self, name):
        """A crowded class is several traces of one name."""
        traces = self.traces(name)
        assert traces, name
        return [point for trace in traces for point in zip(trace["x"], trace["y"], strict=True)]

    def status(self):
        return self.frame.get_by_test_id("status").inner_text()

    def readout(self, key):
        cell = self.stage.locator(f'.readouts [data-key="{key}"] span').nth(1)
        return cell.inner_text().replace("−", "-")

    def share(self):
        menu = self.stage.locator("[data-ref=share]")
        if not menu.is_visible():
            self.button("Share").click()
        return menu

    def copy_link(self):
        self.share().get_by_role("button", name="Copy link").click()
        box = self.stage.get_by_label("Link to this scene")
        box.wait_for()
        link = box.input_value()
        self.page.keyboard.press("Escape")
        return link

    def download(self, label):
        """The path of the file that this entry of the Share menu saves."""
        with self.page.expect_download() as saved:
            self.share().get_by_role("button", name=label, exact=True).click()
        self.page.keyboard.press("Escape")
        return Path(saved.value.path())
