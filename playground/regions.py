"""Where each of several classes wins, and the borders between them, as smooth outlines.

Contouring the winner's number would give stair steps. These contour continuous scores instead.
"""

import math
from itertools import combinations

import numpy as np

from core.lazy import lazy

from .aliases import Floats
from .contours import HUGE, Contours, joined, marks_at, no_marks, vertices_of
from .messages import Marks


class Regions:
    """`scores` has shape (K, len(ys), len(xs)), and the highest wins. `tied` is > 0 in a tie."""

    def __init__(self, xs: Floats, ys: Floats, scores: Floats, tied: Floats | None = None) -> None:
        self._xs, self._ys, self._tied = xs, ys, tied
        self.scores = np.clip(np.nan_to_num(scores), -HUGE, HUGE)

    def contours(self, heights: Floats) -> Contours:
        return Contours(self._xs, self._ys, heights)

    def won_by(self, k: int) -> Marks:
        lead = self.scores[k] - np.delete(self.scores, k, axis=0).max(axis=0)
        return self.contours(lead).between(0, math.inf)

    def ties(self) -> Marks:
        return no_marks() if self._tied is None else self.contours(self._tied).between(0, math.inf)

    @lazy
    def borders(self) -> Marks:
        return joined([self._border(*pair) for pair in combinations(range(len(self.scores)), 2)])

    def _border(self, j: int, k: int) -> Marks:
        """Where j and k score alike, as far as no third class scores more."""
        line = vertices_of(self.contours(self.scores[j] - self.scores[k]).lines(0))
        if not len(line):
            return no_marks()
        scores = self._scores_at(line)
        lead = scores[j] - np.delete(scores, [j, k], axis=0).max(axis=0)
        kept, lost = lead > 0, lead <= 0  # a gap in the line is neither
        # A segment that crosses into a third class's region ends at the crossing.
        crossing = np.flatnonzero((kept[:-1] & lost[1:]) | (lost[:-1] & kept[1:]))
        share = lead[crossing] / (lead[crossing] - lead[crossing + 1])
        ends = line[crossing] + share[:, None] * (line[crossing + 1] - line[crossing])
        line = np.insert(np.where(kept[:, None], line, np.nan), crossing + 1, ends, axis=0)
        drawn = ~np.isnan(line[:, 0])
        return marks_at(line[drawn | np.r_[False, drawn[:-1]]])

    def _scores_at(self, spots: Floats) -> Floats:
        """Interpolated between the four nearest samples. NaN where a spot is."""
        (column, across), (row, up) = (
            _cells(along, samples)
            for along, samples in zip(spots.T, (self._xs, self._ys), strict=True)
        )
        below, above = (
            (1 - across) * self.scores[:, it, column] + across * self.scores[:, it, column + 1]
            for it in (row, row + 1)
        )
        return (1 - up) * below + up * above


def _cells(along: Floats, samples: Floats) -> tuple[np.ndarray, Floats]:
    """Which gap between even samples each value is in, and how far through it."""
    place = (along - samples[0]) / (samples[-1] - samples[0]) * (len(samples) - 1)
    cell = np.fmin(np.fmax(place, 0), len(samples) - 2).astype(int)
    return cell, place - cell


def vote_leads(pair_scores: Floats, classes: int) -> tuple[Floats, Floats]:
    """Votes jump, so these continuous scores with the same winner stand in for them.

    A ballot is one way for all the pairs to vote. At each place, a class's score is minus the
    change in the pairs' scores that would bring about a ballot that it wins. Also returns a
    height that is positive where the votes tie.
    """
    scores = np.nan_to_num(pair_scores)
    negative, positive = np.array(list(combinations(range(classes), 2))).T
    bits = 1 << np.arange(len(scores))
    ballots = np.flatnonzero(np.bincount(np.tensordot(bits, scores >= 0, 1).ravel()))
    # How far each pair is from voting for its negative class, and for its positive one.
    shortfalls = np.minimum(-scores, 0), np.minimum(scores, 0)
    leads = np.full((classes, *scores.shape[1:]), -HUGE)
    nearest = np.full((2, *scores.shape[1:]), -HUGE)  # a ballot with a clear winner, and a tied one
    for ballot in ballots:
        for_positive = (ballot & bits) > 0
        votes = np.bincount(np.where(for_positive, positive, negative), minlength=classes)
        nearness = np.min(
            [shortfalls[side][pair] for pair, side in enumerate(for_positive.tolist())], axis=0
        )
        is_tied = int((votes == votes.max()).sum() > 1)
        for best in (leads[votes.argmax()], nearest[is_tied]):
            np.maximum(best, nearness, out=best)
    return leads, nearest[1] - nearest[0]
