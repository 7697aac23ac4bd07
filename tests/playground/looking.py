"""Opens scenes, and reads off what a frame draws and says."""

from pathlib import Path

import numpy as np

from playground.contours import vertices_of
from playground.frames import frames
from playground.links import read_link
from playground.look import Look
from playground.plane import layers
from playground.scene import scene_of
from playground.scene_files import read_scene_file
from playground.timeline import END
from playground.training import run

SCENES = Path(__file__).parents[1] / "fixtures" / "scenes"
XOR = [[1, 1], [3, 3], [1, 3], [3, 1]], [0, 0, 1, 1]
APART = [[0, 0], [-2, -1], [4, 2], [6, 3]], [0, 0, 1, 1]


def typed(query):
    return read_link(query).visit.scene


def opened(name, **settings):
    if name.endswith(".json"):
        return read_scene_file((SCENES / name).read_text("utf-8")).visit.scene
    table = np.loadtxt(SCENES / name, delimiter=",", skiprows=1)
    return scene_of(table[:, :-1], table[:, -1], **settings)


def frame_of(scene, step=END):
    (frame,) = frames(scene, [step])
    return frame


def vertices(scene, name, step=END):
    names = [layer.name for layer in layers(run(scene), Look())]
    rows = vertices_of(frame_of(scene, step)["marks"][names.index(name)])
    return rows[~np.isnan(rows).any(axis=1)]


def readout(scene, key, step=END):
    return next(row[2] for row in frame_of(scene, step)["readouts"]["rows"] if row[0] == key)
