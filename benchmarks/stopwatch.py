"""Timing inside the page, from the person's own event to the paint that answers it."""

import math
import time
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from tests.browser.driver import Lab

LAB = "document.querySelector('.lab')"
NEW_FIT = f"{LAB}.dataset.fit"

# The clock runs from the last press or change before the picture moves until it is painted.
ARM = """watched => {
    const read = new Function(`return ${watched}`), before = read();
    let began = performance.now();
    const done = new AbortController();
    for (const type of ['pointerdown', 'keydown', 'change']) {
        const restart = event => event.key === 'Escape' || (began = event.timeStamp);
        addEventListener(type, restart, {capture: true, signal: done.signal});
    }
    window.stopwatch = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error(`Nothing changed in ${watched}`)), 60000);
        const theme = () => {
            if (read() === before) return requestAnimationFrame(theme);
            done.abort();
            const painted = new MessageChannel();
            painted.port1.onmessage = () => resolve(performance.now() - began);
            painted.port2.postMessage(null);
        };
        theme();
    });
}"""

# For each frame that the screen is given: the time, the fit and the step that it shows, and
# on request the lines and fills as they are drawn.
RECORD = f"""pictures => {{
    window.film = [];
    const mine = window.film;
    const drawn = () => [...{LAB}.querySelectorAll('[data-ref=layers] .js-line, .fills path')]
        .map(path => path.getAttribute('d')).join();
    const note = now => {{
        mine.push([now, +{LAB}.dataset.fit, +{LAB}.dataset.step, pictures && drawn()]);
        if (window.film === mine) requestAnimationFrame(note);
    }};
    requestAnimationFrame(note);
}}"""
STOP = "() => { const film = window.film; window.film = null; return film; }"


def latency(page: Any, act: Callable[[], object], watched: str = NEW_FIT) -> float:
    """Milliseconds from the action until the JavaScript expression `watched` has changed."""
    page.evaluate(ARM, watched)
    act()
    return page.evaluate("window.stopwatch")


def opening(page: Any, url: str, shown: str) -> float:
    """Milliseconds from following a link until the selector `shown` finds something."""
    page.goto(url, wait_until="commit")
    found = "shown => document.querySelector(shown) && performance.now()"
    return page.wait_for_function(found, arg=shown).json_value()


def refits_a_second(lab: Lab, centre: tuple[float, float], radius: float, seconds: float) -> float:
    """Holds the button down and circles, and counts the screen frames that show a new fit."""
    mouse = lab.page.context.new_cdp_session(lab.page)
    lab.page.mouse.move(*centre)
    lab.page.mouse.down()
    lab.page.evaluate(RECORD)
    began = time.perf_counter()
    while (elapsed := time.perf_counter() - began) < seconds:
        # The circle widens, so that no scene repeats and the cache is no help.
        reach, angle = radius * (0.5 + 0.5 * elapsed / seconds), 5 * elapsed
        x, y = centre[0] + reach * math.cos(angle), centre[1] + reach * math.sin(angle)
        move = {"type": "mouseMoved", "x": x, "y": y, "button": "left", "buttons": 1}
        mouse.send("Input.dispatchMouseEvent", move)
    film = lab.page.evaluate(STOP)
    lab.page.mouse.up()
    lab.settle()
    return 1000 * (len({fit for _, fit, *_ in film}) - 1) / (film[-1][0] - film[0][0])


def playback(lab: Lab) -> tuple[float, float, int]:
    """Screen frames a second, those of them with a new picture, and the count of steps shown."""
    lab.to_end().page.evaluate(RECORD, True)
    lab.press("Space")
    lab.page.wait_for_timeout(300)
    playing = f"{LAB}.querySelector('[aria-label=Pause]')"
    lab.page.wait_for_function(f"!{playing}", polling=100)
    film = lab.page.evaluate(STOP)
    seconds = (film[-1][0] - film[0][0]) / 1000
    changes = sum(before[3] != after[3] for before, after in pairwise(film))
    return (len(film) - 1) / seconds, changes / seconds, len({step for _, _, step, _ in film})
