"""Textbook steps, and the exact optimum that follows them."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

EXAM_SCORES = Path(__file__).parents[3] / "shared" / "data" / "ex2data1.txt"


def test_both_methods_play_through_to_the_exact_digits_on_clicked_points(anywhere):
    lab = anywhere("data=plane&model=svm&C=hard")
    for x, y, label in [(0, 0, 0), (2, 4, 1), (4.5, 4, 1)]:
        lab.place(x, y, label)
    lab.stage.get_by_label("Speed").select_option("4")
    lab.press("Home").until(step=0, exact="false").button("Play").click()
    lab.until(exact="true", busy="false")
    assert lab.number("step") == lab.number("steps")
    assert "Hinge descent came within" in lab.status()
    (ax, ay), (bx, by) = lab.points("support vectors")
    assert float(lab.readout("width")) == pytest.approx(abs(complex(bx - ax, by - ay)), abs=5e-4)

    lab.press("ArrowLeft").until(exact="false", busy="false")
    assert lab.points("support vectors") == []
    assert float(lab.readout("rate").replace("×10", " ").split()[0]) > 0

    lab.choose("Model", "Logistic")
    lab.button("Add a penalty, λ = 1").click()
    lab.until(exact="true", busy="false")
    assert "Gradient ascent came within" in lab.status()


def test_a_fixed_rate_stops_on_its_own_last_step_and_offers_cures(app):
    lab = app("model=svm&rate=10")
    expect(lab.button("Show the exact optimum")).to_be_visible(timeout=20_000)
    expect(lab.button("Play")).to_be_visible()
    assert (lab.number("step"), lab.readout("b")) == (lab.number("steps") - 1, "-40")
    lab.button("Show the exact optimum").click()
    assert "diverged, because its rate" in lab.until(exact="true", busy="false").status()
    lab.button("Automatic η").click()
    expect(lab.frame.get_by_test_id("status")).to_contain_text("came within")
    assert "step=end" in lab.copy_link()


def test_a_drag_at_the_optimum_is_exact_at_once_and_the_run_catches_up(app):
    lab = app("model=svm&descent=smo&step=end")
    before, point = lab.readout("w"), lab.points("support vectors")[0]
    lab.drag(point, (point[0] + 1, point[1] - 2), release=False).until(exact="true")
    held = lab.readout("w")
    assert held != before
    assert "SMO" not in lab.status()
    lab.page.mouse.up()
    expect(lab.frame.get_by_test_id("status")).to_contain_text("SMO came within")
    assert (lab.settle().readout("w"), lab.number("step")) == (held, lab.number("steps"))


@pytest.mark.skipif(not EXAM_SCORES.exists(), reason="needs the public data in ../shared/data")
def test_exam_scores_end_on_the_published_digits_and_raw_ones_explain_their_crawl(app):
    lab = app()
    lab.page.get_by_role("button", name="Upload").click()
    lab.page.locator("[role=dialog] input[type=file]").set_input_files(EXAM_SCORES)
    lab.page.get_by_role("button", name="Use these points").click()
    lab.until(points=100).to_end()
    digits = "(0.2062, 0.2015)", "-25.16", "89%"
    assert tuple(map(lab.readout, ("w", "b", "accuracy"))) == digits
    assert "Gradient ascent came within" in lab.status()

    lab.button("Use the raw numbers").click()
    expect(lab.frame.get_by_test_id("status")).to_contain_text("progress is slow")
    assert tuple(map(lab.readout, ("w", "b", "accuracy"))) == digits
    lab.button("Standardise").click()
    lab.choose("Model", "SVM")
    expect(lab.frame.get_by_test_id("status")).to_contain_text("Hinge descent", timeout=20_000)
    assert "came within" in lab.status()
