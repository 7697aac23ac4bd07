"""The screen around the plane: the first minute, the legend, the tabs, and whether it all fits."""

import math
import re

import pytest
from playwright.sync_api import expect

from playground.lessons import LESSONS
from playground.scene.settings import VIEW

SCREENS = [(1366, 768), (1024, 768), (390, 844), (844, 390)]

# Whatever is cut off, needs sideways scrolling, or is too small to read. Only phones scroll down.
CRAMPED = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)].filter(
        (node) => node.checkVisibility());
    const box = (node) => node.getBoundingClientRect();
    const isPhone = Math.min(innerWidth, innerHeight) < 480;
    const parts = all(".lab :is(.head, .main, .side) > *, .lab .bar > *");
    return [
        ...all("html, .lab, .lab :is(.side, .working, .sheet, .bar, .hint, .readouts span)")
            .filter((node) => node.scrollWidth > node.clientWidth + 1),
        ...all(isPhone ? ".working" : "html, .side, .working")
            .filter((node) => node.scrollHeight > node.clientHeight + 1),
        ...parts.filter((node) => box(node).left < 0 || box(node).right > innerWidth + 1),
        ...parts.filter((node) => !isPhone && box(node).bottom > innerHeight + 1),
        ...all(".panel .frame").filter((node) => box(node).height < 150),
    ].map((node) => node.className || node.textContent);
}"""

# Each distinct arrangement of the screen, over the frames of a whole run.
WATCH_A_RUN = """async () => {
    const seen = new Set(), lab = document.querySelector(".lab");
    while (lab.dataset.exact !== "true") {
        await new Promise(requestAnimationFrame);
        const parts = [...lab.querySelectorAll(".plane, .playback, .inputs, .slot")];
        seen.add(JSON.stringify(parts.map((node) => node.getBoundingClientRect())));
    }
    return seen.size;
}"""


def cramped(lab):
    """The layout takes a few frames to follow a new size."""
    return lab.frame.evaluate(f"""async () => {{
        for (let frame = 0; frame < 60 && (frame < 4 || ({CRAMPED})().length); frame++)
            await new Promise(requestAnimationFrame);
        return ({CRAMPED})();
    }}""")


@pytest.mark.parametrize(
    ("host", "model"), [("app", "svm&test=0.2"), ("app", "both"), ("site", "svm&test=0.2")]
)
def test_every_view_fits_laptops_and_phones(request, host, model):
    lab, found = request.getfixturevalue(host)(f"model={model}&step=5"), {}
    for name in VIEW.options:
        lab.page.set_viewport_size({"width": 1366, "height": 768})
        lab.open_view(name)
        for width, height in SCREENS:
            lab.settle().page.set_viewport_size({"width": width, "height": height})
            if parts := cramped(lab):
                found[name, width] = parts
    assert not found, str(found)


def test_the_legend_and_the_equation_follow_the_run_and_nothing_jumps(app):
    lab = app("model=svm&step=0")
    legend = lab.stage.get_by_role("group", name="Legend")
    assert legend.inner_text().split("\n") == ["Class 0", "Class 1"]
    lab.press("Space")
    assert lab.frame.evaluate(WATCH_A_RUN) == 1
    expect(legend.get_by_text("support vectors")).to_be_visible()

    equation = lab.frame.get_by_test_id("equations").text_content().replace("−", "-")
    written = re.findall(r"-?[\d.]+", equation.replace("- ", "-"))
    read_out = [*lab.readout("w").strip("()").split(","), lab.readout("b")]
    assert list(map(float, written)) == pytest.approx(list(map(float, read_out)), rel=0.005)

    expect(legend.get_by_text("slack")).to_have_count(0)
    lab.stage.get_by_role("checkbox", name="slack").click()
    expect(legend.get_by_text("slack")).to_be_visible()
    lab.button("Help").click()
    expect(lab.stage.get_by_label("Marks and keys")).to_contain_text("falls short of its margin")


def test_challengers_risk_is_typed_in_and_so_are_the_ranges(app):
    lab = app("data=challenger&step=end")
    keys = lab.page.keyboard
    probe = lab.stage.get_by_role("group", name="Predict at")
    probe.get_by_role("textbox").click()
    keys.type("31\n")
    risk = 1 / (1 + math.exp(-(15.0429 - 0.232163 * 31)))  # the published fit
    label = lab.plane.get_by_text(f"{risk:.2%}")
    expect(label).to_be_visible()
    probe.get_by_role("button").click()
    expect(label).to_be_hidden()

    home = lab.settle().ranges()
    lab.button("Ranges").click()
    lab.stage.get_by_role("group", name="Ranges").get_by_role("textbox").first.fill("")
    keys.type("100")
    keys.press("Tab")  # for now, "from" is above "to"
    keys.type("120\n")
    expect(lab.button("Reset zoom")).to_be_visible()
    assert lab.settle().ranges()[0] == [100, 120]
    lab.button("Reset zoom").click()
    expect(lab.button("Reset zoom")).to_be_hidden()
    assert lab.settle().ranges() == home


def test_tabs_take_the_keys_a_view_swaps_with_the_plane_and_the_gallery_opens_a_lesson(app):
    lab = app("view=landscape&present=1&step=3")
    keys, panel = lab.page.keyboard, lab.stage.get_by_role("tabpanel")
    lab.stage.get_by_role("tab", selected=True).focus()
    for key, view in (("ArrowLeft", "roc"), ("ArrowLeft", "table"), ("Home", "landscape")):
        keys.press(key)
        panel.locator(f'[data-name="{view}"]').wait_for()
    assert lab.settle().number("step") == 3

    def area(part):
        box = part.bounding_box()
        return box["width"] * box["height"]

    assert area(lab.plane) > area(panel)
    lab.button("Swap").click()
    assert area(lab.plane) < area(panel)
    assert cramped(lab) == []
    lab.place(4, -4, 1).until(points=61)
    assert lab.points("Class 1")[-1] == pytest.approx((4, -4), abs=0.1)

    lab.button("Lessons").click()
    cards = lab.stage.locator(".card")
    expect(cards.locator("b")).to_have_text([lesson.question for lesson in LESSONS.values()])
    cards.last.click()
    lab.until(lesson=list(LESSONS)[-1])
    expect(cards.last).to_be_hidden()
