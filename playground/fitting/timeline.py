"""Which step shows at each tick of playback. Time goes to where the boundary moves."""

import numpy as np

import core

from ..aliases import Floats, Integers
from ..messages import TICKS
from .trained import Trained

EXACT_TICKS = 16  # give the exact optimum a notch on the scrubber that a hand can find
KNOTS = 100
PROBES = 48
LONGEST_STEP, SLOW_START = 0.06, 0.02  # as shares of the boundary's whole movement


def timeline(trained: Trained) -> list[float]:
    """A place for each tick, never falling. It lies between steps that take several ticks."""
    return _steps(trained) + [trained.last + 1.0] * (EXACT_TICKS * trained.has_exact)


def _steps(trained: Trained) -> list[float]:
    if trained.last == 0:
        return [0.0] * (TICKS + 1)
    # Movement is measured between knots, so that a long jitter on the spot counts for little.
    knots = np.unique(np.geomspace(1, trained.last + 1, KNOTS).round().astype(int)) - 1
    runs = (part.run for track in trained.tracks for part in track.training.parts)
    movement = np.sum([_movement(run, knots) for run in runs], axis=0)
    share = movement / (movement.sum() or 1)
    # No one leap may take over the playback, and the first steps go slowly enough to be followed.
    time = np.minimum(share, LONGEST_STEP * np.diff(knots)) + 0.15 / len(share)
    time += SLOW_START * 0.8 ** knots[:-1]
    clock = np.r_[0, np.cumsum(time)]
    steps = np.interp(np.linspace(0, clock[-1], TICKS + 1), clock, knots)
    # Where a tick spans whole steps, there is nothing to glide along.
    return np.maximum.accumulate(
        np.where(np.gradient(steps) < 1, steps.round(2), steps.round())
    ).tolist()


def _movement(run: core.Run, knots: Integers) -> Floats:
    """How far the boundary turns and shifts, plus how much the shading deepens."""
    probes = run.problem.phi[:: -(-len(run.problem.phi) // PROBES)]
    scores = np.nan_to_num(run.thetas[np.minimum(knots, len(run) - 1)] @ probes.T)
    shape = scores / np.maximum(np.abs(scores).max(axis=1, keepdims=True), 1e-300)
    picture = np.hstack([2 * shape, np.tanh(scores / 2)])
    return np.abs(np.diff(picture, axis=0)).mean(axis=1)
