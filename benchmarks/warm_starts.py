"""What each warm start of the kernel SVM buys: python -m benchmarks.warm_starts"""

import time
import timeit
from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import partial
from unittest.mock import patch

import numpy as np

import core
from benchmarks.report import Row, print_table
from core.solvers import kernel_svm
from core.solvers.warm_starts import first_alphas

SEEDS = 9100, 9101, 9102
SWITCHES_OFF: dict[str, AbstractContextManager[object]] = {
    "Approximate kernel": patch.object(kernel_svm, "first_alphas", lambda dual: 0 * dual.sign),
    "Features of a line": patch.object(first_alphas, "SHORT_LINE", 0),
    "Whole matrix": patch.object(first_alphas, "MAX_WHOLE", 0),
}
CASES = (  # warm start, data set, points, C, gamma
    ("Approximate kernel", "overlap", 2000, 10, 1),
    ("Approximate kernel", "blobs", 2000, 10, 1),
    ("Features of a line", "overlap1d", 2000, 10, 1),
    ("Features of a line", "overlap1d", 2000, 100, 10),
    ("Whole matrix", "overlap", 2000, 10, 30),
    ("Whole matrix", "overlap", 1000, 10, 100),
)


def milliseconds(model: core.Model, scenes: list[tuple[np.ndarray, np.ndarray]]) -> float:
    """Processor time: the median over the scenes of the best of three runs."""
    timers = (
        timeit.Timer(partial(core.solve, model, *xy), timer=time.process_time) for xy in scenes
    )
    return 1000 * float(np.median([min(timer.repeat(3, 1)) for timer in timers]))


def warm_starts() -> Iterator[Row]:
    yield ["Warm start", "Data", "Points", "C", "γ", "With, ms", "Without, ms", "Speed-up"]
    for name, key, n, C, gamma in CASES:
        model = core.SVM(C, core.RBF(gamma))
        scenes = [core.DATASETS[key].make(n=n, seed=seed) for seed in SEEDS]
        on = milliseconds(model, scenes)
        with SWITCHES_OFF[name]:
            off = milliseconds(model, scenes)
        case = [name, key, f"{n:,}", f"{C:,}", f"{gamma}"]
        yield [*case, f"{on:.0f}", f"{off:.0f}", f"{off / on:.1f}x"]


if __name__ == "__main__":
    print_table(warm_starts())
