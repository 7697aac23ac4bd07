"""The step counter of the solvers' loops."""

from collections.abc import Iterator
from time import perf_counter

from ..progress import report

REPORT_INTERVAL = 1e-3  # seconds; a report can cost far more than a small problem's step


def steps(limit: int, usual: int) -> Iterator[int]:
    """range(limit), with the progress reports that let a caller cancel the loop.

    The number of steps is not known in advance, so `usual` steps are reported as halfway.
    """
    last_report = perf_counter()
    for count in range(limit):
        if perf_counter() - last_report >= REPORT_INTERVAL:
            report(count / (count + usual))
            last_report = perf_counter()
        yield count
