"""A warm start for one working set: guess its free points by damped Newton steps.

A step solves for the free points only, where an interior-point step solves for all of them.
"""

import numpy as np

from ...arrays import Array
from ..dual import KernelForm
from ..kkt import MARGIN_TOLERANCE, Iterate, kkt_violation, polish
from ..steps import steps

MAX_STEPS = 20
DECAY = 0.55  # of the damping, at each step


def damped_newton(form: KernelForm, C: Array, at: Iterate) -> Iterate | None:
    """The optimum, once a guess passes the KKT check in `polish`. None if no guess does."""
    free = np.ones(len(at.alpha), dtype=bool)
    for count in steps(MAX_STEPS, usual=8):
        if not free.any():
            break
        moved = form.solve_free(at, free, damping=DECAY**count / C[free])
        at = Iterate(moved.u, moved.alpha.clip(0, C))
        # A free point stays free unless it was clipped. Any other is freed if it is a violator.
        violators = kkt_violation(at.alpha, form.margins(moved), C) > MARGIN_TOLERANCE
        before, free = free, np.where(free, moved.alpha == at.alpha, violators)
        changes = np.count_nonzero(before != free)
        if count > 3 and changes <= 1 and (exact := polish(form, C, at, free)):
            return exact
        if count > 3 and changes > np.count_nonzero(before):
            break  # the guesses are getting worse
    return None
