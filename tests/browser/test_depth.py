"""Features, optimisers, comparison, the views, fitting by hand and typed points."""

import math

import numpy as np
import pytest

from playground.scene import scene_of
from playground.scene.settings import VIEW


def test_a_kernel_bends_the_boundary_and_starts_l2_above_zero(anywhere):
    lab = anywhere("data=circles")
    with lab.refit():
        lab.choose("Features", "RBF kernel")
    assert float(lab.stage.get_by_label("Penalty λ, typed").input_value()) > 0
    lab.type_value("γ", 0.1).to_end()
    radii = [math.hypot(*point) for point in lab.points("boundary") if point[0] is not None]
    assert len(radii) > 50
    assert 2 < min(radii) < max(radii) < 4
    assert lab.readout("accuracy") == "100%"


def test_points_on_a_line_are_placed_and_dragged_the_same_way(app):
    lab = app("data=line&model=svm")
    lab.place(-2, 0, 0).place(4, 2, 1).to_end()
    ((_, height),) = lab.points("Class 1")
    assert lab.trace("boundary")["x"] == pytest.approx([1, 1], abs=0.03)
    lab.drag((4, height), (2, 1))
    assert lab.trace("boundary")["x"] == pytest.approx([0, 0], abs=0.03)


def test_both_models_a_ghost_and_a_test_point_that_moves_nothing(app):
    lab = app("model=both&test=0.3&step=9999")
    before = lab.traces("boundary")
    assert len(before) == 2
    lab.drag(min(lab.points("Class 0 (test)")), (-4.5, 4.5))
    assert max(y for _, y in lab.points("Class 0 (test)")) > 4.4
    assert lab.traces("boundary") == before
    with lab.refit():
        lab.choose("Model", "SVM")
    pinned = lab.to_end().trace("boundary")
    lab.button("Pin as a ghost").click()
    lab.type_value("C", 0.002).to_end()
    assert lab.trace("ghost") == pinned != lab.trace("boundary")


# These show the exact optimum at every step, or nothing for an SVM.
UNMOVED = ("coefficients", "validation", "side_by_side", "calibration")


def test_every_view_of_a_step_follows_the_playhead(anywhere):
    lab = anywhere("model=svm&descent=smo&step=3")
    assert len(lab.points("working pair")) == 2
    picture = """view => view.querySelector('.working').textContent
        + JSON.stringify(view.querySelector('.js-plotly-plot')?.data)"""
    for name in (it for it in list(VIEW.options)[1:] if it not in UNMOVED):
        shown = lab.open_view(name)
        before = shown.evaluate(picture)
        lab.press("ArrowRight").press("ArrowRight")
        lab.page.wait_for_function(
            f"before => ({picture})(document.querySelector('.view')) !== before", arg=before
        )
    lab.open_view("arithmetic").locator("math").first.wait_for()
    lab.button("The Python that ran").click()
    assert "yield" in lab.stage.get_by_label("Python source").inner_text()


def test_a_drag_turns_the_lifted_view_and_leaves_the_fit_alone(app):
    lab = app("data=circles&features=lift&l2=1&step=end")
    frame, fits = lab.open_view("lifted").locator(".frame"), lab.number("fit")
    label = frame.get_by_text("x₁", exact=True)
    before, box = label.bounding_box(), frame.bounding_box()
    lab.page.mouse.move(box["x"] + 100, box["y"] + 100)
    lab.page.mouse.down()
    lab.page.mouse.move(box["x"] + 220, box["y"] + 100, steps=6)
    lab.page.mouse.up()
    # The near edge follows the hand.
    lab.page.wait_for_function(
        "([label, x]) => label.getBoundingClientRect().x > x + 50",
        arg=[label.element_handle(), before["x"]],
    )
    assert lab.number("fit") == fits


def test_a_click_on_the_landscape_sets_the_start(app):
    lab = app("data=overlap1d&step=0")
    frame = lab.open_view("landscape").locator(".frame")
    frame.locator(".scatterlayer .trace").first.wait_for(state="attached")
    with lab.refit():
        frame.click(position={"x": 80, "y": 30})  # low w, high b
    lab.press("Home").until(step=0)
    assert float(lab.readout("w")) < 0 < float(lab.readout("b"))
    assert lab.to_end().status().startswith("Exact optimum")


def test_the_threshold_moves_the_boundary(app):
    lab = app("data=overlap1d&view=roc&step=9999")
    w, b = float(lab.readout("w")), float(lab.readout("b"))
    lab.type_value("Threshold", 0.9)
    assert lab.trace("boundary")["x"][0] == pytest.approx((math.log(9) - b) / w, rel=1e-3)


def test_fitting_by_hand_measuring_rescaling_and_training_from_there(app):
    lab = app("data=plane&model=svm&C=hard")
    lab.place(-2, -1, 0).place(2, 1, 1).button("Fit by hand").click()
    assert "89." in lab.until(steps=0).settle().status()  # 2 of the best sqrt(5)
    optimum = lab.plane.locator('.fills [data-name="optimum"][d^="M"]')
    assert optimum.count() == 0
    lab.drag((0, 2.5), (-2.5, 2.5))
    lab.drag((-1.25, 0), (0, 0))
    assert float(lab.status().split(": ")[1].split("%")[0]) > 98

    lab.button("Measure").click()
    lab.page.mouse.click(*lab.pixel(2, 1))
    geometric = float(lab.settle().readout("geometric"))
    start, foot, *_ = lab.points("perpendicular")
    assert math.dist(start, foot) == pytest.approx(geometric, abs=1e-3)
    lab.type_value("Scale of (w, b)", 3)
    assert float(lab.readout("geometric")) == geometric
    assert float(lab.readout("functional")) == pytest.approx(3 * geometric, abs=5e-3)

    lab.button("Reveal the optimum").click()
    lab.settle()
    assert optimum.count() == 1
    w = lab.readout("w")
    lab.button("Train from here").click()
    assert lab.to_end().status().startswith("Exact optimum")
    line = lab.press("Home").until(step=0).trace("boundary")
    assert lab.readout("w") == w
    lab.to_end().button("Fit by hand").click()
    assert lab.until(steps=0, busy="false").readout("w") == w
    assert lab.trace("boundary")["x"] == pytest.approx(line["x"], abs=1e-3)


def test_standardised_axes_keep_their_units_and_w_looks_perpendicular(app):
    lab = app("data=penguins&arrow=1&step=9999")
    assert lab.page.get_by_test_id("stSidebar").get_by_label("Standardise", exact=True).is_checked()
    assert 20 < lab.ranges()[0][0] < 33  # millimetres
    line = np.diff([lab.pixel(*end) for end in lab.points("boundary")], axis=0)[0]
    arrow = lab.plane.locator('.fills [data-name="w"]').evaluate("""path => {
        const [tail, along] = [0, 30].map(length => path.getPointAtLength(length));
        return [along.x - tail.x, along.y - tail.y];
    }""")
    assert abs(line @ arrow) / np.linalg.norm(line) / np.linalg.norm(arrow) < 1e-3


def test_a_kernel_past_its_limit_is_refused_by_name_and_the_points_stay(app):
    lab = app("n=6000&features=rbf")
    assert "5,000" in lab.status()
    with lab.refit():
        lab.choose("Features", "Linear")
    assert lab.to_end().status().startswith("Exact optimum")
    assert lab.number("points") == 6000


def test_undo_takes_back_a_move_of_the_hand_fitted_line(app):
    lab = app("data=plane&model=svm")
    lab.place(-2, -1, 0).place(2, 1, 1).button("Fit by hand").click()
    upright = lab.until(steps=0).settle().trace("boundary")
    with lab.refit():
        lab.drag((0, 2.5), (-2.5, 2.5))
    with lab.refit():
        lab.press("Control+z")
    assert (lab.trace("boundary"), lab.number("points")) == (upright, 2)


def test_a_stacked_point_can_be_picked_out(app):
    lab = app("data=challenger&step=end")
    places = lab.points("No damage") + lab.points("O-ring damage")
    assert len(set(places)) == 23
    top = max(places, key=lambda place: place[1])
    kept = len(lab.points("O-ring damage")) - (top in lab.points("O-ring damage"))
    lab.page.mouse.click(*lab.pixel(*top), button="right")
    assert len(lab.until(points=22).settle().points("O-ring damage")) == kept


def test_a_crowd_is_drawn_in_place_and_follows_edits(app):
    lab = app("data=circles&n=600&noise=0&step=end", device_scale_factor=2)

    def colour_at(x, y):
        return lab.plane.locator("canvas").evaluate(
            """(canvas, spot) => [...canvas.getContext('2d')
                .getImageData(...spot.map(share => share * canvas.width), 1, 1).data]""",
            [(5 + x) / 10, (5 - y) / 10],
        )

    nothing, blue, orange = [0, 0, 0, 0], [31, 111, 196, 255], [224, 123, 0, 255]
    assert colour_at(4, 4.5) == nothing
    lab.place(4, 4.5, 0).place(-4, 4.5, 1)
    assert [colour_at(4, 4.5), colour_at(-4, 4.5)] == [blue, orange]
    lab.drag((4, 4.5), (4, -4.5))
    assert [colour_at(4, 4.5), colour_at(4, -4.5)] == [nothing, blue]
    lab.place(*scene_of(data="circles", n=600, noise=0).points.x[0], 0).until(points=603)
    lab.button("Clear").click()
    assert not lab.until(points=0).plane.locator("canvas").is_visible()
    assert len(lab.place(1, 1, 0).points("Class 0")) == 1


def test_the_washes_follow_a_change_of_window_size(app):
    lab = app("data=overlap1d&step=end")
    lab.page.set_viewport_size({"width": 1200, "height": 600})
    lab.page.wait_for_function("""() => {
        const [plane, shade] = ['.plane', '.fills path']
            .map(part => document.querySelector(part).getBoundingClientRect());
        return plane.height < 450 && Math.abs(plane.height - shade.height) < 1;
    }""")
    assert lab.errors == []
