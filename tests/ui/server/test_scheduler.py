"""The caps on each visitor, which both carriers reach through a Desk."""

import json
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from threading import Barrier, Event, Semaphore

import pytest

from ui.page.session import Session
from ui.server import client as desks
from ui.server import scheduler as turns
from ui.server.client import REQUEST_SIZE, REQUESTS_A_SECOND, SHARE_OF_A_CORE, Desk, Hall
from ui.server.scheduler import QUICK_PLACES, SLOW_PLACES, Lane

WAIT = 30


class Clock:
    """Stands in for the time module: sleeping and working take no real time."""

    def __init__(self):
        self.now = self.slept = self.worked = 0.0

    def monotonic(self):
        return self.now

    def thread_time(self):
        return self.worked

    def sleep(self, seconds):
        self.now += max(seconds, 1e-9)
        self.slept += seconds

    def work(self, seconds):
        self.now += seconds
        self.worked += seconds


@pytest.fixture
def clock(monkeypatch):
    """With it, a request is the number of seconds that its answer takes."""
    clock = Clock()
    monkeypatch.setattr(desks, "time", clock)
    monkeypatch.setattr(turns, "time", clock)
    monkeypatch.setattr(desks, "answer_while", lambda text, _: clock.work(float(text)) or "done")
    return clock


def ask(desk, request):
    desk.want(request)
    return desk.answer(request)


def test_a_lone_drag_never_waits_though_it_takes_the_whole_core(clock):
    desk = Desk(Hall())
    for _ in range(60 * 60):
        ask(desk, str(1 / 60))
    assert clock.slept == 0


def test_a_flood_is_held_to_the_rate(clock):
    desk = Desk(Hall())
    for _ in range(11 * REQUESTS_A_SECOND):
        ask(desk, "0")
    assert clock.now == pytest.approx(10, abs=0.1)


def test_the_component_carrier_has_the_same_cap(clock):
    session = Session(desk=Desk(Hall()))
    for number in range(3 * REQUESTS_A_SECOND):
        assert session.reply_to("0" + " " * (number % 2)) == "done"
    assert clock.now == pytest.approx(2, abs=0.1)


def test_long_requests_count_as_several(clock):
    desk = Desk(Hall())
    for _ in range(REQUESTS_A_SECOND):
        ask(desk, "0".ljust(10 * REQUEST_SIZE))
    assert clock.now == pytest.approx(10, abs=0.1)


def test_in_company_a_visitor_gets_a_share_and_the_other_never_waits(clock):
    hall = Hall()
    greedy, modest = Desk(hall), Desk(hall)
    for _ in range(400):
        for _ in range(5):
            ask(greedy, "0.05")
        before = clock.slept
        ask(modest, "0")
        assert clock.slept == before
    assert clock.worked / clock.now == pytest.approx(SHARE_OF_A_CORE, abs=0.02)


def test_a_freed_place_goes_to_the_highest_claim():
    lane, queued, order = Lane(1), Semaphore(0), []

    def state(claim):
        announcements = [queued.release]

        def still_waiting():
            while announcements:
                announcements.pop()()
            return True

        assert lane.enter(claim, still_waiting)
        order.append(claim)
        lane.leave()

    assert lane.enter()
    assert not lane.enter()
    with ThreadPoolExecutor(3) as threads:
        for claim in (1, 3, 2):
            threads.submit(state, claim)
            assert queued.acquire(timeout=WAIT)
        lane.leave()
    assert order == [3, 2, 1]
    assert lane.empty.is_set()


def test_slow_work_is_bounded_leaves_room_for_quick_work_and_all_finishes(monkeypatch):
    sorted_out, finish, at_work = Semaphore(0), Event(), []

    def answer(request, go_on):
        if request == "quick":
            return request
        placed = go_on()
        at_work.extend([request] * placed)
        sorted_out.release()
        return request if placed and finish.wait(WAIT) else None

    monkeypatch.setattr(turns, "QUICK_SECONDS", -1)
    monkeypatch.setattr(desks, "answer_while", answer)
    hall, requests = Hall(), [f"slow {n}" for n in range(2 * (QUICK_PLACES + SLOW_PLACES))]
    with ThreadPoolExecutor(len(requests)) as threads:
        replies = threads.map(lambda request: ask(Desk(hall), request), requests)
        try:
            assert all(sorted_out.acquire(timeout=WAIT) for _ in requests)
            assert ask(Desk(hall), "quick") == "quick"
            assert len(at_work) == SLOW_PLACES
        finally:
            finish.set()
        assert list(replies) == requests
    assert hall.lanes.quick.empty.is_set()
    assert hall.lanes.slow.empty.is_set()


def test_a_request_that_waits_for_a_place_can_be_replaced():
    hall = Hall()
    for _ in range(SLOW_PLACES):
        hall.lanes.slow.enter()
    desk, long = Desk(hall), "{}".ljust(REQUEST_SIZE + 1)
    desk.want(long)
    with ThreadPoolExecutor(1) as threads:
        waiting = threads.submit(desk.answer, long)
        assert json.loads(ask(desk, '{"id": 2}'))["id"] == 2
        assert waiting.result(WAIT) is None


def test_one_visitors_cached_property_does_not_lock_anothers():
    both_inside = Barrier(2, timeout=WAIT)

    class Problem:
        @cached_property
        def solution(self):
            return both_inside.wait()

    with ThreadPoolExecutor(2) as threads:
        assert sorted(threads.map(lambda _: Problem().solution, range(2))) == [0, 1]
