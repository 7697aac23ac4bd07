"""The set-up widgets under a quick hand."""

import re

from playwright.sync_api import expect

from tests.browser.driver import PATIENCE_MS


def test_quick_clicks_all_count_and_more_stays_open(app):
    lab = app("model=svm")
    sidebar = lab.page.get_by_test_id("stSidebar")
    sidebar.get_by_text("More", exact=True).click()
    seed = sidebar.locator('[class*="st-key-control-seed"]')
    for _ in range(8):
        seed.get_by_test_id("stNumberInputStepUp").click()
    lab.page.wait_for_url(re.compile("seed=8&"))
    for model in ("Logistic", "SVM", "Logistic", "SVM", "Logistic", "Both"):
        lab.choose("Model", model)
    lab.page.wait_for_url(re.compile("seed=8&model=both"))
    for name in ("Logistic optimiser", "SVM optimiser"):
        expect(sidebar.get_by_role("combobox", name=name)).to_be_visible(timeout=PATIENCE_MS)
    expect(seed).to_be_visible()


def test_no_help_text_covers_the_plane(app):
    lab = app("model=both&features=rbf")
    sidebar = lab.page.get_by_test_id("stSidebar")
    sidebar.get_by_text("More", exact=True).click()
    icons = sidebar.get_by_test_id("stTooltipIcon")
    expect(icons).to_have_count(13, timeout=PATIENCE_MS)
    tip = lab.page.get_by_test_id("stTooltipContent")
    for icon in icons.all():
        icon.hover()
        box = tip.bounding_box()
        assert box["x"] + box["width"] < lab.plane.bounding_box()["x"], tip.inner_text()
        lab.page.keyboard.press("Escape")
        tip.wait_for(state="detached")


def test_after_a_click_in_the_sidebar_the_keys_work_the_stage(app):
    lab = app("data=plane", reduced_motion="reduce")  # so that each run opens at its end
    lab.place(1, 1, 0).choose("Data", "Moons").until(points=60)
    lab.page.keyboard.press("Control+z")
    lab.until(points=1).place(-1, -1, 1).to_end()
    with lab.refit():
        lab.choose("Model", "SVM")
    lab.page.keyboard.press("Home")
    assert lab.until(step=0).number("steps") > 0
