"""Seeded data sets for the square from -5 to 5.

A link must give the same points for ever, so these use NumPy's frozen RandomState, and a test
pins what they draw.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import RandomState

from .arrays import Array, Indices
from .limits import MAX_CLASSES, MAX_POINTS
from .settings import Range, Setting

SIZE = Range("n", "Points", "How many points to draw.", 60, 4, MAX_POINTS, log=True, whole=True)
NOISE = Range("noise", "Noise", "How far the points stray from the pattern.", 0.3, 0, 1)
SEED = Range("seed", "Seed", "Another seed draws another sample.", 0, 0, 9999, whole=True)
CLASSES = Range("classes", "Classes", "How many blobs to draw.", 3, 2, MAX_CLASSES, whole=True)
EDGE = 4.8

Draw = Callable[[RandomState, Indices, float], Array]  # (random, labels, noise) -> points


@dataclass(frozen=True)
class Dataset:
    label: str
    draw: Draw
    labels: Callable[[int], Indices] = lambda n: np.arange(n) % 2
    settings: tuple[Setting, ...] = (SIZE, NOISE, SEED)

    def make(self, **arguments: Any) -> tuple[Array, Indices]:
        if unknown := arguments.keys() - {setting.key for setting in self.settings}:
            raise ValueError(f"{self.label} has no setting called {min(unknown)}.")
        n, noise, seed, classes = (
            float(setting.check(arguments.get(setting.key, setting.default)))
            for setting in (SIZE, NOISE, SEED, CLASSES)
        )
        random = RandomState(int(seed))
        y = np.arange(int(n)) % int(classes) if CLASSES in self.settings else self.labels(int(n))
        x = self.draw(random, y, noise)
        # Strays are drawn again, since clipping would pile them up on the edge.
        while (outside := np.abs(x).max(axis=1) > EDGE).any():
            x[outside] = self.draw(random, y, noise)[outside]
        return x.round(2) + 0.0, y


def _tilted(along: Array, across: Array, degrees: float) -> Array:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.column_stack([along * cos - across * sin, along * sin + across * cos])


def _polar(radius: Array | float, angle: Array) -> Array:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _overlap(random: RandomState, y: Indices, noise: float) -> Array:
    # The means differ along the blobs too, so the first gradient points the wrong way.
    s = 2 * y - 1
    along = 1.1 * s + random.normal(0, 2.1, len(y))
    across = 0.85 * s + random.normal(0, 0.3 + 1.4 * noise, len(y))
    return _tilted(along, across, 35)


def _blobs(random: RandomState, y: Indices, noise: float) -> Array:
    # The distance from the dividing line is never below 0.5, whatever the noise.
    depth = 0.5 + np.abs(1.9 + random.normal(0, 0.4 + 1.2 * noise, len(y)))
    return _tilted((2 * y - 1) * depth, random.normal(0, 0.8 + 1.4 * noise, len(y)), 35)


def _outlier(random: RandomState, y: Indices, noise: float) -> Array:
    x = _blobs(random, y, noise)
    x[-1] = (1 - 2 * y[-1]) * np.array([3.9, 3.3])  # on the far side of the other class
    return x


def _imbalanced(random: RandomState, y: Indices, noise: float) -> Array:
    centres = np.array([[-1.2, -0.8], [2.0, 1.6]])
    spread = (0.8 + 1.6 * noise) * np.where(y, 0.7, 1.1)
    return centres[y] + spread[:, None] * random.normal(size=(len(y), 2))


def _moons(random: RandomState, y: Indices, noise: float) -> Array:
    arc = _polar(2.6, random.uniform(0, np.pi, len(y))) - (1.3, 0.5)
    return (1 - 2 * y)[:, None] * arc + random.normal(0, 1.1 * noise, (len(y), 2))


def _circles(random: RandomState, y: Indices, noise: float) -> Array:
    rings = _polar(np.where(y, 1.4, 3.7), random.uniform(0, 2 * np.pi, len(y)))
    return rings + random.normal(0, 1.2 * noise, (len(y), 2))


def _xor(random: RandomState, y: Indices, noise: float) -> Array:
    side = np.arange(len(y)) // 2 % 2 * 2 - 1
    corners = 2.3 * np.column_stack([side, side * (1 - 2 * y)])
    return corners + random.normal(0, 0.3 + 1.6 * noise, (len(y), 2))


def _spirals(random: RandomState, y: Indices, noise: float) -> Array:
    along = np.sqrt((np.arange(len(y)) + 1) / len(y))  # evenly spaced along each arm
    arms = _polar(4.3 * along, 2.5 * np.pi * along + np.pi * y)
    return arms + random.normal(0, 0.55 * noise, (len(y), 2))


def _overlap_1d(random: RandomState, y: Indices, noise: float) -> Array:
    return (1.5 * (2 * y - 1) + random.normal(0, 0.7 + 2 * noise, len(y)))[:, None]


def _fourteen(random: RandomState, y: Indices, noise: float) -> Array:
    ones = [-1, -0.6, -0.7, -0.38, -0.28, -0.02]
    zeros = [-2.02, -1.54, -1.53, -1.28, 2.37, 2.66, 3, 3.43]
    return np.array(ones + zeros)[:, None]


def _ring_of_blobs(random: RandomState, y: Indices, noise: float) -> Array:
    centres = _polar(2.3, 2 * np.pi * y / (y.max() + 1) + np.radians(100))
    return centres + random.normal(0, 0.6 + 2 * noise, (len(y), 2))


K_BLOBS = Dataset("Several blobs", _ring_of_blobs, settings=(SIZE, NOISE, SEED, CLASSES))
DATASETS = {
    "overlap": Dataset("Overlapping blobs", _overlap),
    "blobs": Dataset("Separable blobs", _blobs),
    "outlier": Dataset("One outlier", _outlier),
    "imbalanced": Dataset("Imbalanced", _imbalanced, lambda n: (np.arange(n) % 10 == 1) * 1),
    "moons": Dataset("Moons", _moons),
    "circles": Dataset("Circles", _circles),
    "xor": Dataset("XOR", _xor),
    "spirals": Dataset("Spirals", _spirals),
    "kblobs": K_BLOBS,
    "overlap1d": Dataset("Overlap on a line", _overlap_1d),
    "fourteen": Dataset("Fourteen points", _fourteen, lambda n: np.repeat([1, 0], [6, 8]), ()),
}
