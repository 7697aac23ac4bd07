"""The lessons as a lecturer meets them."""

import pytest

from playground.lessons import LESSONS

SCREENS = [(1280, 720), (1024, 768), (1920, 1080)]

ARRIVED = """([heading, viewing]) =>
    document.querySelector('.lab[data-busy="false"] .course')?.textContent === heading &&
    !(viewing && document.querySelector('[data-testid="view"]').hidden)"""

# Whatever would need scrolling to be seen.
CRAMPED = """async () => {
    await document.fonts.ready;
    if (!document.querySelector('.lab [data-ref="reveal"]').open) return ["the answer is shut"];
    const boxes = "html, .lab, .lab .side, .lab .sheet, .lab .formula, .lab .readouts span";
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
    viewing = lesson.beats[number - 1].scene["view"] != "none"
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
    lab.place(-3, -1, 0).place(2, 3, 1).to_end()
    own = lab.points("support vectors"), lab.readout("w")

    name = "soft-margin"
    lab.choose("Lesson", f"{LESSONS[name].position}. {LESSONS[name].title}")
    at_beat(lab, name, 1)
    assert float(lab.readout("width")) == pytest.approx(4, abs=0.01)
    with lab.refit():
        lab.place(1, 1, 0)
    assert lab.number("points") == 11
    assert float(lab.readout("width")) == pytest.approx(0.6, abs=0.05)

    at_beat(lab.press("PageDown"), name, 2)
    with lab.refit():
        lab.drag((1, 1), (3, 2.5))
    assert "No hard margin" in lab.status()
    assert at_beat(lab.press("PageUp"), name, 1).number("points") == 10

    lab.button("Leave the lesson").click()
    lab.until(lesson="", points=2).to_end()
    assert (lab.points("support vectors"), lab.readout("w")) == own
    assert lab.stage.get_by_label("C, typed", exact=True).input_value() == "5"
