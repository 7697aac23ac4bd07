"""Going anywhere on the plane, asking about a place, and the motion that it shows."""

import numpy as np
import pytest
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}
WHEEL_THRICE = """(plane, [clientX, clientY]) => [1, 2, 3].forEach(() => plane.dispatchEvent(
    new WheelEvent('wheel', {clientX, clientY, deltaY: -100, cancelable: true})))"""
# The different values that an expression takes on successive screen frames, until it has `most`.
WATCH = """([expression, most]) => new Promise((resolve, reject) => {
    const [read, seen] = [new Function(`return ${expression}`), new Set()];
    setTimeout(() => reject(new Error(`Only ${seen.size} values of ${expression}`)), 15000);
    const look = () => {
        seen.add(JSON.stringify(read()));
        if (seen.size < most) requestAnimationFrame(look);
        else resolve([...seen].map(text => JSON.parse(text)));
    };
    look();
})"""


def tip(lab):
    return lab.plane.locator(".tip")


def width(lab):
    return np.ptp(lab.settle().ranges()[0])


def touch(lab, kind, *spots):
    points = [{"x": x, "y": y, "id": k} for k, (x, y) in enumerate(spots)]
    lab.fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_the_wheel_the_mouse_and_the_keys_pan_and_zoom(app):
    lab = app("step=end")
    home, count, mouse, keyboard = (
        lab.ranges(),
        lab.number("points"),
        lab.page.mouse,
        lab.page.keyboard,
    )
    spot = lab.pixel(2, -1)
    lab.plane.evaluate(WHEEL_THRICE, spot)  # faster than any reply
    assert width(lab) == pytest.approx(10 * np.exp(-0.6), rel=1e-3)
    assert lab.pixel(2, -1) == pytest.approx(spot, abs=1.5)
    lab.page.wait_for_function("location.search.includes('zoom=')")

    keyboard.down("Alt")
    mouse.move(*spot)
    mouse.down()
    mouse.move(spot[0] - 90, spot[1] - 40, steps=4)
    mouse.up()
    keyboard.up("Alt")
    assert lab.settle().pixel(2, -1) == pytest.approx((spot[0] - 90, spot[1] - 40), abs=2)

    assert lab.press("r").settle().ranges() == home
    assert width(lab.press("+").press("+").press("-")) == pytest.approx(10 / 1.4, rel=1e-3)
    lab.press("Shift+ArrowUp").settle()
    assert np.mean(lab.ranges(), axis=1) == pytest.approx([0, 1 / 1.4], abs=1e-3)
    assert lab.number("points") == count


def test_a_point_outside_the_ranges_cannot_be_grabbed(app):
    lab = app("data=plane&zoom=-1,1,-1,1").place(0.99, 0, 1)
    (outside,) = lab.points("Class 1")
    lab.page.mouse.wheel(-5, 0)
    lab.page.wait_for_function("location.search.includes('zoom=-1.0')")
    assert lab.settle().ranges()[0][1] < outside[0]
    lab.drag((lab.ranges()[0][1] - 0.01, 0), (0, 0.5))
    assert lab.points("Class 1") == [outside, pytest.approx((0, 0.5), abs=0.02)]


def test_fingers_pinch_scroll_and_ask_without_adding_points(app):
    lab = app("step=end", **PHONE)
    lab.fingers, count = lab.page.context.new_cdp_session(lab.page), lab.number("points")
    lab.plane.scroll_into_view_if_needed()
    touch(lab, "touchStart", lab.pixel(-3.5, 3.5))
    expect(tip(lab)).to_contain_text("% Class 1")
    touch(lab, "touchEnd")
    expect(tip(lab)).to_be_visible()

    lab.button("Brush").tap()
    x, y = lab.pixel(0, 0)
    touch(lab, "touchStart", (x - 40, y), (x + 40, y))
    for reach in (50, 60, 80):
        touch(lab, "touchMove", (x - reach, y), (x + reach, y))
    touch(lab, "touchEnd")
    assert width(lab) == pytest.approx(5, rel=0.02)

    lab.button("Class 1").tap()
    lab.button("Place").tap()
    top, (x, y) = lab.plane.bounding_box()["y"], lab.pixel(2, -2)
    lab.swipe((x, y), (x, y - 150)).settle()
    assert lab.plane.bounding_box()["y"] < top
    assert (lab.number("points"), width(lab)) == (count, pytest.approx(5, rel=0.02))


def test_one_feature_has_rails_and_a_prediction_under_the_pointer(app):
    lab = app("data=challenger&step=end&zoom=25,85")
    lab.page.mouse.move(*lab.pixel(31, 0.5))
    expect(tip(lab)).to_contain_text("99.96% O-ring damage")
    lab.place(40, 0.7, 0)
    expect(tip(lab)).to_be_hidden()
    assert lab.points("No damage")[-1] == pytest.approx((40, 0), abs=0.2)
    lab.drag((40, 0), (45, 0.6))
    assert lab.points("No damage")[-1] == pytest.approx((45, 0), abs=0.2)


def test_a_click_on_a_support_vector_shows_and_hides_its_bump(app):
    lab = app("data=moons&model=svm&features=rbf&step=end")
    bump, count = lab.plane.locator("path[data-name=bump]"), lab.number("points")
    first, *_, last = lab.points("support vectors")
    for point in (first, last):
        lab.page.mouse.click(*lab.pixel(*point))
        spot, box = lab.settle().pixel(*point), bump.bounding_box()
        assert box["x"] < spot[0] < box["x"] + box["width"]
        assert box["y"] < spot[1] < box["y"] + box["height"]
    lab.page.mouse.click(*lab.pixel(*last))
    expect(bump).to_have_count(0)
    assert lab.number("points") == count


def test_playback_glides_and_the_lifted_points_rise(app):
    lab = app("data=moons&features=lift&view=lifted&l2=1&steps=5&step=1").press("Space")
    shade = "document.querySelector('[data-name=shading]').getAttribute('d')"
    step = "document.querySelector('.lab').dataset.step"
    seen = lab.page.evaluate(WATCH, [f"[{step}, {shade}]", 15])
    assert {step for step, _ in seen} <= set("0123456")

    lab.to_end().settle()
    plot = "[...document.querySelectorAll('.js-plotly-plot')].find(it => it.data.some(isBowl))"
    plot = plot.replace("isBowl", "trace => trace.name === 'bowl'")
    height = f"Math.max(...{plot}.data.filter(it => it.mode === 'markers').flatMap(it => it.y))"
    risen = lab.page.evaluate(height)
    lab.button("Lift again").click()
    assert min(lab.page.evaluate(WATCH, [height, 3])) < risen
    assert lab.settle().page.evaluate(height) == risen
