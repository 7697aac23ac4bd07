"""The keyboard, screen readers, touch and the projector."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
OVERFLOW = """() => ['.lab', '.side', '.main'].map(name => document.querySelector(name))
    .map(it => Math.max(it.scrollHeight - it.clientHeight, it.scrollWidth - it.clientWidth))
    .every(pixels => pixels <= 1)"""


def test_points_are_placed_moved_and_erased_by_keyboard_alone(anywhere):
    lab = anywhere("data=plane")
    keys = lab.page.keyboard
    lab.button("Clear").focus()
    keys.press("Tab")
    for key in ["Enter", *["ArrowLeft"] * 8, "Shift+Enter", "n", "g", *["ArrowUp"] * 4, "g"]:
        keys.press(key)
    lab.until(points=2).settle()
    assert (lab.points("Class 0"), lab.points("Class 1")) == ([(-2, 0)], [(0, 1)])
    keys.press("Delete")
    assert lab.until(points=1).settle().points("Class 1") == []
    assert "needs both classes" in lab.stage.locator(".unseen[role=status]").text_content()


def test_presenter_mode_fills_the_screen_and_takes_the_keys(anywhere):
    lab = anywhere("model=both&test=0.2&view=roc&step=0")
    lab.button("Present").click()
    lab.button("Stop presenting").wait_for()
    lab.page.evaluate("document.fullscreenElement && document.exitFullscreen()")
    for width, height in ((1280, 720), (1024, 768), (1920, 1080)):
        lab.page.set_viewport_size({"width": width, "height": height})
        assert lab.stage.bounding_box() == {"x": 0, "y": 0, "width": width, "height": height}
        lab.page.wait_for_function(OVERFLOW)
    lab.page.keyboard.press("ArrowRight")
    lab.until(step=1).page.keyboard.press("Space")
    lab.button("Pause").wait_for()
    lab.page.keyboard.press("?")
    assert "PageDown" in lab.stage.get_by_label("Marks and keys").inner_text()


def test_reduced_motion_starts_at_the_end(app):
    lab = app(reduced_motion="reduce")
    lab.until(step=lab.number("steps"))
    assert lab.button("Play").is_visible()


@pytest.mark.parametrize(
    ("query", "scheme", "opener"),
    [
        ("model=svm&view=table&test=0.2&step=9999", "light", "Share"),
        ("lesson=one-step&present=1&view=arithmetic", "dark", "Lessons"),
        ("view=landscape&step=3&zoom=-2,2,-2,2", "light", "Help"),
        ("model=both&view=roc&arrow=0&step=9999", "dark", "Ranges"),
        ("model=svm&features=rbf&view=validation&step=9999", "light", "Help"),
    ],
)
def test_axe_finds_nothing_serious(app, query, scheme, opener):
    lab = app(query, color_scheme=scheme)
    lab.button(opener).click()
    if opener == "Lessons":
        lab.stage.locator(".card").first.wait_for()
    lab.page.add_script_tag(path=AXE)
    found = lab.page.evaluate("axe.run('.lab')")["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []


@pytest.mark.parametrize("size", [(390, 844), (820, 1180)])
def test_touch_places_and_drags(app, size):
    viewport = dict(zip(("width", "height"), size, strict=True))
    lab = app("data=plane", viewport=viewport, has_touch=True, is_mobile=True)
    for label, x in enumerate((-3, 3)):
        lab.button(f"Class {label}").tap()
        lab.page.touchscreen.tap(*lab.pixel(x, 0))
    lab.until(points=2).settle()
    lab.swipe(lab.pixel(3, 0), lab.pixel(3, 3))
    lab.stage.locator(".held").wait_for(state="hidden")
    assert lab.settle().points("Class 1") == [pytest.approx((3, 3), abs=0.1)]
    assert lab.stage.evaluate("lab => lab.scrollWidth <= lab.clientWidth + 1")


def test_a_tap_reads_a_point_and_a_swipe_scrolls_and_neither_adds_one(anywhere):
    phone = {"width": 390, "height": 664}
    lab = anywhere("data=plane", viewport=phone, has_touch=True, is_mobile=True)
    tap = lab.page.touchscreen.tap
    for label, x in enumerate((-3, 3)):
        lab.button(f"Class {label}").tap()
        tap(*lab.pixel(x, 0))
    x, y = lab.until(points=2, busy="false").pixel(-3, 0)
    tap(x + 6, y - 5)
    expect(lab.stage.get_by_role("tooltip")).to_contain_text("Class 0")

    top = lab.plane.bounding_box()["y"]
    lab.swipe(lab.pixel(0, -4), lab.pixel(0, 3))
    lab.page.wait_for_function(
        "top => document.querySelector('.plane').getBoundingClientRect().y < top - 50", arg=top
    )
    assert lab.settle().number("points") == 2


def test_set_up_can_be_closed_on_an_upright_tablet(anywhere):
    tablet = {"width": 820, "height": 1180}
    lab = anywhere("lesson=kernels&present=1", viewport=tablet, has_touch=True, is_mobile=True)
    drawer = lab.stage.get_by_role("group", name="Set-up")
    for close in (lab.button("Close the set-up").tap, lab.button("Set-up").tap):
        lab.button("Set-up").tap()
        expect(drawer).to_be_in_viewport(ratio=1)
        close()
        expect(drawer).to_be_hidden()
        expect(lab.stage).to_be_focused()
    lab.button("Set-up").press("Enter")
    expect(lab.button("Close the set-up")).to_be_focused()
    lab.page.keyboard.press("Escape")
    expect(drawer).to_be_hidden()
    expect(lab.button("Set-up")).to_be_focused()


def test_the_landscape_takes_the_keyboard(anywhere):
    lab = anywhere("data=overlap1d&view=landscape&step=0")
    keys = lab.page.keyboard
    lab.stage.locator(".view .scatterlayer .trace").first.wait_for(state="attached")
    lab.button("Arithmetic").focus()
    for key in ["Tab", *["ArrowRight"] * 12, *["ArrowDown"] * 10]:
        keys.press(key)
    expect(lab.stage.locator(".view .cursor")).to_be_visible()
    w, b = map(float, lab.stage.locator(".unseen[role=status]").text_content().split(","))
    assert b < 0 < w
    with lab.refit():
        keys.press("Enter")
    lab.press("Home").until(step=0)
    assert [float(lab.readout(key)) for key in "wb"] == pytest.approx([w, b], rel=0.01)
