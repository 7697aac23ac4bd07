"""Records the README's animation from the real app: python -m tools.record"""

import io
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from tests.browser.driver import Lab, Server, chromium

TARGET = Path(__file__).parents[1] / "docs" / "playground.gif"
WIDTH = 1024
FRAME_MS, PAUSE_MS = 70, 1200


def script(lab: Lab) -> Iterator[int]:
    """Trains an SVM, and drags a support vector. Each yield is a picture, and how long it shows."""
    scrubber = lab.stage.get_by_role("slider", name="Playhead")
    for tick in [*range(4, 200, 7), 240, 280]:
        scrubber.fill(str(tick))
        yield FRAME_MS
    lab.press("End")
    yield PAUSE_MS
    x, y = min(lab.points("support vectors"))
    lab.page.mouse.move(*lab.pixel(x, y))
    lab.page.mouse.down()
    for turn in np.linspace(0, np.pi, 26):
        lab.page.mouse.move(*lab.pixel(x + 1.2 * (1 - np.cos(turn)), y + 2.2 * np.sin(turn)))
        yield FRAME_MS
    lab.page.mouse.up()
    lab.page.mouse.move(0, 0)
    yield PAUSE_MS


def main() -> None:
    pictures, durations = [], []
    with Server() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        lab = Lab(page).open(f"{server.url}?model=svm&n=30&seed=4&step=0")
        page.get_by_role("button", name="Upload").wait_for()
        for duration in script(lab):
            lab.settle()
            picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
            picture.thumbnail((WIDTH, WIDTH))
            pictures.append(picture)
            durations.append(duration)
    palette = pictures[-1].quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (it.quantize(palette=palette, dither=Image.Dither.NONE) for it in pictures)
    first.save(TARGET, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
