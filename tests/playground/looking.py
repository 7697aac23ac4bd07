"""Opens scenes, and reads off what a frame draws and says."""

from pathlib import Path

import numpy as np

from playground.contours import vertices_of
from playground.figures.frames import frames
from playground.figures.plane import layers
from playground.figures.theme import Theme
from playground.fitting.trained import run
from playground.messages import END
from playground.scene import scene_of
from playground.sharing.links import read_link
from playground.sharing.scene_files import read_scene_file

SCENES = Path(__file__).parents[1] / "fixtures" / "scenes"
XOR = [[1, 1], [3, 3], [1, 3], [3, 1]], [0, 0, 1, 1]
APART = [[0, 0], [-2, -1], [4, 2], [6, 3]], [0, 0, 1, 1]


def typed(query):
    return read_link(query).state.scene


def opened(name, **settings):
    if name.endswith(".json"):
        return read_scene_file((SCENES / name).read_text("utf-8")).state.scene
    table = np.loadtxt(SCENES / name, delimiter=",", skiprows=1)
    return scene_of(table[:, :-1], table[:, -1], **settings)


def frame_of(scene, step=END):
    (frame,) = frames(scene, [step])
    return frame


def vertices(scene, name, step=END):
    names = [layer.name for layer in layers(run(scene), Theme())]
    drawn = zip(names, frame_of(scene, step)["marks"], strict=True)
    rows = np.vstack([vertices_of(marks) for each, marks in drawn if each == name])
    return rows[~np.isnan(rows).any(axis=1)]


def readout(scene, key, step=END):
    return next(row[2] for row in frame_of(scene, step)["readouts"]["rows"] if row[0] == key)
