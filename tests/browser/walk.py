"""A seeded random walk of real actions, checked as it goes. The benchmarks take a long one."""

import random
import re
from urllib.parse import urlsplit

import pytest

import core
from playground.lessons import LESSONS
from playground.messages import Request
from playground.protocol.answer import answer
from playground.scene.settings import FEATURES, MODEL, OPTIMISER, VIEW
from playground.scene.sources import DATA, OWN
from playground.sharing.links import read_link
from tests.browser.driver import MARKS

SICK = re.compile(r"\b(NaN|nan|undefined|null|Infinity|Traceback|went wrong)\b")
SETS = [key for key in DATA.options if key != OWN]
EXTREMES = {
    "C": [0.001, 1, 100_000, "hard"],
    "l2": [0, 0.001, 1000],
    "rate": ["auto", "auto", 1e-5, 0.01, 10],
    "gamma": [0.0001, 1, 1000],
    "degree": [1, 3, 6],
}


class Walk:
    def __init__(self, lab, seed):
        self.lab = lab
        self.random = random.Random(seed)
        self.done = []
        self._own_points = None

    def take(self, count, reloads=True):
        weights = {self.click: 8, self.drag: 4, self.burst: 1, self.brush: 1, self.erase: 2}
        weights |= {self.undo_and_redo: 3, self.clear: 0.4, self.set_up: 5, self.extreme: 3}
        weights |= {self.add_class: 1, self.weigh: 2, self.type_weight: 1, self.single_out: 2}
        weights |= {
            self.key: 5,
            self.view: 2,
            self.handle_view: 2,
            self.button: 2,
            self.lesson: 1.5,
            self.reload: reloads,
        }
        for action in self.random.choices(list(weights), list(weights.values()), k=count):
            self.done.append(action.__name__)
            before = self.lab.page.url
            try:
                action()
                self.check()
            except Exception as failure:
                failure.add_note(f"After {self.done[-4:]}, from {before} to {self.lab.page.url}")
                raise

    def check(self):
        """No error, no sick number, and the picture that Python would draw for the address."""
        lab = self.lab.settle()
        assert lab.errors == []
        assert not SICK.search(lab.stage.inner_text())
        query = urlsplit(lab.page.url).query
        if "kept=" in query or self._button("Pause").count():
            return
        state = read_link(query).state
        lab.settle()  # playback may have ended a moment ago, ahead of its last frame
        points = state.scene.points
        assert lab.number("points") == len(points)
        if not lab.plane.locator(
            "canvas.points"
        ).is_visible():  # a canvas has no coordinates to read
            lab.page.wait_for_function(_SHOWS, arg=sorted(points.x[:, 0].tolist()))
        step = lab.number("step")
        reply = answer(Request(state=state.scene.to_json(), step=step, show=True))
        names = [layer["style"]["name"] for layer in reply["show"]["layers"]]
        marks = zip(names, reply["frames"][0]["marks"], strict=True)
        wanted = [mark["x"] for name, mark in marks if name == "boundary"]
        drawn = [trace["x"] for trace in lab.traces("boundary")]
        assert lab.status() == reply["frames"][0]["status"]["text"]
        assert drawn == [pytest.approx(line) for line in wanted]

    def click(self):
        before = self._count()
        self._hit(f"Class {self.random.randrange(self._classes())}")
        self._hit("Place")
        spots = self._free_spots(1)
        for spot in spots:
            self.lab.page.mouse.click(*spot)
        self.lab.until(points=before + len(spots))

    def burst(self):
        before = self._count()
        self._hit("Place")
        spots = self._free_spots(6)
        for spot in spots:
            self.lab.page.mouse.click(*spot)
        self.lab.until(points=before + len(spots))

    def drag(self):
        self._stroke(self.random.choice(["Place", "Place", "Measure"]))

    def brush(self):
        self._stroke("Brush")

    def erase(self):
        self._stroke("Erase")

    def add_class(self):
        wanted = min(self._classes() + 1, core.MAX_CLASSES)
        self._hit("Add a class")
        self._button(f"Class {wanted - 1}").wait_for()

    def weigh(self):
        self._hit("Weight")
        if marks := self.lab.frame.evaluate(MARKS):
            mouse, (x, y) = self.lab.page.mouse, self.random.choice(marks)
            mouse.move(x, y)
            mouse.down()
            mouse.move(x, y + self.random.choice([0, -90, 60]), steps=3)
            mouse.up()

    def type_weight(self):
        if self.lab.stage.locator(".tab-bar").is_visible() and self._count():
            self.lab.open_view("table")
            if boxes := self.lab.settle().stage.locator(".view td input:visible").all():
                box = self.random.choice(boxes)
                box.fill(self.random.choice(["0", "2,5", "1e6", "-1", "lots"]))
                box.press("Enter")

    def single_out(self):
        if chips := self.lab.stage.locator(".legend button:visible").all():
            self.random.choice(chips).click()

    def undo_and_redo(self):
        if self._button("Undo").is_enabled():
            before = self._count()
            self.lab.press("Control+z").press("Control+y").until(points=before)
            if self.random.random() < 0.5:
                self._hit("Undo")

    def clear(self):
        self._hit("Clear")
        self.lab.until(points=0)

    def set_up(self):
        """Through Streamlit's widgets, often while the last run is still playing."""
        scene = self._scene()
        if scene is None:
            return self.clear()
        fitting = [k for k, it in core.FEATURES.items() if scene.points.dimensions in it.dimensions]
        optimiser = OPTIMISER[scene.method.models[0]]
        choice, keys = self.random.choice(
            [
                (MODEL, MODEL.options),
                (FEATURES, fitting),
                (optimiser, optimiser.options),
                (DATA, SETS),
            ]
        )
        key = self.random.choice([key for key in keys if key != scene[choice.key]])
        address = self.lab.page.url
        self.lab.choose(choice.label, choice.options[key])
        return self.lab.page.wait_for_function("old => location.href !== old", arg=address)

    def extreme(self):
        key = self.random.choice(list(EXTREMES))
        box = self.lab.stage.locator(f'.inputs [data-key="{key}"] .value')
        if box.count():
            box.fill(str(self.random.choice(EXTREMES[key])))
            box.press("Enter")

    def key(self):
        self.lab.press(
            self.random.choice(["Space", "ArrowLeft", "ArrowRight", "End", "End", "Home"])
        )

    def view(self):
        if self.lab.stage.locator(".tab-bar").is_visible():
            self.lab.open_view(self.random.choice([*VIEW.options, *[VIEW.default] * 3]))

    def handle_view(self):
        """Turns a 3-D view, or picks a start on the landscape."""
        frame, mouse = self.lab.stage.locator(".view .frame"), self.lab.page.mouse
        if frame.is_visible():
            mouse.move(*self._spot(frame))
            mouse.down()
            mouse.move(*self._spot(frame), steps=3)
            mouse.up()

    def button(self):
        if buttons := self.lab.stage.locator(".inputs .controls > button, .layers input").all():
            self.random.choice(buttons).click()

    def reload(self):
        before, address = self._count(), self.lab.page.url
        self.lab.page.reload()
        assert (self.lab.settle().number("points"), self.lab.page.url) == (before, address)

    def lesson(self):
        if not self.lab.stage.get_attribute("data-lesson"):
            self._own_points, name = self._count(), self.random.choice(list(LESSONS))
            self.lab.open_lesson(name)
        elif self.random.random() < 0.4:
            self.lab.press("PageDown")
        else:
            self._hit("Leave the lesson")
            self.lab.until(lesson="", points=self._own_points)

    def _button(self, label):
        """By selector: over thousands of actions, looking up roles takes longer than the app."""
        return self.lab.page.locator(f'.lab button[aria-label="{label}"]')

    def _hit(self, label):
        self._button(label).click(force=True)

    def _count(self):
        return self.lab.number("points")

    def _classes(self):
        return self.lab.stage.locator("[data-ref=classes] button").count()

    def _scene(self):
        query = urlsplit(self.lab.page.url).query
        return None if "kept=" in query else read_link(query).state.scene

    def _spot(self, area=None):
        box = (area or self.lab.plane).bounding_box()
        across, down = self.random.uniform(0.03, 0.97), self.random.uniform(0.03, 0.97)
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def _free_spots(self, count):
        """Beside a hand-placed line, a click may be meant for the line."""
        scene = self._scene()
        if scene is None or scene["hand"]:
            return []
        return self.lab.free_spots([self._spot() for _ in range(count)])

    def _stroke(self, tool):
        mouse = self.lab.page.mouse
        self._hit(tool)
        mouse.move(*self._spot())
        mouse.down()
        mouse.move(*self._spot(), steps=4)
        mouse.up()


_SHOWS = """wanted => {
    const drawn = document.querySelector('.board > .js-plotly-plot').data.flatMap(({x}) => x);
    return String(drawn.sort((a, b) => a - b)) === String(wanted);
}"""
