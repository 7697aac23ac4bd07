"""The points among their features, where the boundary is flat; failing that, the score surface."""

from itertools import product

import numpy as np

from ..contours import HUGE
from ..look import Look, brief
from ..moment import Moment, axis_ranges
from ..plane import boundary_marks
from ..points import Floats, Json

MOST_POINTS = 1500
SURFACE_SAMPLES = 36
# Titles in 3-D obey tags but print entities as they are, so escaping would show.
NO_TAGS = str.maketrans("<>", "\u2039\u203a")


def lifted(now: list[Moment], look: Look) -> Json:
    moment = now[0]
    problem = moment.track.run.problem
    if not moment.track.is_linear and problem.phi.shape[1] - 1 in (2, 3):
        return _feature_space(moment, look)
    if moment.trained.scene.points.dimensions == 1:
        return {
            "caption": "The plot already shows the score. With x and x² there is a lift to see."
        }
    return _score_surface(moment, look)


def _feature_space(moment: Moment, look: Look) -> Json:
    problem = moment.track.run.problem
    features = problem.phi[:, 1:]
    pad = 0.08 * np.ptp(features, axis=0) + 1e-9 * (1 + np.abs(features).max(axis=0))
    box = np.column_stack([features.min(axis=0) - pad, features.max(axis=0) + pad])
    flat = _columns(_section(box, moment.theta, moment.cut))
    data = _points(moment, features, look)
    if len(box) == 2:
        across, up = (
            look.axis(name, range=ends)
            for name, ends in zip(problem.names, box.tolist(), strict=True)
        )
        data.append(look.line("ink", 2.6) | flat | {"name": "flat boundary"})
        figure = {"data": data, "layout": look.layout(xaxis=across, yaxis=up)}
        return {"caption": "Among the features, the boundary is a straight line.", "figure": figure}
    fan = range(1, len(flat["x"]) - 1)
    triangles = {"i": [0 for _ in fan], "j": list(fan), "k": [corner + 1 for corner in fan]}
    sheet = {"type": "mesh3d", "color": look.colour("muted"), "opacity": 0.4, "hoverinfo": "skip"}
    data.append(sheet | flat | triangles | {"name": "flat boundary"})
    return {
        "caption": "Among the features, the boundary is a flat sheet. Drag to turn it.",
        "figure": {"data": data, "layout": _layout(problem.names, box.tolist(), look)},
    }


def _section(box: Floats, theta: Floats, cut: float) -> Floats:
    """Where the score equals `cut` on the edges of a box, in order around the section."""
    corners = np.array(list(product(*box)))
    heights = corners @ theta[1:] + theta[0] - cut
    crossings = [
        corners[a] + (corners[b] - corners[a]) * heights[a] / (heights[a] - heights[b])
        for a, b in product(range(len(corners)), repeat=2)
        if (a ^ b).bit_count() == 1 and heights[a] < 0 <= heights[b]  # neighbours, either side
    ]
    found = np.reshape(crossings, (-1, len(box)))
    if len(found) > 3:
        centred = (found - found.mean(axis=0)) / np.ptp(box, axis=1)
        within = centred @ np.linalg.svd(centred)[2][:2].T
        found = found[np.argsort(np.arctan2(*within.T))]
    return found


def _score_surface(moment: Moment, look: Look) -> Json:
    trained, run = moment.trained, moment.track.run
    across, up = axis_ranges(trained)
    xs, ys = np.linspace(*across, SURFACE_SAMPLES), np.linspace(*up, SURFACE_SAMPLES)
    # The height is set by where the run is going, so that it holds still on the way.
    goal = run.best.theta if run.best else run.thetas[-1]
    top = float(np.clip(1.3 * np.abs(run.problem.phi @ goal).max(), 1.5, HUGE))
    heights = np.nan_to_num(run.problem.grid_scores(xs, ys, moment.theta)).clip(-top, top)
    colours = [
        [0, look.colour("class 0")],
        [0.5, look.colour("paper")],
        [1, look.colour("class 1")],
    ]
    surface = {
        "type": "surface",
        **{"x": xs.tolist(), "y": ys.tolist(), "z": heights.round(3).tolist()},
        **{"colorscale": colours, "cmin": -top, "cmax": top, "showscale": False},
        **{"opacity": 0.75, "hoverinfo": "skip"},
    }
    line = boundary_marks(moment)
    level = {"type": "scatter3d", "z": [moment.cut] * len(line["x"]), "hoverinfo": "skip"}
    points = np.column_stack([trained.scene.points.x, moment.scores.clip(-top, top)])
    data = [surface, look.line("ink", 5) | line | level]
    data += _points(moment, points[trained.training], look)
    names = (*trained.scene.points.axis_names, "score")
    return {
        "caption": "The score as a surface; the boundary is where it crosses 0. Drag to turn it.",
        "figure": {"data": data, "layout": _layout(names, [across, up, (-top, top)], look)},
    }


def _points(moment: Moment, positions: Floats, look: Look) -> list[Json]:
    every = -(-len(positions) // MOST_POINTS)
    sign = moment.track.run.problem.sign[::every]
    traces = []
    for label in (0, 1):
        style = look.class_marks(label, 10)
        if positions.shape[1] == 3:  # which has no triangles
            style = look.marks(f"class {label}", ("circle", "diamond")[label], 4.2, 0)
            style |= {"type": "scatter3d", "hoverinfo": "skip"}
        traces.append(style | _columns(positions[::every][sign == 2 * label - 1]))
    return traces


def _columns(rows: Floats) -> Json:
    return dict(zip("xyz", rows.T.tolist(), strict=False))


def _layout(names: tuple[str, ...], ranges: list[tuple[float, float]], look: Look) -> Json:
    axes = {
        f"{letter}axis": {
            "title": {"text": brief(name).translate(NO_TAGS)},
            "range": ends,
            "nticks": 5,
            "gridcolor": look.colour("grid"),
            "zeroline": False,
            "showspikes": False,
            "tickfont": {"size": look.size(10)},
        }
        for letter, name, ends in zip("xyz", names, ranges, strict=True)
    }
    camera = {"eye": {"x": 1.15, "y": -1.5, "z": 0.45}, "center": {"x": 0, "y": 0, "z": -0.15}}
    scene = axes | {"aspectmode": "cube", "camera": camera, "hovermode": False}
    return look.layout(scene=scene, margin={"l": 0, "r": 0, "t": 0, "b": 0}, uirevision="turned")
