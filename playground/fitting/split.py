"""The test split. It divides cases, so a point of weight 10 may train with 7 and test with 3."""

from typing import NamedTuple

import numpy as np

from ..aliases import Floats, Integers, Mask
from ..scene.parts import Split
from ..scene.points import Points

GOLDEN = (5**0.5 - 1) / 2


class Cases(NamedTuple):
    training: Mask  # the points that the model is given
    trained: Floats  # how much of each point's weight trains
    tested: Floats  # and how much is held out

    def among(self, kept: Mask) -> "Cases":
        return Cases(self.training & kept, self.trained * kept, self.tested * kept)


def divided(points: Points, split: Split) -> Cases:
    """A weight that is not a whole number counts no cases, so its point goes to one side."""
    copies = points.copies
    count = np.where(copies % 1 == 0, copies, 1)
    held = held_out(points.ids, split.share, split.seed, count)
    tested = np.where(count == copies, held, held * copies)
    return Cases((tested < copies) | (copies == 0), copies - tested, tested)


def held_out(ids: Integers, share: float, seed: int, count: Floats | int = 1) -> Floats:
    """How many of each point's cases are held out: its share, rounded up or down by its id.

    Multiples of the golden ratio spread evenly, so any number of ids gives nearly the share.
    """
    return np.ceil(count * share - (ids * GOLDEN + seed * 2**0.5 + 0.5) % 1) + 0.0
