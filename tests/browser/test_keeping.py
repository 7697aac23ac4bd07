"""A scene is never lost: the address bar, reloads, outages, links and scene files."""

import json
import re
from urllib.parse import urlsplit

import numpy as np
from playwright.sync_api import expect

from playground.app_state import AppState
from playground.scene import scene_of
from playground.sharing.links import read_link, write_link
from playground.sharing.scene_files import write_scene_file
from tests.browser.driver import Lab, Server

FOUR = scene_of([[-3, -1], [-2, 2], [2, -2], [3, 1.5]], [0, 0, 1, 1], model="svm")
LINK = write_link(AppState(FOUR), 20)
TABLE = b"salary,age,left\n31000,25,no\n45000,41,yes\n52000,33,no\n78000,52,yes\n"
KEPT = re.compile(r".*\?kept=[0-9a-f]{12}")


def query(lab):
    return lab.page.evaluate("location.search")


def addressed(lab):
    return read_link(query(lab)).state.scene


def reload(lab):
    lab.page.reload()
    return lab.settle()


def link_in(lab, wanted):
    return f"{lab.page.url.partition('?')[0]}?{wanted}"


def another_tab(lab, url):
    """A new tab of the same browser."""
    tab = Lab(lab.page.context.new_page())
    tab.errors = lab.errors
    return tab.open(url)


def upload(lab):
    lab.page.get_by_role("button", name="Upload", exact=True).click()
    dialog = lab.page.get_by_role("dialog")
    file = {"name": "staff.csv", "mimeType": "text/csv", "buffer": TABLE}
    dialog.locator("input[type=file]").set_input_files(file)
    dialog.get_by_role("button", name="Use these points").click()
    lab.page.wait_for_url(KEPT)
    dialog.wait_for(state="detached")
    return lab.settle()


def notice(lab):
    return lab.stage.get_by_role("alert")


def open_file(lab, content):
    file = {"name": "scene.json", "mimeType": "application/json", "buffer": content}
    lab.share().get_by_label("Open a scene file").set_input_files(file)


def large_scene_file(count):
    x = np.random.default_rng(0).uniform(-5, 5, (count, 2))
    return write_scene_file(scene_of(x, x[:, 0] > 1, l2=1, steps=5), 3).encode()


def click_unanswered(lab, x, y):
    lab.page.mouse.click(*lab.pixel(x, y))
    lab.until(busy="true")


def test_the_address_holds_each_edit_and_back_leaves_the_app(anywhere):
    lab = anywhere(LINK)
    entries = lab.page.evaluate("history.length")
    lab.place(1, 4, 1).place(-1, -4, 0).type_value("C", 10)
    scene = addressed(lab)
    assert (scene["C"], scene.points.y.tolist()) == (10, [0, 0, 1, 1, 1, 0])
    assert lab.page.evaluate("history.length") == entries

    before = query(lab), lab.trace("boundary")
    reload(lab).until(points=6, step=20)
    assert (query(lab), lab.trace("boundary")) == before
    lab.page.go_back()
    assert lab.page.url == "about:blank"


def test_a_copied_link_gives_the_scene_and_the_playhead_elsewhere(anywhere, new_tab):
    lab = anywhere(LINK, permissions=["clipboard-read", "clipboard-write"])
    lab.place(0.5, 3, 0).press("ArrowRight").until(step=21)
    link = lab.copy_link()
    assert lab.page.evaluate("navigator.clipboard.readText()") == link
    other = new_tab().open(link).until(points=5, step=21)
    assert other.ranges() == lab.ranges()
    for name in ("Class 0", "Class 1", "boundary", "margin"):
        assert other.trace(name) == lab.trace(name)
    expect(notice(other)).to_be_hidden()


def test_edits_outlast_a_dropped_connection(server, new_tab):
    lab, sockets, down = new_tab(), [], []

    def relay(socket):
        if down:
            socket.close()
        else:
            sockets.append(socket)
            socket.connect_to_server()

    lab.page.route_web_socket("**/*", relay)
    lab.open(f"{server.url}?{LINK}")
    down.append(True)
    for socket in sockets:
        socket.close()
    click_unanswered(lab, 1, 4)
    down.clear()
    lab.settle()
    assert len(addressed(lab).points) == 5


def test_edits_made_while_the_server_is_down_outlast_its_restart(new_tab):
    with Server() as server:
        waiting, reloading = (new_tab().open(f"{server.url}?{LINK}") for _ in range(2))
        assert waiting.to_end().status().startswith("Exact optimum")
        server.stop()
        expect(waiting.page.get_by_test_id("status")).to_contain_text("server is not answering")
        for lab in (waiting, reloading):
            click_unanswered(lab, 1, 4)
        reloading.page.goto("about:blank")  # as a reload's error page would
        server.start()
        reloading.page.go_back()
        for lab in (waiting, reloading):
            lab.until(points=5, busy="false")
            assert len(addressed(lab).points) == 5
        expect(waiting.page.get_by_test_id("status")).to_contain_text("Exact optimum")


def test_a_large_scene_outlasts_a_reload_and_a_visit_to_another_link(app):
    lab = app(LINK)
    open_file(lab, large_scene_file(2000))
    lab.until(points=2000, busy="false")
    assert KEPT.fullmatch(query(lab))
    lab.share().get_by_role("button", name="Copy link").click()
    expect(lab.share().get_by_role("status")).to_contain_text("Share it as a scene file")
    address = reload(lab).until(points=2000, step=3).page.url

    lab.open(link_in(lab, "lesson=kernels")).button("Leave the lesson").click()
    lab.until(points=2000, step=3, busy="false")
    reload(lab).place(0, 0, 1)
    expect(lab.share().get_by_role("link")).to_have_text(["2,001 points"])
    assert lab.page.url == address

    lab.open(link_in(lab, LINK)).until(points=4)
    open_file(lab, large_scene_file(1500))
    lab.until(points=1500, busy="false")
    lab.page.go_back()
    lab.until(points=2001, step=3)


def test_a_browser_with_no_storage_says_that_a_reload_would_lose_the_scene(app):
    lab = app(LINK)
    lab.page.add_init_script("""for (const name of ["sessionStorage", "indexedDB"])
        Object.defineProperty(window, name, { get() { throw new Error("blocked"); } });""")
    open_file(reload(lab), large_scene_file(1500))
    expect(notice(lab)).to_contain_text("Save a scene file")
    expect(notice(reload(lab))).to_contain_text("kept in another browser")


def test_the_last_ten_large_scenes_outlast_their_tab_until_they_are_forgotten(anywhere):
    first = anywhere(LINK)
    addresses = []
    for count in range(600, 611):
        open_file(first, large_scene_file(count))
        addresses.append(first.until(points=count, busy="false").page.url)
    assert len(set(addresses)) == 11
    lab = another_tab(first, addresses[1]).until(points=601, step=3)
    first.page.close()
    kept = lab.share().get_by_role("link")
    expect(kept).to_have_text([f"{count} points" for count in range(610, 600, -1)])

    # An edit in a second tab becomes a copy, and leaves the first tab's address as it was.
    kept.first.click()
    lab.until(points=610, busy="false").button("Erase").click()
    left = lab.drag((-1, 0), (1, 0)).number("points")
    lab.page.wait_for_url(lambda url: url != addresses[-1])
    assert left < 610
    other = another_tab(lab, lab.page.url).until(points=left)
    other.open(addresses[-1]).until(points=610)

    lab.share().get_by_role("button", name="Forget them").click()
    expect(kept).to_have_count(0)
    expect(notice(other.open(addresses[5]))).to_contain_text("since forgotten")
    assert lab.number("points") == left


def test_an_upload_says_that_it_is_standardised_and_outlasts_leaving_a_lesson(app):
    lab = app(LINK)
    lab.open(link_in(lab, "lesson=soft-margin"))
    remark = upload(lab).stage.get_by_role("status").filter(has_text="Standardise is on")
    remark.get_by_role("button", name="Use the raw numbers").click()
    expect(remark).to_be_hidden()
    expect(lab.page.get_by_role("switch", name="Standardise")).not_to_be_checked()
    lab.place(60000, 40, 1).press("PageDown").until(points=11, busy="false")
    reload(lab).button("Leave the lesson").click()
    lab.until(lesson="", points=5, busy="false")
    assert len(lab.points("yes")) == 3
    lab.press("Control+z").until(points=4, busy="false")
    assert addressed(lab) == FOUR


def test_uploaded_data_stays_out_of_the_address_bar(app, new_tab):
    lab = app(LINK)
    addresses = []
    lab.page.on("framenavigated", lambda frame: addresses.append(urlsplit(frame.url).query))
    reload(upload(lab).place(60000, 40, 1)).until(points=5)
    link = lab.copy_link()
    assert set(addresses) == {query(lab)[1:]}

    other = new_tab().open(lab.page.url)
    expect(notice(other)).to_contain_text("kept in another browser")
    assert other.traces("yes") == []
    other.open(link).until(points=5)
    assert other.trace("yes") == lab.trace("yes")
    assert len(addressed(other).points) == 5


def test_a_scene_file_makes_the_round_trip(anywhere):
    lab = anywhere(LINK)
    saved, boundary = lab.download("Scene file").read_bytes(), lab.trace("boundary")
    lab.button("Clear").click()
    lab.until(points=0, busy="false")
    for content, words in [(saved[:-9], "cut off"), (bytes(2_000_000), "not a scene file of")]:
        open_file(lab, content)
        expect(notice(lab)).to_contain_text(words)
    open_file(lab, saved)
    lab.until(points=4, step=20, busy="false")
    expect(notice(lab)).to_be_hidden()
    assert lab.trace("boundary") == boundary
    assert json.loads(lab.download("Scene file").read_bytes()) == json.loads(saved)


def test_a_bad_link_gives_a_message_and_a_working_app(anywhere):
    lab = anywhere("v=3&data=moons")
    expect(notice(lab)).to_contain_text("newer Boundary Lab")
    expect(notice(reload(lab))).to_contain_text("newer Boundary Lab")
    assert query(lab) == "?v=3&data=moons"

    lab.open(lab.page.url.replace("v=3&data=moons", LINK[:-30]))
    expect(notice(lab)).to_contain_text("cut off or edited")
    count = lab.number("points")
    lab.place(-4.5, 4.5, 1)
    assert len(addressed(lab).points) == count + 1


def test_a_lesson_link_starts_at_its_own_step_and_gives_the_latest_scene_back(anywhere):
    lab = anywhere(LINK)
    lesson = link_in(lab, "lesson=one-step&beat=4")
    lab.open(lesson).until(step=1).press("ArrowRight").until(step=2)
    reload(lab).until(step=1).button("Leave the lesson").click()
    lab.until(lesson="", step=20, busy="false")
    assert addressed(lab) == FOUR

    lab.open(lesson).open(link_in(lab, "data=moons&step=4")).place(4.5, 4.5, 1)
    lab.open(lesson).button("Leave the lesson").click()
    lab.until(lesson="", points=61, step=4)
