"""The static site's size, start and drag, as a Markdown table: python -m benchmarks.site

Each run is a new browser profile on loopback, so nothing is cached and the network costs nothing.
"""

import gzip
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from benchmarks.report import Row, print_table
from benchmarks.stopwatch import refits_a_second
from hosting.build import fresh_site
from tests.browser.driver import Lab, chromium
from tests.browser.hosts import static_site

RUNS = 3
DRAG_SECONDS = 3

# Notes, by the page's own clock, when the opening first moves and when a second fit is drawn.
STOPWATCH = """
window.seconds = {};
new MutationObserver(() => {
  const {step, fit} = document.querySelector('[data-testid="stage"]')?.dataset ?? {};
  if (step > 0) seconds.playing ??= performance.now() / 1000;
  if (fit > 1) seconds.live ??= performance.now() / 1000;
}).observe(document, {subtree: true, attributeFilter: ["data-step", "data-fit"]});"""


def gzipped_megabytes(site: Path) -> float:
    files = (path for path in site.rglob("*") if path.is_file())
    return sum(len(gzip.compress(file.read_bytes(), compresslevel=6)) for file in files) / 1e6


def new_lab(browser: Browser) -> Lab:
    return Lab(browser.new_context(viewport={"width": 1366, "height": 768}).new_page())


def start(browser: Browser, url: str) -> dict[str, float]:
    """A click is made during the opening. The site is live once that click's fit is drawn."""
    lab = new_lab(browser)
    lab.page.add_init_script(STOPWATCH)
    with lab.open(url).refit():
        lab.page.mouse.click(*lab.pixel(-4.5, 4.5))
    seconds = lab.page.evaluate("seconds")
    lab.page.context.close()
    return seconds


def drags(browser: Browser, url: str, model: str) -> list[float]:
    lab = new_lab(browser).open(f"{url}?n=200&model={model}").to_end()
    rates = [refits_a_second(lab, lab.pixel(run - 1, 0), 120, DRAG_SECONDS) for run in range(RUNS)]
    lab.page.context.close()
    return rates


def measurements() -> Iterator[Row]:
    def row(measure: str, target: str, runs: list[float]) -> Row:
        return [measure, target, f"{median(runs):.1f}", f"{min(runs):.1f} to {max(runs):.1f}"]

    yield ["The static site", "Target", "Median", f"Range of {RUNS}"]
    with fresh_site() as site:
        size = gzipped_megabytes(site)
    yield ["Size gzipped, MB", "at most 15", f"{size:.1f}", ""]
    with static_site() as url, chromium() as browser:
        starts = [start(browser, url) for _ in range(RUNS)]
        yield row("The opening plays, s", "at most 2", [each["playing"] for each in starts])
        yield row("Fully live, s", "at most 6", [each["live"] for each in starts])
        for model in ("logistic", "svm"):
            measure = f"Refits a second in a drag, 200 points, {model}"
            yield row(measure, "at least 15", drags(browser, url, model))


def main() -> None:
    print_table(measurements())


if __name__ == "__main__":
    main()
