"""Ties a beat's words to computed numbers, and does its task as a person would."""

import re
from dataclasses import replace
from unittest.mock import patch

import numpy as np

import core
from playground.figures.frames import frames
from playground.fitting.snapshot import snapshots
from playground.fitting.trained import run
from playground.lessons import LESSONS
from playground.messages import END
from playground.scene import Scene
from tests.playground.lessons.sliders import check_within_reach

NUMERAL = re.compile(r"\d+(?:[.,]\d+)*")
NOTATION = {"0", "1"}  # classes, and the levels that definitions use
INDICES = re.compile(r"[_^]\d|\bL[12]\b|\\dfrac\{[^}]*\}\{2\}")

CLAIMED = set()


class Words:
    """A beat's words without their markup. Each phrase that a test vouches for is struck out."""

    def __init__(self, beat):
        words = " | ".join([beat.title, beat.text, beat.task, beat.answer])
        self.plain = INDICES.sub("", re.sub(r"[$*]", "", words).replace("−", "-"))
        self.unchecked = self.plain

    def __call__(self, *phrases):
        for phrase in phrases:
            # Part of a number is not that number: "0.1" must not vouch for "0.15".
            found = list(re.finditer(rf"(?<![\d.]){re.escape(phrase)}(?![.,]?\d)", self.plain))
            assert found, f"{phrase!r} is not in {self.plain!r}"
            for start, end in (match.span() for match in found):
                self.unchecked = self.unchecked[:start] + " " * len(phrase) + self.unchecked[end:]


def claims(lesson, number):
    """Makes a test of `check(scene, says)`, which must vouch for every number in the beat.

    Each setting that it tries on the way must be within a student's reach, if the beat asks for it.
    """

    def decorate(check):
        def test():
            beat = LESSONS[lesson].beats[number - 1]
            says = Words(beat)
            with patch.object(Scene, "changed", autospec=True, side_effect=Scene.changed) as tried:
                check(beat.scene, says)
            for call in tried.call_args_list:
                check_within_reach(beat, call.kwargs)
            assert set(NUMERAL.findall(says.unchecked)) <= NOTATION, says.unchecked

        CLAIMED.add((lesson, number))
        return test

    return decorate


def now(scene, step=END, track=0):
    """What the plane shows at this step."""
    return snapshots(run(scene), step)[track]


def fit(scene, step=END, track=0):
    return now(scene, step, track).fit


def history(scene, track=0):
    return run(scene).tracks[track].run


def best(scene, track=0):
    return run(scene).tracks[track].best


def outcome(scene):
    """How the optimiser's own steps ended."""
    return history(scene).outcome(-1)


def status(scene, step=END):
    (frame,) = frames(scene, [step])
    return frame["status"]["text"]


def shown(scene, key, step=END):
    """A read-out, as it is written."""
    (frame,) = frames(scene, [step])
    return next(row[2] for row in frame["readouts"]["rows"] if row[0] == key)


def probabilities(scene, step=END):
    return core.sigmoid(now(scene, step).scores)


def right(scene):
    return int((~now(scene).wrong).sum())


def arrival(scene):
    """The first step that counts as converged, if any does."""
    steps = history(scene)
    return next((k for k in range(len(steps)) if steps.outcome(k) is core.Outcome.CONVERGED), None)


def degrees(w):
    return float(np.degrees(np.arctan2(w[1], w[0])))


def pair(values, digits=2):
    return "({:g}, {:g})".format(*np.round(values, digits) + 0.0)


def index(scene, point):
    (found,) = np.flatnonzero((scene.points.x == point).all(axis=1))
    return int(found)


def of_class(scene, label):
    return scene.points.x[scene.points.y == label]


def _edited(scene, **columns):
    return Scene.of(replace(scene.points, **columns), scene.settings)


def added(scene, label, *points):
    old = scene.points
    x = np.vstack([old.x, np.reshape(points, (len(points), -1))])
    return _edited(scene, x=x, y=np.r_[old.y, [label] * len(points)], ids=np.arange(len(x)))


def moved(scene, point, to):
    x = scene.points.x.copy()
    x[index(scene, point)] = to
    return _edited(scene, x=x)


def kept(scene, rows):
    old = scene.points
    return _edited(scene, x=old.x[rows], y=old.y[rows], ids=old.ids[rows])
