"""Shares one process among its visitors: a feedback queue with two levels, quick and slow."""

import time
from collections.abc import Callable
from contextlib import ExitStack, nullcontext
from threading import Event, Lock, Semaphore
from typing import Literal

QUICK_SLOTS = 3
SLOW_SLOTS = 2  # these bound the memory that heavy work takes
TIME_SLICE = 0.1  # seconds of processor time in a quick slot
HEAD_START = 0.03  # seconds for which a quick job runs before the next one joins it
PAUSE = 0.03  # seconds

Priority = Literal["urgent", "normal", "slow"]
# A job often calls its argument, and gives up with None when that returns False.
Job = Callable[[Callable[[], bool]], str | None]


class Scheduler:
    def __init__(self) -> None:
        self._quick_slots, self._slow_slots = Semaphore(QUICK_SLOTS), Semaphore(SLOW_SLOTS)
        self._queue, self._normal_queue = Lock(), Lock()
        self._latest_done = Event()  # set when the latest quick job leaves its slot
        self._latest_done.set()

    def run(self, job: Job, priority: Priority, cancelled: Event) -> str | None:
        """Runs the job in the calling thread, once a slot is free. None if it was cancelled."""
        result = None if priority == "slow" else self._start_quick(job, priority, cancelled)
        while result is None and not cancelled.is_set():
            if self._slow_slots.acquire(timeout=PAUSE):
                try:
                    return job(lambda: self._continue_slow(cancelled))
                finally:
                    self._slow_slots.release()
        return result

    def _start_quick(self, job: Job, priority: Priority, cancelled: Event) -> str | None:
        """After its time slice the job moves to a slow slot. If none is free it gives up, to start
        again later, because waiting half-way would keep its arrays in memory."""
        slot, left_slot = ExitStack(), Event()

        def go_on() -> bool:
            if not left_slot.is_set():
                if time.thread_time() < slice_end:
                    return not cancelled.is_set()
                if not self._slow_slots.acquire(blocking=False):
                    return False
                slot.close()
                slot.callback(self._slow_slots.release)
            return self._continue_slow(cancelled)

        with slot:
            # Normal jobs join the queue one at a time, so urgent ones overtake all the others.
            with nullcontext() if priority == "urgent" else self._normal_queue, self._queue:
                # Threads that contend for the interpreter lock take more processor time in all.
                self._latest_done.wait(HEAD_START)
                slot.enter_context(self._quick_slots)
                self._latest_done = left_slot
                slot.callback(left_slot.set)
            slice_end = time.thread_time() + TIME_SLICE
            return None if cancelled.is_set() else job(go_on)

    def _continue_slow(self, cancelled: Event) -> bool:
        """Pauses for a quick job, but only briefly, so that slow work goes on while others drag."""
        self._latest_done.wait(PAUSE)
        return not cancelled.is_set()
