"""The main job: place points, pick a model, watch it train."""

import math

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.svm import SVC

from playground.scene import scene_of

TEXTBOOK = [(-2, 0, 0), (-2, 3, 0), (-3, 1, 0), (2, 0, 1), (2, 3, 1), (4, 2, 1)]


def placed(lab, points=TEXTBOOK):
    for x, y, label in points:
        lab.place(x, y, label)
    return lab


def playing(lab):
    lab.button("Pause").wait_for()
    lab.page.wait_for_function("document.querySelector('.lab').dataset.step > 0")
    return lab


def test_it_opens_training_and_fits_a_laptop_without_leaving_the_machine(server, new_tab):
    lab, addresses = new_tab(), []
    lab.page.on("request", lambda request: addresses.append(request.url))
    lab.page.on("websocket", lambda socket: addresses.append(socket.url))
    playing(lab.open(server.url))
    assert lab.number("points") == 60
    assert "Click to add a point" in lab.stage.inner_text()
    lab.button("Play").wait_for()
    assert lab.status().startswith("Exact optimum")
    assert lab.number("step") == lab.number("steps")
    model = lab.page.get_by_text("SVM", exact=True)
    for part in (lab.plane, lab.button("Play"), lab.stage.locator(".curve"), model):
        box = part.bounding_box()
        assert 0 <= box["y"] < box["y"] + box["height"] <= 768
    hosts = {url.split("/")[2] for url in addresses if not url.startswith(("data:", "blob:"))}
    assert hosts == {f"127.0.0.1:{server.port}"}


def test_clicked_points_give_the_textbook_svm(anywhere):
    lab = anywhere("model=svm")
    lab.button("Clear").click()
    assert lab.until(points=0).settle().ranges() == [[-5, 5], [-5, 5]]
    assert "needs both classes" in lab.place(*TEXTBOOK[0]).status()
    placed(lab, TEXTBOOK[1:]).to_end()
    assert lab.trace("boundary")["x"] == pytest.approx([0, 0], abs=0.05)
    margins = sorted(x for x in lab.trace("margin")["x"] if x is not None)
    assert margins == pytest.approx([-2, -2, 2, 2], abs=0.05)
    assert {round(x) for x, _ in lab.points("support vectors")} == {-2, 2}
    assert float(lab.readout("width")) == pytest.approx(4, abs=0.05)


def test_thirty_quick_clicks_give_thirty_points_and_shift_the_other_class(anywhere):
    lab = anywhere("data=plane")
    x, y = lab.pixel(0, 0)
    for click in range(30):  # close enough together to land on one another
        if click == 20:
            lab.page.keyboard.down("Shift")
        lab.page.mouse.click(x + 3 * click, y)
    lab.until(points=30).settle()
    assert [len(lab.points(f"Class {label}")) for label in (0, 1)] == [10, 20]


def test_a_double_click_and_a_click_on_a_point_or_a_grip_hide_no_point(anywhere):
    lab = anywhere("data=plane")
    mouse = lab.place(-2, -1, 0).page.mouse
    lab.button("Class 1").click()
    mouse.dblclick(*lab.pixel(2, 1))
    x, y = lab.pixel(-2, 3)
    mouse.click(x, y)
    mouse.move(x + 3, y)  # an unsteady double click
    mouse.down(click_count=2)
    mouse.up(click_count=2)
    x, y = lab.pixel(-2, -1)
    mouse.click(x + 3, y + 2)
    expect(lab.stage.get_by_role("tooltip")).to_contain_text("Class 0")
    lab.button("Fit by hand").click()
    mouse.click(*lab.until(steps=0, busy="false").pixel(0, 2.5))
    assert lab.settle().number("points") == 3

    lab.choose("Data", "Empty line (1-D)").until(points=0, busy="false")
    mouse.dblclick(*lab.pixel(1, 0.8))
    assert lab.settle().number("points") == 1


def test_the_data_box_shows_an_edit_and_choosing_its_data_again_resets_it(anywhere):
    lab = anywhere("data=moons")
    lab.place(4.5, 4.5, 1)
    lab.page.wait_for_function("""() => [...document.querySelectorAll('[aria-label$="Data"]')]
        .some(box => box.value?.toLowerCase() === 'moons (edited)')""")
    lab.choose("Data", "Moons").until(points=60, busy="false")
    lab.page.wait_for_function("""() => [...document.querySelectorAll('[aria-label$="Data"]')]
        .some(box => box.value?.toLowerCase() === 'moons')""")
    lab.press("Control+z").until(points=61)


def test_the_boundary_follows_a_drag_and_release_changes_nothing(anywhere):
    lab = placed(anywhere("data=plane&model=svm"))
    before = lab.trace("boundary")
    lab.drag((2, 0), (0, -1), release=False)
    during, fits = lab.trace("boundary"), lab.number("fit")
    lab.page.mouse.up()
    lab.settle()
    assert during != before
    assert (lab.trace("boundary"), lab.number("fit"), lab.number("points")) == (during, fits, 6)
    assert min(math.dist(point, (0, -1)) for point in lab.points("Class 1")) < 0.05


def test_brush_erase_clear_undo_and_redo(app):
    lab = placed(app("data=plane"))
    lab.button("Brush").click()
    sprayed = lab.drag((-4, -4), (4, -4)).number("points")
    assert sprayed > 6
    lab.button("Erase").click()
    lab.page.mouse.click(*lab.pixel(4, 2))
    lab.until(points=sprayed - 1).button("Clear").click()
    lab.until(points=0)
    for count in (sprayed - 1, sprayed, 6, 5):
        lab.button("Undo").click()
        lab.until(points=count)
    lab.press("Control+y").until(points=6)
    lab.choose("Data", "Moons").until(points=60).button("Undo").click()
    assert len(lab.until(points=6).settle().points("Class 0")) == 3


def test_stepping_scrubbing_and_what_an_edit_does_to_the_playhead(anywhere):
    lab = anywhere("model=svm&pulling=1&step=10")
    assert len(lab.points("pulling on this step")) == int(lab.readout("support")) > 0
    assert lab.points("support vectors") == []
    lab.button("Step forward").click()
    lab.until(step=11).press("ArrowLeft").press("ArrowLeft").until(step=9)
    with lab.refit():
        lab.place(4, -4, 0)
    assert lab.number("step") == 9

    scrubber = lab.stage.get_by_label("Playhead")
    scrubber.click(position={"x": scrubber.bounding_box()["width"] * 0.8, "y": 5})
    lab.page.wait_for_function("document.querySelector('.lab').dataset.step > 9")
    with lab.to_end().refit():
        lab.place(-4, 4, 0)
    assert lab.number("step") == lab.number("steps")
    assert lab.points("pulling on this step") == []

    lab.stage.get_by_label("Speed").select_option("0.25")
    lab.button("Play").click()
    lab.page.wait_for_function("document.querySelector('.lab').dataset.step < 5")
    with playing(lab).refit():
        lab.place(4, 4, 1)
    assert 0 < lab.number("step") < lab.number("steps")
    assert lab.button("Pause").is_visible()


def test_a_new_model_plays_from_the_start_and_ends_on_the_true_support_vectors(anywhere):
    lab = anywhere("step=9999")
    with lab.refit():
        lab.choose("Model", "SVM")
    assert playing(lab).number("step") < lab.number("steps")
    points = scene_of().points
    oracle = SVC(kernel="linear", C=1, tol=1e-9).fit(points.x, points.y)
    assert set(lab.to_end().points("support vectors")) == set(map(tuple, oracle.support_vectors_))


def test_sweeping_c_moves_the_margins_before_release(anywhere):
    lab = anywhere("model=svm&step=9999")
    wide = float(lab.readout("width"))
    box = lab.stage.get_by_role("slider", name="C", exact=True).bounding_box()
    lab.page.mouse.move(box["x"] + box["width"] * 0.43, box["y"] + box["height"] / 2)
    lab.page.mouse.down()
    with lab.refit():
        lab.page.mouse.move(box["x"] + box["width"] * 0.15, box["y"], steps=5)
    during = lab.trace("margin")
    assert float(lab.readout("width")) > 2 * wide
    lab.page.mouse.up()
    assert lab.settle().trace("margin") == during


def test_a_fixed_rate_overshoots_and_a_bad_value_loses_nothing(app):
    lab = app("step=9999")
    assert "lower the rate" in lab.type_value("Rate η", 5).status()
    lab.type_value("Rate η", "fast")
    assert "Rate η: “fast” is not a number" in lab.stage.get_by_role("alert").inner_text()
    assert lab.stage.get_by_label("Rate η, typed").input_value() == "5"
    lab.stage.get_by_label("Automatic").click()
    assert lab.to_end().status().startswith("Exact optimum")


def test_hovering_gives_a_points_numbers(app):
    lab = placed(app("data=plane&model=svm"))
    lab.page.mouse.move(*lab.pixel(4, 2))
    words = lab.stage.get_by_role("tooltip").inner_text().split()
    numbers = [float(words[words.index(name) + 1]) for name in ("score", "margin", "loss")]
    assert numbers == pytest.approx([2, 2, 0], abs=0.05)


def test_the_drawn_line_lies_where_its_numbers_say(app):
    """Frames take Plotly's quick path, so check its SVG, not only its data."""
    lab = app("model=svm&step=20")
    lab.press("ArrowRight").until(step=21)
    drawn = lab.plane.locator(".js-plotly-plot").last.evaluate("""plot => {
        const lines = plot.data.filter(trace => trace.mode === 'lines' && trace.x.length);
        const boundary = [...plot.querySelectorAll('.trace:has(.js-line) .lines')]
            [lines.findIndex(trace => trace.name === 'boundary')];
        const {left, right, top, bottom} = boundary.getBoundingClientRect();
        return [left, right, top, bottom];
    }""")
    across, down = np.sort([lab.pixel(*end) for end in lab.points("boundary")], axis=0).T
    assert drawn == pytest.approx([*across, *down], abs=2)


def test_everything_works_with_the_socket_blocked(server, new_tab):
    lab = new_tab()
    lab.page.route_web_socket("**/lab/socket", lambda socket: socket.close())
    playing(lab.open(server.url)).button("Clear").click()
    placed(lab.until(points=0).settle())
    with lab.refit():
        lab.choose("Model", "SVM")
    lab.to_end().drag((2, 0), (0, 0))
    x, y = lab.pixel(-4.5, -4)
    for click in range(30):
        lab.page.mouse.click(x + 2 * click, y)
    lab.until(points=36).settle()
    assert lab.status().startswith("Exact optimum")
    assert "points=" in lab.copy_link()
