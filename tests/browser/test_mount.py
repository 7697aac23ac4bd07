"""Two stages on a page that is neither of our own hosts."""

import json

from playwright.sync_api import expect

from playground.protocol.answer import answer_text

PAGE = """<!doctype html><meta charset="utf-8">
<link rel="stylesheet" href="lab/stage/stage.css"><script src="lab/plotly.min.js"></script>
<div id="a" style="height: 600px"></div><div id="b" style="height: 600px"></div>
<script type="module">
  import { mount } from "./lab/stage/stage.js";
  import { BrowserStorage } from "./lab/stage/storage/storage.js";
  const transport = { send: request => answer(JSON.stringify(request)).then(JSON.parse) };
  window.open_ = name => mount(document.getElementById(name), {
    transport, plotly: Plotly, plotlyUrl: "lab/plotly.min.js",
    storage: new BrowserStorage(name), link: "model=svm&n=20&step=3",
  });
  window.stages = { a: open_("a"), b: open_("b") };
</script>"""

# Holds whatever would outlive a stage that failed to clean up.
WATCH = """
window.live = new Set();
const [start, stop] = [setInterval, clearInterval];
window.setInterval = (...given) => { const id = start(...given); live.add(id); return id; };
window.clearInterval = id => { live.delete(id); stop(id); };
window.ResizeObserver = class extends ResizeObserver {
  observe(node) { live.add(this); super.observe(node); }
  disconnect() { live.delete(this); super.disconnect(); }
};"""


def shows(stage, **attributes):
    for name, value in {**attributes, "busy": "false"}.items():
        expect(stage).to_have_attribute(f"data-{name}", str(value), timeout=30_000)


def test_two_stages_share_a_page_and_nothing_else(server, new_tab):
    page, requests = new_tab(viewport={"width": 1366, "height": 1240}).page, []

    def answer(text):
        requests.append(json.loads(text))
        return answer_text(text)

    url = f"{server.url}two-stages"
    page.route(url, lambda route: route.fulfill(body=PAGE, content_type="text/html"))
    page.expose_function("answer", answer)
    page.add_init_script(WATCH)
    page.goto(url)
    a, b = (page.locator(f"#{name}").get_by_test_id("stage") for name in "ab")
    for stage in (a, b):
        shows(stage, points=20, step=3)

    page.keyboard.press("Home")  # neither has the focus
    b.get_by_test_id("plane").click(position={"x": 8, "y": 8})
    page.keyboard.press("ArrowRight")
    shows(b, points=21, step=4)
    a.focus()
    page.keyboard.press("Control+z")
    page.keyboard.press("ArrowLeft")
    shows(a, points=20, step=2)
    shows(b, points=21, step=4)

    for opener in ("Share", "Help"):
        b.get_by_role("button", name=opener).click()
        assert [stage.locator(":popover-open").count() for stage in (a, b)] == [0, 1]
        page.keyboard.press("Escape")
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(node => node.id)")
    assert len(ids) == len(set(ids))
    assert (page.url, page.evaluate("document.body.className")) == (url, "")

    page.reload()
    shows(a, points=20, step=2)
    shows(b, points=21, step=4)

    b.get_by_test_id("plane").click(position={"x": 60, "y": 8})
    page.keyboard.press("Space")
    assert page.evaluate("live.size") > 0
    page.evaluate("stages.a.unmount(), stages.b.unmount()")
    assert page.evaluate("[live.size, a.childElementCount, b.childElementCount]") == [0, 0, 0]
    asked = len(requests)
    # A listener that was left behind would save again.
    page.evaluate("sessionStorage.removeItem('a-latest'), dispatchEvent(new Event('pagehide'))")
    assert page.evaluate("sessionStorage.getItem('a-latest')") is None
    assert len(requests) == asked
    page.evaluate("void open_('b')")
    shows(b, points=22)
