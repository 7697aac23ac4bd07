"""What only the static site does. Tests that use `anywhere` cover the rest of it."""

import pytest

from benchmarks.site import gzipped_megabytes
from core import DATASETS, FEATURES, OPTIMISERS
from hosting.build import fresh_site
from playground.lessons import LESSONS
from playground.real_data import REAL_DATA
from playground.scene.settings import MODEL, OPTIMISER, VIEW

# Notes what goes to the worker, and whether each answer was finished or abandoned.
WATCH_THE_WORKER = """
window.asked = []; window.finished = [];
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({data}) => data.state || finished.push(Boolean(data.reply)));
  }
  postMessage(message) { asked.push(JSON.parse(message.request)); super.postMessage(message); }
};"""


def open_without_python(lab, url):
    """Returns a function that lets Python's download go on."""
    held = []
    lab.page.route("**/packages.zip", lambda route: held.append(route))
    with lab.page.expect_request("**/packages.zip"):
        lab.page.goto(url)
    lab.settle()
    return lambda: lab.page.unroute("**/packages.zip")


def test_the_site_is_at_most_15_megabytes_gzipped():
    with fresh_site() as site:
        assert gzipped_megabytes(site) <= 15


def test_the_opening_plays_and_keeps_clicks_while_python_loads(site_tab, site_url, app):
    lab = site_tab(color_scheme="dark")
    release = open_without_python(lab, site_url)
    assert lab.page.locator("#python").is_visible()
    assert "dark" in lab.stage.get_attribute("class")
    lab.frame.wait_for_selector('[data-testid="stage"]:not([data-step="0"])')
    lab.to_end()

    count = lab.number("points")
    with lab.refit():
        for x in (-4.5, -3.5, -2.5):
            lab.page.mouse.click(*lab.pixel(x, 4.5))
        lab.until(points=count + 3, busy="true")
        release()
    assert lab.number("points") == count + 3
    assert not lab.page.locator("#python").is_visible()

    # The site's link means the same in the app.
    link = lab.to_end().copy_link()
    assert link.startswith(f"{site_url}?")
    there = app(link.partition("?")[2]).to_end()
    assert there.number("points") == count + 3
    for axis in "xy":
        assert there.trace("boundary")[axis] == pytest.approx(lab.trace("boundary")[axis], abs=1e-4)


def test_a_failed_download_of_python_says_so(site_tab, site_url):
    lab = site_tab(reduced_motion="reduce")
    lab.page.route("**/pyodide.mjs", lambda route: route.fulfill(status=404))
    lab.open(site_url).page.get_by_text("Python could not run").wait_for()


def test_every_choice_works_in_pyodide(site):
    lab = site("n=30", reduced_motion="reduce")

    def each(label, options):
        for option in options:
            lab.choose(label, option).to_end()
            assert not lab.stage.get_by_role("alert").is_visible(), option
            assert lab.trace("boundary")["x"], option

    for model, optimisers in OPTIMISERS.items():
        each("Model", [MODEL.options[model]])
        each(OPTIMISER[model].label, [kind.label for kind in optimisers.values()])
    each("Model", [MODEL.options["logistic"]])
    each("Features", [kind.label for kind in reversed(FEATURES.values())])
    for name in reversed(VIEW.options):
        lab.open_view(name)
        assert not lab.settle().stage.get_by_role("alert").is_visible(), name
    each("Data", [source.label for source in (DATASETS | REAL_DATA).values()])
    for name in LESSONS:
        lab.open_lesson(name).settle()
        assert not lab.stage.get_by_role("alert").is_visible(), name


def test_a_newer_request_stops_a_heavy_one(site_tab, site_url):
    lab = site_tab(reduced_motion="reduce")
    lab.page.add_init_script(WATCH_THE_WORKER)
    lab.open(f"{site_url}?model=both&features=rbf&gamma=100&n=20")
    box = lab.stage.get_by_label("Points, typed", exact=True)
    box.fill("5000")
    box.press("Enter")
    lab.page.wait_for_function("asked.at(-1).change.n === '5000'")
    lab.type_value("Points", 30).until(points=30)
    assert (
        lab.page.evaluate("finished[asked.findIndex(({change}) => change.n === '5000')]") is False
    )


def test_a_host_that_forbids_tickets_still_gets_slow_answers(site_tab, site_url):
    def with_policy(route):
        response = route.fetch()
        policy = {"content-security-policy": "connect-src 'self'"}
        route.fulfill(response=response, headers=response.headers | policy)

    lab = site_tab(reduced_motion="reduce")
    lab.page.route("**/worker.js", with_policy)
    lab.open(f"{site_url}?model=both&features=rbf&n=600").until(points=600)
