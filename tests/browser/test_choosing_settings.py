"""Choosing settings on the cross-validation map, with a mouse and with keys."""

import re

from playwright.sync_api import expect


def test_the_map_fills_in_and_its_cells_folds_and_offer_work(anywhere):
    lab = anywhere("data=moons&noise=0.6&model=svm&features=rbf&view=validation&step=end")
    page, view = lab.page, lab.stage.get_by_test_id("view")
    finished = view.and_(page.locator('[data-progress="1"]'))
    finished.wait_for()

    def cell(column, row):
        """Where its score is written."""
        box = view.locator(".textpoint").nth(9 * column + row).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def is_at(C, gamma):
        expect(view.locator(".folds")).to_contain_text(f"C = {C}, γ = {gamma}")
        expect(lab.settle().value_box("C")).to_have_value(C)
        expect(lab.value_box("γ")).to_have_value(gamma)

    before = lab.trace("boundary")
    page.mouse.move(*cell(2, 2))
    page.mouse.down()
    is_at("0.1", "0.1")
    page.mouse.move(*cell(8, 6), steps=8)
    is_at("100", "10")
    page.mouse.up()
    assert lab.trace("boundary") != before
    assert finished.count() == 1

    view.get_by_role("application").focus()
    for key in ("ArrowLeft", "ArrowLeft", "ArrowDown"):
        page.keyboard.press(key)
    is_at("10", "3")

    best = re.search(r"C = ([\d.]+), γ = ([\d.]+),", view.locator("figcaption").inner_text())
    lab.button("Use the best").click()
    is_at(*best.groups())

    rings = lab.stage.locator(".rings path")
    view.get_by_role("button", name="Fold 2").hover()
    expect(rings).to_have_attribute("d", re.compile(r"^(M[^M]+){12}$"))
    page.mouse.move(0, 0)
    expect(rings).to_have_attribute("d", "")

    scores = view.locator(".textpoint").all_text_contents()
    lab.place(*lab.free_spots([(0, 4), (4, 4), (-4, -4)])[0], label=0)
    finished.wait_for()
    expect(view.locator(".textpoint")).to_have_count(99)
    assert view.locator(".textpoint").all_text_contents() != scores
