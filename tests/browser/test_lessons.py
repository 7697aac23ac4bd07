"""The lessons as a lecturer meets them."""

import pytest
from playwright.sync_api import expect

from playground.lessons import LESSONS
from tests.playground.lessons.sliders import notches

SCREENS = [(1280, 720), (1024, 768), (1920, 1080)]

ARRIVED = """([heading, viewing]) =>
    document.querySelector('.lab[data-busy="false"] .course')?.textContent === heading &&
    !(viewing && document.querySelector('[data-testid="view"]').hidden)"""

# Whatever would need scrolling to be seen.
CRAMPED = """async () => {
    await document.fonts.ready;
    // The plane takes a few frames to follow a change in the room around it.
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
    if (!document.querySelector('.lab [data-ref="reveal"]').open) return ["the answer is shut"];
    const boxes = "html, .lab, .lab :is(.side, .working, .sheet, .formula, .readouts span)";
    const overflowing = [...document.querySelectorAll(boxes)].filter((box) =>
        box.scrollWidth > box.clientWidth + 1 ||
        (!box.matches("span") && box.scrollHeight > box.clientHeight + 1));
    const outside = [...document.querySelectorAll(".lab .main > *, .lab .side > *")].filter(
        (part) => {
            const { top, right, bottom } = part.getBoundingClientRect();
            return top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1;
        });
    return [...overflowing, ...outside].map((box) => box.className || box.textContent);
}"""


def at_beat(lab, name, number):
    lesson = LESSONS[name]
    heading = f"{lesson.title} · {number} of {len(lesson.beats)}"
    viewing = lesson.beats[number - 1].scene["view"] != "curve"
    lab.frame.wait_for_function(ARRIVED, arg=[heading, viewing])
    return lab


@pytest.mark.parametrize(("width", "height"), SCREENS)
def test_every_beat_fits_the_screen_with_its_answer_open(app, width, height):
    first, screen = next(iter(LESSONS)), {"width": width, "height": height}
    lab = app(f"lesson={first}&present=1", viewport=screen, reduced_motion="reduce")
    cramped = {}
    for name, lesson in LESSONS.items():
        if name != first:
            lab.button("Next lesson").click()
        for number in range(1, len(lesson.beats) + 1):
            if number > 1:
                lab.page.keyboard.press("PageDown")
            at_beat(lab, name, number).page.keyboard.press("a")
            if parts := lab.frame.evaluate(CRAMPED):
                cramped[name, number] = parts
    assert cramped == {}


def test_a_lesson_lends_the_plane_and_gives_the_scene_back(anywhere):
    lab = anywhere("data=plane&model=svm&C=5")
    lab.place(-3, -1, 0).place(2, 3, 1).press("Home").press("ArrowRight").until(step=1)
    own = lab.trace("boundary"), lab.readout("w")

    name = "soft-margin"
    lab.open_lesson(name)
    at_beat(lab, name, 1)
    assert float(lab.readout("width")) == pytest.approx(4, abs=0.01)
    with lab.refit():
        lab.page.mouse.click(*lab.pixel(1, 1))  # the beat has chosen circles
    assert len(lab.points("Class 0")) == 6
    assert float(lab.readout("width")) == pytest.approx(0.6, abs=0.05)

    at_beat(lab.press("PageDown"), name, 2)
    with lab.refit():
        lab.drag((1, 1), (3, 2.5))
    assert "No hard margin" in lab.status()
    assert at_beat(lab.press("PageUp"), name, 1).number("points") == 11
    lab.press("Control+z").until(points=10).press("Control+y").until(points=11)
    lab.button("Reset").click()
    expect(lab.until(points=10).button("Reset")).to_be_hidden()
    lab.press("Control+z").until(points=11)
    for key in ("PageDown", "PageUp", "PageDown", "PageUp"):  # without waiting for Python
        lab.page.keyboard.press(key)
    assert at_beat(lab, name, 1).number("points") == 11
    assert "No hard margin" in at_beat(lab.press("PageDown"), name, 2).status()

    lab.button("Leave the lesson").click()
    lab.until(lesson="", points=2, step=1, busy="false")
    assert (lab.trace("boundary"), lab.readout("w")) == own
    expect(lab.button("Class 1")).to_have_attribute("aria-pressed", "true")
    assert lab.stage.get_by_label("C, typed", exact=True).input_value() == "5"
    lab.press("Control+z").until(points=1)


def test_a_typed_value_is_read_as_written_and_stays_with_its_beat(anywhere):
    name = "separable"
    lab = anywhere(f"lesson={name}&beat=3")
    box, keys = lab.value_box("Penalty λ"), lab.page.keyboard

    def type_in(text):
        box.click(click_count=3)
        keys.type(text)

    turns = {"1,000": lab.button("Next beat").click, "0,5": lambda: keys.press("PageDown")}
    for (text, turn), value in zip(turns.items(), ("1000", "0.5"), strict=True):
        type_in(text)
        turn()
        assert at_beat(lab, name, 4).value_box("Penalty λ").input_value() == "1"
        assert at_beat(lab.press("PageUp"), name, 3).value_box("Penalty λ").input_value() == value
    type_in("5,000")
    keys.press("PageDown")
    at_beat(lab, name, 4)
    expect(lab.stage.get_by_role("alert")).to_contain_text("Penalty λ must be a number")


def test_the_scale_slider_stops_where_the_lessons_expect(app):
    lab = app("lesson=widest-margin&beat=3")
    slider = lab.stage.get_by_role("slider", name="Scale of (w, b)")
    stops = [scale for scale in notches("scale") if 0.5 < scale <= 2]
    for scale in stops:
        while float(slider.get_attribute("aria-valuetext")) < scale:
            slider.press("ArrowRight")
            lab.settle()
        assert float(slider.get_attribute("aria-valuetext")) == scale
    assert (lab.readout("functional"), lab.readout("geometric")) == ("1", "0.5")


def test_an_automatic_rate_stalls_too_where_the_units_differ(app):
    lab = app("lesson=normalisation&beat=4")
    with lab.refit():
        lab.stage.get_by_role("checkbox", name="Automatic").check()
    assert "ended 35% from the best" in lab.status()
    assert "Exact optimum" not in lab.press("ArrowLeft").until(step=30).status()


def test_a_seed_typed_in_the_sidebar_does_not_land_on_the_next_beat(app):
    lab = app("lesson=good-data")
    sidebar = lab.page.get_by_test_id("stSidebar")
    sidebar.get_by_text("More", exact=True).click()
    seed = sidebar.get_by_role("spinbutton", name="Seed")
    seed.click(click_count=3)
    lab.page.keyboard.type("77")
    lab.button("Next beat").click()
    at_beat(lab, "good-data", 2)
    expect(seed).to_have_value("1")
    expect(lab.settle().button("Reset")).to_be_hidden()


def test_the_keyboard_and_a_clicker_meet_no_dead_end(anywhere):
    lab = anywhere("lesson=hinge-descent&beat=3")
    keys = lab.page.keyboard
    lab.button("Next beat").focus()
    keys.press("Enter")
    expect(at_beat(lab, "hinge-descent", 4).button("Next lesson")).to_be_focused()
    keys.press("Space")
    lab.button("Pause").wait_for()
    keys.press("Enter")
    expect(at_beat(lab, "support-vectors", 1).button("Next beat")).to_be_focused()
    keys.press("Enter")
    expect(at_beat(lab, "support-vectors", 2).plane).to_have_attribute("data-tool", "erase")

    keys.press("PageUp")
    keys.press("PageUp")
    at_beat(lab, "hinge-descent", 4).until(step=0)
    keys.press("PageDown")
    at_beat(lab, "support-vectors", 1).button("Leave the lesson").focus()
    keys.press("Enter")
    expect(lab.until(lesson="").stage).to_be_focused()
