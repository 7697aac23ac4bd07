"""The class or pair that is singled out, as a two-class `Trained` that any view can take."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from ..text.names import brief
from .multiclass import MulticlassTraining
from .track import Track
from .trained import REST, Trained

Sides = tuple[int, int]  # the negative class, or REST, and the positive one


def sides_of(trained: Trained, track: Track) -> list[Sides]:
    """One for each of a track's parts."""
    assert isinstance(track.training, MulticlassTraining)
    fitted = trained.fitted
    return [
        (REST if part.negative is None else fitted[part.negative], fitted[part.positive])
        for part in track.training.problem.parts
    ]


def focus_key(sides: Sides) -> str:
    """The value of the setting `focus` that singles out this part."""
    return "-".join(str(label) for label in sides if label != REST)


def part_name(trained: Trained, sides: Sequence[int]) -> str:
    """The class that a positive score stands for comes first."""
    names = ["the rest" if k == REST else brief(trained.scene.points.classes[k]) for k in sides]
    return " against ".join(reversed(names))


def focused_classes(trained: Trained) -> set[int]:
    """Empty while nothing is singled out, or the focus names a class that is not fitted."""
    focus = trained.preview or trained.scene.display.focus
    classes = {int(label) for label in focus.split("-") if label.isdecimal()}
    return classes if classes <= set(trained.fitted) else set()


def focused_sides(trained: Trained, track: Track) -> list[Sides]:
    """A class stands for all its pairs, and a pair for each of its classes against the rest."""
    classes, every = focused_classes(trained), sides_of(trained, track)
    if not classes and trained.scene.measured is not None:
        return every[:1]  # a distance needs a line to be measured to
    return [
        sides
        for sides in every
        if classes and (sides[1] in classes if REST in sides else classes <= set(sides))
    ]


def focused(trained: Trained) -> Trained:
    """The first part that is singled out, or else the first of all. Two classes are their own."""
    if not trained.multiclass:
        return trained
    first = trained.tracks[0]
    sides = (focused_sides(trained, first) or sides_of(trained, first))[0]
    return part_of(trained, sides, trained.tracks)


def part_of(trained: Trained, sides: Sides, among: Iterable[Track]) -> Trained:
    """Points keep their numbers: those of other classes stay, but neither train nor test.

    It has just the tracks that fit such a part.
    """
    tracks = []
    for track in among:
        assert isinstance(track.training, MulticlassTraining)
        if sides in (own := sides_of(trained, track)):
            part = track.training.part(own.index(sides))
            tracks.append(replace(track, key=f"{track.key} {sides}", training=part))
    cases = trained.cases.among(np.isin(trained.scene.points.y, sides) | (REST in sides))
    return replace(
        trained,
        cases=cases,
        tracks=tuple(tracks),
        fitted=sides,
        whole=trained,
        held_viewport=trained.home,
    )
