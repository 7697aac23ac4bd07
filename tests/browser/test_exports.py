"""Every entry of the Share menu, downloaded and opened as a person would."""

import shutil
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from playground.app_state import AppState
from playground.scene import Scene
from playground.scene.points import Points
from playground.sharing.links import write_link

AXES, CLASSES = ("<b>Größe</b>", "a &amp; b"), ("</script><i>no", "=yes")
X = [[-3, -1], [-2, 2], [1, 0.5], [-1, -0.5], [2, -2], [3, 1.5]]
SCENE = Scene.of(Points.of(X, [0, 0, 0, 1, 1, 1], axes=AXES, classes=CLASSES), {"model": "svm"})
LINK = write_link(AppState(SCENE), 10**6)
DRAWN = """name => [...document.querySelectorAll('.scatterlayer .trace')]
    .filter(node => node.__data__[0].trace.name === name)
    .flatMap(node => [...node.querySelectorAll('path')].map(path => path.getAttribute('d')))"""


def test_the_files_download(anywhere):
    lab = anywhere(LINK)
    check_the_pictures(lab)
    check_the_tables_and_the_script(lab)

    lab.button("Clear").click()
    lab.until(points=0, busy="false").share().get_by_role("button", name="Python script").click()
    expect(lab.share().get_by_role("status")).to_contain_text("no exact fit to reproduce")


def check_the_pictures(lab):
    with Image.open(lab.download("Picture (PNG)")) as picture:
        pixels = np.array(picture.convert("RGBA"))
    assert pixels.shape == (1560, 2240, 4)
    assert (pixels[..., 3] == 255).all()
    assert (pixels[..., :3] == (0x1F, 0x6F, 0xC4)).all(axis=-1).any()

    words = set(ElementTree.parse(lab.download("Picture (SVG)")).getroot().itertext())
    assert {*AXES, *CLASSES, "boundary", "margin", "support vectors"} <= words


def check_the_tables_and_the_script(lab):
    points = lab.download("Points (CSV)").read_bytes()
    assert points.startswith('"<b>Größe</b>"'.encode("utf-8-sig"))
    history = lab.download("History (CSV)").read_text("utf-8-sig").splitlines()
    assert len(history) == lab.number("steps") + 2
    printed = subprocess.check_output([sys.executable, lab.download("Python script")], text=True)
    assert f"support vectors: {lab.readout('support')}\n" in printed


def test_the_animation_plays_and_scrubs_offline(anywhere, new_tab, tmp_path):
    lab = anywhere(LINK)
    file = shutil.copy(lab.download("Animation (HTML)"), tmp_path / "animation.html")
    page, requests = new_tab(offline=True).page, []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(file.as_uri())

    def shows(words):
        expect(page.locator("#step")).to_contain_text(words)

    page.wait_for_function(f"({DRAWN})('boundary').length")  # step 0 has none
    page.get_by_role("button", name="Pause").click()
    scrubber = page.get_by_role("slider", name="Step")
    scrubber.press("End")
    shows("Exact optimum")
    rings = len(lab.points("support vectors"))
    page.wait_for_function(f"({DRAWN})('support vectors').length === {rings}")
    scrubber.press("Home")
    shows("Step 0 of")
    for name in ("boundary", "support vectors"):
        page.wait_for_function(f"!({DRAWN})('{name}').length")
    assert set(CLASSES) <= set(page.locator(".legendtext").all_text_contents())

    scrubber.fill("290")
    page.get_by_role("button", name="Play").click()
    shows("Exact optimum")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    assert requests == [file.as_uri()]
