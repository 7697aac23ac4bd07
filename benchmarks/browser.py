"""The app under a real pointer, as Markdown tables: python -m benchmarks.browser [PART...]"""

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from typing import Any, Protocol

import numpy as np

from benchmarks.report import Row, print_table
from benchmarks.stopwatch import LAB, latency, opening, playback, refits_a_second
from playground.scene.settings import OPTIMISER, VIEW
from playground.sharing.exports import EXPORTS
from tests.browser.driver import STREAMLIT, Lab, Server, chromium

SIZES = (20, 200, 2000, 20_000)
SEED = 7341  # nothing was tuned on it
AT_THE_END = "step=end"
PLOT = f"{LAB}.querySelector('.board > .js-plotly-plot')"
TABS = 3  # each times every action once, so that no cache of the page's helps


class Opener(Protocol):
    def __call__(self, query: str, sample: int = 0) -> Lab: ...


def clicks(open_lab: Opener) -> Iterator[Row]:
    yield ["Click to redrawn boundary", "Points", "Ours, ms", "Usual build, ms", "Speed-up"]
    with Server(command=(*STREAMLIT, "benchmarks/usual_build.py")) as usual:
        for model in ("logistic", "svm"):
            for n in SIZES:
                random, count = np.random.default_rng(SEED), 21 if n <= 200 else 5
                lab = open_lab(f"model={model}&n={n}&{AT_THE_END}")
                spots = [lab.pixel(*random.uniform(-4, 4, 2)) for _ in range(20 * count)]
                page, spots = lab.page, (lab.free_spots(spots) if n <= 500 else spots)[:count]
                ours = _median(page, [partial(page.mouse.click, *spot) for spot in spots])
                page.goto(f"{usual.url}?model={model}&n={n}")
                page.wait_for_selector(".js-plotly-plot .scatterlayer", state="attached")
                drawn = "document.querySelector('.js-plotly-plot')?.layout?.meta ?? window.last"
                watched = f"window.last = ({drawn})"
                theirs = _median(page, [page.get_by_text("Add a point").click] * count, watched)
                yield [model, f"{n:,}", f"{ours:.0f}", f"{theirs:.0f}", f"{theirs / ours:.1f}x"]


def _median(page: Any, actions: list[Callable[[], object]], *watched: str) -> float:
    times = []
    for action in actions:
        page.wait_for_timeout(250)
        times.append(latency(page, action, *watched))
    return median(times)


def drags(open_lab: Opener) -> Iterator[Row]:
    yield ["Refits a second", "Points", "Dragging a point", "Sweeping a slider"]
    scenes = [(f"model={model}", n) for model in ("logistic", "svm") for n in SIZES]
    curved = ("polynomial&degree=3", "polykernel", "lift", "rbf")
    scenes += [
        (f"data=moons&model={m}&features={f}", 200) for f in curved for m in ("logistic", "svm")
    ]
    scenes += [
        (f"data=kblobs&classes=3&model={m}&features={f}", 200)
        for f in ("linear", "rbf")
        for m in ("logistic", "svm")
    ]
    scenes += [("model=both", 200), ("model=svm&view=lifted", 200)]
    for model, choice in OPTIMISER.items():
        scenes += [(f"model={model}&{choice.key}={key}", 200) for key in list(choice.options)[1:]]
    for query, n in scenes:
        lab = open_lab(f"{query}&n={n}&{AT_THE_END}")
        dragged = refits_a_second(lab, lab.pixel(0, 0), 120, 2)
        box = lab.stage.locator(".inputs .range input[type=range]").first.bounding_box()
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        swept = refits_a_second(lab, middle, box["width"] / 3, 1)
        yield [f"`{query}`", f"{n:,}", f"{dragged:.0f}", f"{swept:.0f}"]


def playbacks(open_lab: Opener) -> Iterator[Row]:
    yield ["Playback", "Points", "Frames a second", "With a new picture", "Steps shown", "Steps"]
    scenes = [(f"model={model}", n) for model in ("logistic", "svm") for n in (60, *SIZES[1:])]
    # A long run has a new step for nearly every frame, which is the hardest case.
    scenes += [(f"model=svm&rate={0.02 / n}&steps=5000", n) for n in (200, 2000)]
    scenes += [(f"data=moons&features=rbf&model={model}", 200) for model in ("logistic", "svm")]
    scenes += [("data=moons&features=rbf&model=svm&rate=0.0005&steps=3000", 200)]
    scenes += [(f"model=svm&view={view}", 200) for view in list(VIEW.options)[1:]]
    for query, n in scenes:
        lab = open_lab(f"{query}&n={n}")
        frames, pictures, shown = playback(lab)
        steps = lab.number("steps") + 1
        yield [f"`{query}`", f"{n:,}", f"{frames:.0f}", f"{pictures:.0f}", str(shown), f"{steps:,}"]


def actions(open_lab: Opener) -> Iterator[Row]:
    yield ["Other actions, ms", *(f"{n:,} points" for n in SIZES)]
    columns = [
        [dict(_actions(open_lab(f"model=svm&n={n}&{AT_THE_END}", tab), n)) for tab in range(TABS)]
        for n in SIZES
    ]
    for name in columns[0][0]:
        yield [name, *(f"{median(tab[name] for tab in column):.0f}" for column in columns)]


def _actions(lab: Lab, n: int) -> Iterator[tuple[str, float]]:
    page = lab.page

    def timed(action: Callable[[], object], *watched: str) -> float:
        lab.to_end()
        return _median(page, [action], *watched)

    yield "Step back", timed(partial(lab.press, "ArrowLeft"), f"{LAB}.dataset.step")
    lab.place(4.8, -4.8, 0)
    yield "Undo", timed(lab.button("Undo").click)
    shown = f"{LAB}.querySelector('.view').dataset.name"
    for name, label in list(VIEW.options.items())[1:]:
        yield f"View: {label}", timed(partial(lab.open_view, name), shown)
    lab.open_view("curve")
    yield "Zoom by a key", timed(partial(lab.press, "+"), f"{PLOT}.layout.xaxis.range[0]")
    lab.press("r")
    saved = f"/^Saved/.test({LAB}.querySelector('[data-ref=shared]').textContent)"
    for export in EXPORTS.values():
        yield f"Export: {export.label}", timed(partial(lab.download, export.label), saved)
    yield "Streamlit control: model", timed(partial(lab.choose, "Model", "Logistic"))
    yield "Streamlit control: data set", timed(partial(lab.choose, "Data", "Moons"))
    yield (
        "Open a link in a loaded browser",
        opening(
            page, f"{page.url.partition('?')[0]}?model=svm&n={n}&{AT_THE_END}", ".lab[data-points]"
        ),
    )

    page.get_by_text("Type points").wait_for()
    lab.settle()
    rows = np.random.default_rng(SEED).normal(size=(n, 2)).round(3)
    table = "age,dose,ill\n" + "".join(f"{a},{b},{int(a + b > a * b)}\n" for a, b in rows)
    page.get_by_role("button", name="Upload").click()
    chooser = page.get_by_role("dialog").locator("input[type=file]")
    file = {"name": "table.csv", "mimeType": "text/csv", "buffer": table.encode()}
    preview = "document.querySelectorAll('[role=dialog] .preview').length"
    chooser.wait_for(state="attached")
    yield (
        "Upload: file to preview",
        _median(page, [partial(chooser.set_input_files, file)], preview),
    )
    yield "Upload: preview to fit", _median(page, [page.get_by_text("Use these points").click])


def floors(browser: Any) -> Iterator[Row]:
    yield ["Streamlit without us", "Open a link, ms"]
    for name, script, shown in (
        ("One word", "bare_page", "[data-testid=stText]"),
        ("The usual build, 200 points", "usual_build", ".js-plotly-plot .scatterlayer"),
    ):
        with Server(command=(*STREAMLIT, f"benchmarks/{script}.py")) as server:
            page = browser.new_page()
            times = [opening(page, f"{server.url}?model=svm&n=200", shown) for _ in range(4)]
            yield [name, f"{median(times[1:]):.0f}"]
            page.close()


def cold_start(browser: Any) -> Iterator[Row]:
    yield ["Cold start", "Seconds"]
    began = time.perf_counter()
    with Server() as server, browser.new_context() as context:
        listening = time.perf_counter()
        Lab(context.new_page()).open(server.url)
        yield ["`streamlit run` to listening", f"{listening - began:.1f}"]
        yield ["First visit to first picture", f"{time.perf_counter() - listening:.1f}"]


def main(wanted: list[str] | None = None) -> None:
    with chromium() as browser:
        with Server() as server:

            def open_lab(query: str, sample: int = 0) -> Lab:
                for context in browser.contexts:
                    context.close()
                page = browser.new_context(viewport={"width": 1366, "height": 768}).new_page()
                lab = Lab(page).open(f"{server.url}?{query}&seed={SEED + sample}")
                page.get_by_text("Type points").wait_for()
                page.wait_for_timeout(1000)  # Streamlit is still loading its own widgets
                return lab

            for part in (clicks, drags, playbacks, actions):
                if not wanted or part.__name__ in wanted:
                    print_table(part(open_lab))
        for own_server in (floors, cold_start):
            if not wanted or own_server.__name__ in wanted:
                print_table(own_server(browser))


if __name__ == "__main__":
    main(sys.argv[1:])
