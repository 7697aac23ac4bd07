"""Many classes as a list of two-class problems, which keep the whole's standardiser and weights."""

from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ..arrays import Indices
from ..problem import Problem


class Part(NamedTuple):
    name: str
    negative: int | None  # a class's place in `classes`, or None for all the rest
    positive: int  # the class that a positive score stands for
    points: Indices  # its problem's point i is points[i] among all the points
    problem: Problem


def against_the_rest(joint: Problem) -> list[Part]:
    """One for each class. Its labels are False and True."""
    everything, parts = np.arange(len(joint.points)), []
    for k, name in enumerate(joint.classes.tolist()):
        labels = (joint.labels == k).astype(np.intp)
        problem = replace(joint, labels=labels, classes=np.array([False, True]))
        parts.append(Part(f"{name} against the rest", None, k, everything, problem))
    return parts


def pairs(joint: Problem, own_features: bool) -> list[Part]:
    """In LIBSVM's order: (0, 1), (0, 2), ..., (1, 2), ..."""
    names, parts = joint.classes.tolist(), []
    for j, k in combinations(range(len(names)), 2):
        rows = np.flatnonzero((joint.labels == j) | (joint.labels == k))
        problem = replace(
            joint,
            points=joint.points[rows],
            labels=(joint.labels[rows] == k).astype(np.intp),
            copies=joint.copies[rows],
            weights=joint.weights[rows],
            classes=joint.classes[[j, k]],
            whole=None if own_features else joint.whole,
        )
        parts.append(Part(f"{names[j]} against {names[k]}", j, k, rows, problem))
    return parts
