"""The caps on each visitor, which both transports reach through a Client."""

import json
import math
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event, Semaphore

import pytest

from playground.messages import Request
from playground.protocol.request import read_request
from ui.page.session import Session
from ui.server.client import LARGE_REQUEST, REQUESTS_A_SECOND, Client
from ui.server.scheduler import QUICK_SLOTS, SLOW_SLOTS, Scheduler

WAIT = 30


class Clock:
    """Stands in for the time module: sleeping takes no real time."""

    now = 0.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


class Jobs:
    """Stands in for the answers. One to "hold…" checks in once, and then waits to be released;
    one to "loop…" checks in until it is told to stop."""

    def __init__(self):
        self.started, self.holding = [], []
        self.checked_in, self.released = Semaphore(0), Event()

    def answer(self, request, go_on):
        self.started.append(request)
        if request.startswith("loop"):
            self.checked_in.release()
            while not self.released.wait(0.001):
                if not go_on():
                    return None
        if request.startswith("hold"):
            allowed = go_on()
            self.holding += [request] * allowed
            self.checked_in.release()
            return request if allowed and self.released.wait(WAIT) else None
        return request

    def wait_for(self, count):
        assert all(self.checked_in.acquire(timeout=WAIT) for _ in range(count))


@pytest.fixture
def jobs(monkeypatch):
    jobs = Jobs()
    monkeypatch.setattr("ui.server.client.answer_while", jobs.answer)
    monkeypatch.setattr("ui.server.client.read_request", lambda _: Request())
    yield jobs
    jobs.released.set()


@pytest.fixture
def clock(monkeypatch, jobs):
    clock = Clock()
    monkeypatch.setattr("ui.server.client.time", clock)
    return clock


def ask(client, request):
    return client.submit(request).result(WAIT)


def large(request):
    return request.ljust(LARGE_REQUEST + 1)


def test_a_drag_never_waits(clock):
    client = Client(Scheduler())
    for frame in range(600):
        before = clock.now = frame / 60
        ask(client, str(frame))
        assert clock.now == before


@pytest.mark.parametrize("transport", ["socket", "component"])
def test_a_flood_is_held_to_the_rate_however_long_the_visitor_was_idle(clock, transport):
    client = Client(Scheduler())
    session = Session(client=client)
    clock.now = 100
    for request in map(str, range(11 * REQUESTS_A_SECOND)):
        reply = ask(client, request) if transport == "socket" else session.reply_to(request)
        assert reply == request
    assert clock.now == pytest.approx(110, abs=0.1)


def test_long_requests_count_as_several(clock):
    client = Client(Scheduler())
    for number in range(REQUESTS_A_SECOND):
        ask(client, str(number).ljust(10 * LARGE_REQUEST))
    assert clock.now == pytest.approx(10, abs=0.1)


@pytest.mark.parametrize("older", ["loop", large("loop")], ids=["quick", "slow"])
def test_a_newer_request_stops_the_one_in_progress(jobs, older):
    client = Client(Scheduler())
    replaced = client.submit(older)
    jobs.wait_for(1)
    assert ask(client, "newer") == "newer"
    assert replaced.result(WAIT) is None


def test_a_visitor_has_one_request_in_progress_and_only_the_newest_follows(jobs):
    client = Client(Scheduler())
    client.submit("hold")
    jobs.wait_for(1)
    replies = [client.submit(request) for request in "abac"]
    jobs.released.set()
    assert [reply.result(WAIT) for reply in replies] == [None, None, None, "c"]
    assert jobs.started == ["hold", "c"]


def test_a_rerun_reuses_the_reply_unless_the_request_was_withdrawn(jobs):
    session = Session(client=Client(Scheduler()))
    withdrawn = session.client.submit("loop")
    jobs.wait_for(1)
    assert session.reply_to(None) is None
    assert withdrawn.result(WAIT) is None
    jobs.released.set()
    assert [session.reply_to("loop") for _ in range(3)] == ["loop"] * 3
    assert jobs.started == ["loop"] * 2


def test_slow_work_is_bounded_leaves_room_for_quick_work_and_all_finishes(jobs, monkeypatch):
    monkeypatch.setattr("ui.server.scheduler.TIME_SLICE", -1)
    scheduler = Scheduler()
    for _ in range(2):  # the second round shows that no slot was lost or gained
        jobs.released.clear()
        jobs.holding, jobs.checked_in = [], Semaphore(0)
        requests = [f"hold {n}" for n in range(2 * (QUICK_SLOTS + SLOW_SLOTS))]
        replies = [Client(scheduler).submit(request) for request in requests]
        jobs.wait_for(len(requests))
        assert ask(Client(scheduler), "quick") == "quick"
        assert len(jobs.holding) == SLOW_SLOTS
        jobs.released.set()
        assert [reply.result(WAIT) for reply in replies] == requests


def test_a_request_that_waits_for_a_slot_can_be_replaced(jobs, monkeypatch):
    monkeypatch.setattr("ui.server.scheduler.TIME_SLICE", -1)
    scheduler = Scheduler()
    for number in range(SLOW_SLOTS):
        Client(scheduler).submit(large(f"hold {number}"))
    jobs.wait_for(SLOW_SLOTS)
    client = Client(scheduler)
    waiting = client.submit("hold too")
    jobs.wait_for(1)
    assert ask(client, "newer") == "newer"
    assert waiting.result(WAIT) is None


def test_slow_work_pauses_only_while_quick_work_runs(jobs, monkeypatch):
    monkeypatch.setattr("ui.server.scheduler.TIME_SLICE", math.inf)
    monkeypatch.setattr("ui.server.scheduler.PAUSE", 2 * WAIT)
    scheduler = Scheduler()
    Client(scheduler).submit(large("hold alone"))
    jobs.wait_for(1)
    Client(scheduler).submit("hold quick")
    jobs.wait_for(1)
    paused = Client(scheduler).submit(large("hold paused"))
    assert not jobs.checked_in.acquire(timeout=0.2)
    jobs.released.set()
    assert paused.result(WAIT) == large("hold paused")


def test_a_quick_job_that_cannot_be_stopped_holds_up_nobody(jobs, monkeypatch):
    monkeypatch.setattr("ui.server.scheduler.TIME_SLICE", math.inf)
    scheduler = Scheduler()
    stuck = Client(scheduler).submit("hold")
    jobs.wait_for(1)
    assert ask(Client(scheduler), "quick") == "quick"
    assert not stuck.done()


def test_the_boundary_after_an_edit_overtakes_waiting_requests(jobs, monkeypatch):
    monkeypatch.setattr("ui.server.scheduler.HEAD_START", WAIT)
    monkeypatch.setattr("ui.server.client.read_request", read_request)
    scheduler, holding, boundary = Scheduler(), Event(), '{"solver_only": true}'
    with ThreadPoolExecutor(1) as thread:
        thread.submit(
            scheduler.run, lambda _: holding.set() or jobs.released.wait(WAIT), "normal", Event()
        )
        assert holding.wait(WAIT)
        replies = [Client(scheduler).submit(request) for request in [*["{}"] * 6, boundary]]
        assert not wait(replies, timeout=0.5).done
        jobs.released.set()
        assert not wait(replies, timeout=WAIT).not_done
    assert jobs.started.index(boundary) <= 1


def test_malformed_requests_use_up_no_slots():
    session = Session(client=Client(Scheduler()))
    for number in range(QUICK_SLOTS + SLOW_SLOTS):
        assert session.reply_to(str(number)) is None
        assert session.reply_to(large(str(number))) is None
    assert json.loads(ask(session.client, '{"id": 2}'))["id"] == 2
