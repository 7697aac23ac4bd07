"""The set-up widgets under a quick hand, and real files through the upload dialog."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PATIENCE_MS, ROOT

FILES = ROOT.parent / "shared" / "data"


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
    expect(icons).to_have_count(12, timeout=PATIENCE_MS)
    tip = lab.page.get_by_test_id("stTooltipContent")
    for icon in icons.all():
        icon.hover()
        box = tip.bounding_box()
        assert box["x"] + box["width"] < lab.plane.bounding_box()["x"], tip.inner_text()
        lab.page.keyboard.press("Escape")
        tip.wait_for(state="detached")


@pytest.mark.skipif(not FILES.is_dir(), reason="the files in ../shared/data are absent")
@pytest.mark.parametrize(
    ("name", "summary", "b", "w"),
    [
        ("challenger_data.csv", "23 points.*2 rows left out", 15.0429, [-0.2322]),
        ("ex2data1.txt", "100 points", -25.161, [0.206, 0.201]),
    ],
)
def test_a_published_file_trains_to_its_published_fit(app, name, summary, b, w):
    lab = app()
    lab.page.get_by_role("button", name="Upload", exact=True).click()
    dialog = lab.page.get_by_role("dialog")
    dialog.locator("input[type=file]").set_input_files(FILES / name)
    dialog.get_by_text(re.compile(summary)).wait_for()
    with lab.refit():
        dialog.get_by_role("button", name="Use these points").click()
    dialog.wait_for(state="detached")
    assert lab.to_end().status().startswith("Converged")
    assert float(lab.readout("b")) == pytest.approx(b, abs=0.01)
    weights = [float(each) for each in lab.readout("w").strip("()").split(",")]
    assert weights == pytest.approx(w, abs=0.0005)


def test_after_a_click_in_the_sidebar_the_keys_work_the_stage(app):
    lab = app("data=plane", reduced_motion="reduce")  # so that each run opens at its end
    lab.place(1, 1, 0).choose("Data", "Moons").until(points=60)
    lab.page.keyboard.press("Control+z")
    lab.until(points=1).place(-1, -1, 1).to_end()
    with lab.refit():
        lab.choose("Model", "SVM")
    lab.page.keyboard.press("Home")
    assert lab.until(step=0).number("steps") > 0


def test_the_preview_keeps_text_as_text_and_a_scene_file_is_sent_to_its_own_door(app):
    lab = app()
    scene = lab.download("Scene file").read_bytes()
    lab.page.get_by_role("button", name="Upload", exact=True).click()
    dialog = lab.page.get_by_role("dialog")

    def upload(name, data):
        file = {"name": name, "mimeType": "text/plain", "buffer": data}
        dialog.locator("input[type=file]").set_input_files(file)

    upload("scene.json", scene)
    dialog.get_by_text("This is a scene file").wait_for()
    upload("table.csv", b"<i>a</i>,kind\n1,<b>no\n2,&amp;\n")
    dialog.locator(".preview").wait_for()
    cells = dialog.locator(".preview :is(th, td)").all_inner_texts()
    assert cells == ["<i>a</i>", "kind", "1", "<b>no", "2", "&amp;"]
