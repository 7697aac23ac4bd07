"""The keyboard, screen readers, touch and the projector."""

import pytest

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
    assert "PageDown" in lab.stage.get_by_label("List of keys").inner_text()


def test_reduced_motion_starts_at_the_end(app):
    lab = app(reduced_motion="reduce")
    lab.until(step=lab.number("steps"))
    assert lab.button("Play").is_visible()


@pytest.mark.parametrize(
    ("query", "scheme"),
    [
        ("model=svm&view=table&test=0.2&step=9999", "light"),
        ("lesson=one-step&present=1&view=arithmetic", "dark"),
        ("model=both&view=roc&arrow=0&step=9999", "dark"),
    ],
)
def test_axe_finds_nothing_serious(app, query, scheme):
    lab = app(query, color_scheme=scheme)
    lab.share()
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
    finger = lab.page.context.new_cdp_session(lab.page)
    for kind, height in (("touchStart", 0), ("touchMove", 1), ("touchMove", 3), ("touchEnd", 3)):
        x, y = lab.pixel(3, height)
        touches = [] if kind == "touchEnd" else [{"x": x, "y": y}]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
    lab.stage.locator(".held").wait_for(state="hidden")
    assert lab.settle().points("Class 1") == [pytest.approx((3, 3), abs=0.1)]
    assert lab.stage.evaluate("lab => lab.scrollWidth <= lab.clientWidth + 1")
