"""More than two classes, and weights, by pointer and keyboard."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from playground.sharing.links import read_link
from tests.browser.test_screen import SCREENS, cramped

WIDTHS = """() => [...document.querySelectorAll('.board > .js-plotly-plot .point')]
    .map(mark => mark.getBBox().width)"""


def scene(lab):
    return read_link(urlsplit(lab.settle().page.url).query).state.scene


def test_classes_are_added_singled_out_and_fit_every_screen(anywhere):
    lab = anywhere("data=plane&model=svm&step=end").place(-3, -2, 0).place(3, -2, 1)
    lab.button("Add a class").click()
    lab.page.mouse.click(*lab.pixel(0, 3))
    lab.settle().press("0").page.keyboard.down("Shift")
    lab.page.mouse.click(*lab.pixel(4, -1))
    lab.page.keyboard.up("Shift")
    assert scene(lab).points.y.tolist() == [0, 1, 2, 1]

    margins = lab.stage.locator(".legend > :not(.absent)", has_text="margin")
    borders = lab.to_end().stage.locator(".moving .trace[style*='opacity: 0.25']")
    pair = lab.button("Single out Class 2 against Class 0")
    pair.hover()
    expect(margins).to_have_count(1)
    expect(borders).to_have_count(1)
    lab.page.mouse.move(0, 0)
    expect(margins).to_have_count(0)
    expect(borders).to_have_count(0)
    assert scene(lab)["focus"] == "all"
    pair.click()
    expect(pair).to_have_attribute("aria-pressed", "true")
    assert scene(lab)["focus"] == "0-2"

    for _ in range(3):
        lab.button("Add a class").click()
    expect(lab.stage.get_by_role("alert")).to_contain_text("at most 5 classes")
    lab.button("Dismiss").click()
    lab.place(-4, 3, 3).place(4, 3, 4).open_view("roc")
    for width, height in SCREENS:
        lab.settle().page.set_viewport_size({"width": width, "height": height})
        assert cramped(lab) == [], width
    for _ in range(3):
        lab.press("Control+z")
    expect(lab.button("Class 4")).to_have_count(0)
    expect(lab.button("Class 3")).to_have_attribute("aria-pressed", "true")


def test_a_weight_is_clicked_dragged_typed_drawn_and_kept(anywhere):
    lab = anywhere("data=plane&step=end").place(-2, 0, 0).place(0, 2, 0).place(2, 0, 1)
    lab.button("Weight").click()
    x, y = lab.pixel(-2, 0)
    lab.page.mouse.dblclick(x, y)
    assert scene(lab).points.weights.tolist() == [4, 1, 1]
    heavy, usual, _ = lab.frame.evaluate(WIDTHS)
    assert heavy == pytest.approx(2 * usual, rel=0.01)
    lab.page.mouse.move(x + heavy / 2 + 1, y)  # out of a usual point's reach
    lab.page.mouse.down()
    lab.page.mouse.move(x, y + 90, steps=6)
    lab.page.mouse.up()
    assert scene(lab).points.weights.tolist() == [0.5, 1, 1]

    lab.open_view("table")
    box = lab.stage.get_by_label("Weight of point 3")
    for text, shown in (("1,2345", "1.2345"), ("-1", "1.2345")):
        box.select_text()
        lab.page.keyboard.type(text + "\n")
        expect(box).to_have_value(shown)
    expect(lab.stage.get_by_role("alert")).to_contain_text("A weight must be 0, or")
    saved = json.loads(lab.download("Scene file").read_text("utf-8"))
    assert saved["points"]["weights"] == scene(lab).points.weights.tolist() == [0.5, 1, 1.2345]
    for _ in range(4):
        lab.press("Control+z")
    assert scene(lab).points.weights is None
    assert lab.frame.evaluate(WIDTHS)[:2] == pytest.approx([usual, usual])
