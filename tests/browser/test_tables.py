"""The dialogs for uploading a table and typing points, under real keys and pastes."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PATIENCE_MS, ROOT

FILES = ROOT.parent / "shared" / "data"
FIXTURES = ROOT / "tests" / "fixtures" / "tables"
CLIPBOARD = ["clipboard-read", "clipboard-write"]


def open_dialog(lab, name):
    lab.page.get_by_role("button", name=name, exact=True).click()
    return lab.page.get_by_role("dialog")


def use(lab, dialog):
    with lab.refit():
        dialog.get_by_role("button", name="Use these points").click()
    dialog.wait_for(state="detached")


def paste(lab, text):
    lab.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    lab.page.keyboard.press("Control+v")


def test_typed_and_pasted_points_arrive_as_written_in_one_undo(app):
    lab = app("data=plane&model=svm", permissions=CLIPBOARD)
    lab.place(-2, 0, 0).place(2, 0, 1)
    lab.press("Home").until(step=0).press("ArrowRight").until(step=1)
    keyboard = lab.page.keyboard
    dialog = open_dialog(lab, "Type points")
    box = dialog.get_by_role("textbox")
    box.click()
    keyboard.press("Control+End")
    keyboard.type(".5 1e-3 1\n")
    paste(lab, "1,5\t−3\t1\r\n")
    dialog.get_by_text("4 points: 1 of class 0 and 3 of class 1").wait_for()

    keyboard.type("-4 1 7")
    keyboard.press("Escape")
    lab.page.mouse.click(5, 700)
    dialog.get_by_text("Line 5 has the class “7”").wait_for()
    dialog.get_by_role("button", name="Use these points").click()
    box.click()
    keyboard.press("Control+End")
    keyboard.press("Backspace")
    keyboard.type("0")
    use(lab, dialog)  # at once, before the summary has caught up
    assert lab.points("Class 1") == [(2, 0), (0.5, 0.001), (1.5, -3)]
    assert lab.points("Class 0") == [(-2, 0), (-4, 1)]
    assert lab.number("step") == 1
    assert lab.button("Play").is_visible()
    with lab.refit():
        lab.button("Undo").click()
    assert lab.number("points") == 2

    open_dialog(lab, "Type points").get_by_role("textbox").press_sequentially("9 9 1\n")
    dialog.get_by_role("button", name="Cancel").click()
    dialog.wait_for(state="detached")
    open_dialog(lab, "Type points")
    expect(box).to_have_value("-2   0   0\n2    0   1\n", timeout=PATIENCE_MS)
    box.press("Control+a")
    keyboard.type("0 1 -1\n4 3 +1\n9 3 1")
    dialog.get_by_text("Class 0 is “-1” (1) and class 1 is “1” (2)").wait_for()
    use(lab, dialog)
    assert lab.to_end().readout("w") == "(0.4, 0.2)"
    assert lab.points("-1") == [(0, 1)]


def test_pasted_cells_outlive_a_stray_click_and_a_textbook_keeps_its_answer(app):
    lab = app("data=iris&model=svm&C=hard", permissions=CLIPBOARD)
    dialog = open_dialog(lab, "Upload")
    dialog.get_by_role("tab", name="Paste cells").click()
    dialog.get_by_role("textbox").click()
    paste(lab, (FIXTURES / "textbook_svm.csv").read_text())
    dialog.get_by_text("used as given").wait_for()
    lab.page.mouse.click(5, 700)
    dialog.wait_for(state="detached")
    open_dialog(lab, "Upload").get_by_role("tab", name="Paste cells").click()
    use(lab, dialog)
    assert (lab.to_end().readout("w"), lab.readout("b")) == ("(0.4, 0.2)", "-1.2")


def test_a_file_too_large_sets_the_last_aside_and_an_encoding_can_be_chosen(app):
    lab = app()
    dialog = open_dialog(lab, "Upload")
    chooser = dialog.locator("input[type=file]")
    chooser.set_input_files(FIXTURES / "text_feature.csv")
    dialog.get_by_text("“day” is 0 and “night” is 1").wait_for()
    refusal = dialog.get_by_text("The limit is 20 MB")
    expect(refusal).to_be_hidden()
    chooser.set_input_files({"name": "big.csv", "mimeType": "text/csv", "buffer": bytes(21 << 20)})
    refusal.wait_for()
    expect(dialog.get_by_role("button", name="Use these points")).to_be_hidden()

    chooser.set_input_files(FIXTURES / "encoding_cp1251.csv")
    dialog.get_by_text("(Windows-1252) was assumed").wait_for()
    expect(refusal).to_be_hidden()
    dialog.get_by_role("combobox", name="Encoding").click()
    lab.page.get_by_role("option", name="Cyrillic (Windows-1251)").click()
    expect(dialog.get_by_text("class 1 is “да”")).to_contain_text(
        "Standardise will be switched on", timeout=PATIENCE_MS
    )
    use(lab, dialog)
    assert float(lab.to_end().readout("b")) == pytest.approx(-7.2464, abs=0.01)
    expect(lab.button("Use the raw numbers")).to_be_visible()


@pytest.mark.skipif(not FILES.is_dir(), reason="the files in ../shared/data are absent")
@pytest.mark.parametrize(
    ("name", "summary", "b", "w"),
    [
        ("challenger_data.csv", "23 points.*2 rows left out", 15.0429, [-0.2322]),
        ("ex2data1.txt", "100 points", -25.161, [0.2062, 0.2015]),
    ],
)
def test_a_published_file_trains_to_its_published_fit(app, name, summary, b, w):
    lab = app()
    dialog = open_dialog(lab, "Upload")
    dialog.locator("input[type=file]").set_input_files(FILES / name)
    dialog.get_by_text(re.compile(summary)).wait_for()
    use(lab, dialog)
    assert lab.to_end().status().startswith("Exact optimum")
    assert float(lab.readout("b")) == pytest.approx(b, abs=0.01)
    weights = [float(each) for each in lab.readout("w").strip("()").split(",")]
    assert weights == w


def test_the_preview_keeps_text_as_text_and_a_scene_file_is_sent_to_its_own_door(app):
    lab = app()
    scene = lab.download("Scene file").read_bytes()
    dialog = open_dialog(lab, "Upload")

    def upload(name, data):
        file = {"name": name, "mimeType": "text/plain", "buffer": data}
        dialog.locator("input[type=file]").set_input_files(file)

    upload("scene.json", scene)
    dialog.get_by_text("This is a scene file").wait_for()
    upload("table.csv", b"<i>a</i>,kind\n1,<b>no\n2,&amp;\n")
    dialog.locator(".preview").wait_for()
    cells = dialog.locator(".preview :is(th, td)").all_inner_texts()
    assert cells == ["<i>a</i>", "kind", "1", "<b>no", "2", "&amp;"]
